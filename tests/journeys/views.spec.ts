// One short journey for each view. `npm test` runs only these; `npm run test:full` runs the others too.
import { expect } from '@playwright/test';
import { pack } from '../../web/platform/links/pack.ts';
import { resultOf, timing } from '../bench/support.ts';
import { SAMPLE } from '../lessons/sample.ts';
import { addressOfRun, button, drop, headline, QUICK, test, type } from './lab.ts';

test.describe.configure({ mode: 'parallel' });
test.use({ address: addressOfRun({ preset: 'substation', scenario: QUICK }) });

const goTo = (page, address) => page.evaluate((hash) => (location.hash = hash), address);

test('the Lab names who misses the deadline, until the deadline is longer', async ({ page }) => {
  await expect(page.locator('.race [data-bar="ECDSA"]')).toContainText('✕');
  await type(page, 'Deadline', '100');
  await expect(headline(page)).toContainText('Every scheme meets the 100 ms deadline');
});

test('Inside accepts a signed message, and refuses it once it is edited', async ({ page }) => {
  await page.getByRole('link', { name: 'Inside', exact: true }).click();
  await expect(page.locator('[data-verdict]')).toHaveAttribute('data-verdict', 'ok');
  await page.getByLabel('Arrives as').fill('TRIPS');
  await expect(page.locator('[data-verdict]')).toHaveAttribute('data-verdict', 'length');
});

test('Attacks shows a forgery accepted, and refused once the defence is on', async ({ page }) => {
  await goTo(page, '#attacks/token-reuse?step=last');
  const step = page.getByRole('group', { name: 'This step' });
  await expect(step).toContainText('Accepted');
  await page.getByRole('switch').click();
  await expect(step).toContainText('the equation check fails');
});

test('Explore finds the link rate at which LoMoS overtakes RA', async ({ page }) => {
  const axes = [{ key: 'linkMbps', range: { from: 10, to: 10_000, steps: 4, scale: 'log' } }];
  const study = { scenario: { ...QUICK, schemes: ['ra', 'lomos'] }, axes, seeds: 1 };
  await goTo(page, `#explore/custom?study=${pack({ scenario: study })}`);
  await expect(page.locator('.explore-findings')).toContainText(
    /LoMoS overtakes RA at about [\d,]+\sMbit\/s/,
  );
});

test('Bench charts a saved result against its peers', async ({ page }) => {
  const core = [timing('p256.verify', 100), timing('p256.verify', 250, { impl: 'noble' })];
  await drop(page, { 'core.json': JSON.stringify(resultOf(core)) });
  await expect(page.getByRole('region', { name: 'Against the peers' })).toContainText('2.5× < 3×');
});

test('Papers sets a paper’s figure beside ours', async ({ page }) => {
  await goTo(page, '#papers/lazy-aggregate');
  await expect(page.locator('[data-claim="bgls-bits"]')).toContainText(/257\sbits.*384\sbits/);
});

test('Lessons opens a teacher’s lesson, and marks the class’s vote', async ({ page }) => {
  await drop(page, { 'mine.yaml': SAMPLE });
  await button(page, 'Start: A <b>sample</b>').click();
  const bar = page.getByRole('region', { name: /^Lesson/ });
  await button(bar, 'A ECDSA').click();
  await page.keyboard.press('PageDown');
  await expect(bar.locator('[data-mark]')).toHaveText(['✕ ECDSA', '✓ LoMoS']);
});
