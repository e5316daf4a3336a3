import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { resultOf, timing } from '../bench/support.ts';
import { addressOfRun, button, drop, headline, QUICK, test } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('the Bench charts a result that is dropped or picked, and keeps it when a file is refused', async ({
  page,
}) => {
  const core = [timing('p256.verify', 100), timing('p256.verify', 250, { impl: 'noble' })];
  await drop(page, { 'core.json': JSON.stringify(resultOf(core)) });
  await expect(headline(page)).toHaveText('The core meets 0 of its 1 target.');
  await expect(page.getByRole('region', { name: 'Against the peers' })).toContainText('2.5× < 3×');

  const measured = await page.evaluate(() => window.sigscope.bench({ schemes: ['hmac'], quick: true }));
  const pick = (name, value) =>
    page
      .getByLabel('Saved result')
      .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(value)) });
  await pick('hmac.json', measured);
  await expect(headline(page)).toContainText('of 2 signing and verifying times');
  await expect(page.getByRole('region', { name: 'Measured on' })).toContainText(
    measured.environment.coreBuild,
  );
  await pick('later.json', { ...measured, version: 2 });
  await expect(page.getByRole('alert')).toContainText('later.json:1: version');
  await expect(page.locator('[data-bar="HMAC"]')).toHaveCount(3);
  await page.reload();
  await expect(page.locator('[data-bar="HMAC"]')).toHaveCount(3);

  const saving = page.waitForEvent('download');
  await button(page, 'Save JSON').click();
  expect(JSON.parse(readFileSync(await (await saving).path(), 'utf8'))).toEqual(
    JSON.parse(JSON.stringify(measured)),
  );

  const axe = new AxeBuilder({ page })
    .setLegacyMode()
    .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa']);
  expect((await axe.analyze()).violations).toEqual([]);
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.keyboard.press('p');
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(768);

  await button(page, 'Run this suite').click();
  await expect(headline(page)).toHaveText('Measuring…');
  await button(page, 'Stop').click();
  await expect(headline(page)).toContainText('of 2 signing and verifying times');
});
