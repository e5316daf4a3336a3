import { chromium, expect as expectPage } from '@playwright/test';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.ts';
import { startServer } from '../cli/command.ts';
import { addressOfRun, button, digestOf, QUICK } from '../journeys/lab.ts';
import { weighPlayback } from './playback.ts';

const see = expectPage.configure({ timeout: 300_000 });
const { url, server } = await startServer();
afterAll(() => server.kill());

test('playing a run over and over adds no memory, nodes, listeners or history', async () => {
  const [before, after] = await weighPlayback(url, { ...QUICK, drainS: 0.1, warmupS: 0 }, [60, 120]);
  expect(after.loops - before.loops).toBeGreaterThan(50);
  expect(after.kilobytes - before.kilobytes).toBeLessThan(1000);
  expect(after.nodes - before.nodes).toBeLessThan(50);
  expect(after.listeners - before.listeners).toBeLessThan(10);
  expect(after.entries).toBe(before.entries);
});

test('with full storage the page says what it could not save, and keeps the scenario', async () => {
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  page.setDefaultTimeout(300_000);
  await page.goto(`${url}icon.svg`);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(url).origin, quotaSize: 100_000 });
  await page.evaluate(() => {
    for (let [size, key] = [2 ** 22, 0]; size >= 1;) {
      try {
        localStorage.setItem(key++, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await page.goto(url + addressOfRun({ scenario: { ...QUICK, deadlineMs: 7 } }));
  const digest = await digestOf(page);
  await button(page, 'Share').click();
  await see(page.getByRole('dialog')).toContainText('its storage may be full');
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Bench' }).click();
  await button(page, 'Use this machine').click();
  await see(page.getByText('until this page is closed')).toBeVisible();
  await page.getByRole('link', { name: 'Lab', exact: true }).click();
  await see(page.getByLabel('Device', { exact: true })).toContainText('This machine, calibrated');
  expect(await digestOf(page)).toBe(digest);
});
