import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect as expectPage } from '@playwright/test';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.ts';
import { startServer } from '../cli/command.ts';
import { addressOfRun, button, QUICK } from '../journeys/lab.ts';
import { staticHost } from './static-host.ts';

const see = expectPage.configure({ timeout: 120_000 });
const browser = await chromium.launch(launchOptions());
afterAll(() => browser.close());

/** The first screen's run and its repeat with real keys would only slow the saving of the site. */
const SHORT_RUN = addressOfRun({ scenario: { ...QUICK, schemes: ['hmac'] } });

async function firstVisit(url) {
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(url + SHORT_RUN);
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120_000 });
  return page;
}

test('after one visit every view works without the server, and the page stays isolated', async () => {
  const { server, url } = await startServer();
  onTestFinished(() => server.kill());
  const page = await firstVisit(url);
  server.kill();
  await once(server, 'exit');
  const failed = [];
  page.context().on('requestfailed', (request) => {
    // Leaving a view cancels what it was still loading. A file that the cache lacks has its connection refused.
    if (request.failure().errorText !== 'net::ERR_ABORTED') failed.push(request.url());
  });

  // The first visit's own page and workers, with a library that they have not loaded yet.
  const scenario = { kind: 'substation', durationS: 0.05, bays: 2, faultsPerS: 100, schemes: ['ra', 'bgls'] };
  const { wireDigest } = await page.evaluate((written) => window.sigscope.run(written), scenario);
  expect(wireDigest).toMatch(/^[0-9a-f]{64}$/);
  await page.getByLabel('Add a scheme').selectOption('bgls');
  await see(page.locator('.race [data-bar*="BGLS"]')).toBeVisible();

  await page.goto(`${url}?from=mail`);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await see(page.getByText('confirmed with real cryptography')).toBeVisible();
  for (const link of await page.getByRole('navigation', { name: 'Views' }).getByRole('link').all()) {
    await link.click();
    await see(link).toHaveAttribute('aria-current', 'page');
    await see(page.getByRole('heading', { level: 1 })).toBeVisible();
  }
  await see(page.locator('.error')).toHaveCount(0);
  expect(failed.filter((address) => !address.endsWith('/sw.js'))).toEqual([]);
});

/** Marks the page, and gives the Share dialog's code another name, as a new build would. */
function release(folder) {
  const assets = join(folder, 'assets');
  const renamed = (text) => text.replaceAll(/\b(ShareDialog|index)-(?=[\w-]{8}\.js)/g, '$1-next-');
  for (const name of readdirSync(assets).filter((one) => one.endsWith('.js'))) {
    writeFileSync(join(assets, name), renamed(readFileSync(join(assets, name), 'utf8')));
    renameSync(join(assets, name), join(assets, renamed(name)));
  }
  const edit = (name, change) =>
    writeFileSync(join(folder, name), change(renamed(readFileSync(join(folder, name), 'utf8'))));
  edit('index.html', (text) => text.replace('<html', '<html data-release="next"'));
  edit('sw.js', (text) => text.replaceAll(/revision:(null|"\w+")/g, 'revision:"next"'));
}

test('under a sub-path, an update waits for the user and for the other open pages', async () => {
  const host = await staticHost();
  onTestFinished(host.stop);
  const page = await firstVisit(host.url);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await page.evaluate(() => (window.lecture = 'under way'));

  release(host.folder);
  const other = await page.context().newPage();
  await other.goto(host.url + SHORT_RUN);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await button(other, 'Update').click({ timeout: 120_000 });
  await button(other, 'Reload now').click();
  await see(other.getByRole('alert')).toContainText('other tabs');

  // The host no longer has this dialog's code under the name that the open page knows.
  await button(page, 'Share').click();
  await see(page.getByRole('dialog')).toContainText('saved Sigscope for use offline');
  expect(await page.evaluate(() => window.lecture)).toBe('under way');

  await page.close();
  await see(async () => {
    await button(other, 'Reload now')
      .click({ timeout: 1000 })
      .catch(() => undefined);
    await see(other.locator('html')).toHaveAttribute('data-release', 'next', { timeout: 2000 });
  }).toPass({ timeout: 120_000 });
  await see(other.locator('[data-digest]')).toBeVisible();
});
