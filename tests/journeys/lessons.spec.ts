import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { SAMPLE } from '../lessons/sample.ts';
import { addressOfRun, button, digestOf, drop, headline, QUICK, test, type } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('a teacher’s own lesson is kept, printed and voted on, and a moved slider makes a claim false', async ({
  page,
}) => {
  await drop(page, { 'mine.yaml': SAMPLE });
  await expect(headline(page)).toHaveText('A <b>sample</b>');
  const sheet = page.getByRole('article');
  await expect(sheet).toContainText('Who meets 2 ms?');
  await expect(sheet).not.toContainText('✓');
  await button(page, 'With answers').click();
  await expect(sheet).toContainText('✓ B. LoMoS');
  await expect(sheet).toContainText('ECDSA verifies in 2.5 ms.');
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toBe(SAMPLE);

  await drop(page, { 'mine.yaml': SAMPLE.replace('phasesUs.verify', 'phasesUs.verfy') });
  await expect(page.getByRole('alert')).toContainText(/mine\.yaml:18: .*did you mean verify/);
  await button(page, 'Start: A <b>sample</b>').click();

  const bar = page.getByRole('region', { name: /^Lesson/ });
  await expect(bar).toContainText('Who meets 2 ms?');
  await expect(headline(page)).toHaveCount(0);
  await button(bar, 'A ECDSA').click();
  await page.reload();
  await expect(button(bar, 'A ECDSA')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('PageDown');
  await expect(bar.locator('[data-mark]')).toHaveText(['✕ ECDSA', '✓ LoMoS']);
  await expect(bar).toContainText('Claims hold');
  const { violations } = await new AxeBuilder({ page }).include('.lesson-bar').setLegacyMode().analyze();
  expect(violations).toEqual([]);

  await test.step('the notes stay open under the clicker, and follow it in another window', async () => {
    await page.keyboard.press('n');
    await page.keyboard.press('PageUp');
    await expect(bar).toContainText('1 of 2');
    const [notes] = await Promise.all([
      page.context().waitForEvent('page'),
      bar.getByRole('link', { name: 'Follow the notes' }).click(),
    ]);
    const current = notes.locator('[aria-current=step]');
    await expect(current).toContainText('Predict: The race');
    await notes.keyboard.press('PageDown');
    await expect(current).toContainText('Run: The race');
    await expect(bar).toContainText('2 of 2');
    await notes.close();
    await page.keyboard.press('n');
    await expect(bar.getByLabel('Speaker notes')).toHaveCount(0);
  });

  const digest = await digestOf(page);
  await type(page, 'Link speed', '10');
  await expect.poll(() => digestOf(page)).not.toBe(digest);
  await expect(bar.locator('[data-mark=right]')).toHaveText('✓ Neither');
  await bar.getByRole('button', { name: '1 claim fails' }).click();
  await expect(page.locator('[data-truth=false]')).toContainText('LoMoS is the quicker.');
  await page.keyboard.press('Escape');
  await button(bar, 'Restore').click();
  await expect(bar.locator('[data-mark=right]')).toHaveText('✓ LoMoS');
  await expect.poll(() => digestOf(page)).toBe(digest);

  expect(page.url()).toContain('lesson=my-sample&slide=2');
  await page.reload();
  await expect(bar).toContainText('ECDSA verifies in 2.5 ms.');
  expect(await digestOf(page)).toBe(digest);
  await expect(button(bar, 'Restore')).toHaveCount(0);

  await page.evaluate(() => (location.hash = 'lab?lesson=gone'));
  await expect(page.getByRole('alert')).toContainText('no lesson called “gone”');
  await page.evaluate(() => (location.hash = 'lab?lesson=ad-hoc'));
  await expect(bar).toContainText('1 of 8');
  await expect(page.getByRole('textbox', { name: 'Hops' })).toHaveValue('2');
  await page.evaluate(() => (location.hash = 'lab?lesson=shared-key&slide=5'));
  await expect(headline(page)).toHaveText('Speak as the sender');
});
