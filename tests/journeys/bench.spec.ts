import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { workspace } from '../cli/command.ts';
import { breakGpu } from './faulty-gpu.ts';
import { button, headline, test, type } from './lab.ts';

const { json, sigscope, write } = workspace();
const tab = (page, name) => page.getByRole('link', { name });
const count = async (page, name) =>
  Number((await page.locator(`[data-count="${name}"]`).textContent()).replaceAll(',', ''));
const measured = (page) => expect(button(page, 'Use this machine')).toBeEnabled({ timeout: 200_000 });

test('the Bench measures both back ends, signs live, and takes its figures to the Lab', async ({ page }) => {
  test.slow();
  await tab(page, 'Bench').click();
  await expect(page).toHaveURL(/#bench\?/);
  const offline = page.getByRole('region', { name: 'Offline' });
  await expect(offline).toContainText(/Tesla K40c, ?published/);
  await measured(page);
  await expect(page.locator('.stages [data-line]')).toHaveCount(6);
  await expect(page.locator('.stages [data-caption]')).toHaveText(Array(3).fill(/none$|wins from \d/));
  const software = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter()).info.isFallbackAdapter,
  );
  await expect(page.getByText('This adapter is software')).toHaveCount(Number(software));

  await button(page, 'Offline: table and export').click();
  await expect(page.getByRole('row', { name: /Tesla K40c/ })).toHaveText(/published.*2,967/);
  await expect(page.getByRole('dialog')).not.toContainText('simulated');
  await button(page, 'Close').click();

  await expect.poll(() => count(page, 'verified')).toBeGreaterThan(0);
  await button(page, 'GPU').click();
  await type(page, 'Messages', '10000');
  const before = await count(page, 'gpu');
  await expect.poll(() => count(page, 'gpu'), { timeout: 60_000 }).toBeGreaterThan(before + 64);
  expect(await count(page, 'verified')).toBeGreaterThan(64);
  expect(await count(page, 'rejected')).toBe(0);
  await button(page, 'Stop').click();

  await button(page, 'Use this machine').click();
  await expect(page.getByText('Calibrating every scheme')).toBeVisible();
  await measured(page);
  const saving = page.waitForEvent('download');
  await button(page, 'Download the CPU profile').click();
  const profile = write('cpu.json', readFileSync(await (await saving).path()));
  const { lanes } = json('run', 'substation', '--set', 'durationS=0.01', '--set', `device=${profile}`);
  for (const { op, origin } of lanes.flatMap(({ prices }) => prices)) expect(origin, op).toBe('measured');

  await button(page, 'Run convoy: CPU against GPU').click();
  await expect(page.locator('.race [data-bar]')).toHaveCount(2);
  await expect(page.getByRole('button', { name: /^Prices:/ })).toContainText('measured');

  // The same calibration is under Schemes, where asking for another measures again.
  await tab(page, 'Bench').click();
  await button(page, 'Schemes').click();
  await expect(headline(page)).toContainText('Calibrated primitives predict');
  await button(page, 'Calibrate this machine').click();
  await expect(headline(page)).toHaveText('Measuring…');
  await tab(page, 'Lab').click();
  await page.reload();
  await page.getByLabel('Device', { exact: true }).selectOption({ label: 'This machine, calibrated' });
  await expect(page.getByRole('button', { name: /^Prices:/ })).toContainText('measured');
});

test('without WebGPU the Bench says so and goes on, and the Lab waits for it', async ({ page }) => {
  await breakGpu(page, 'removed');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.goto('about:blank');
  await page.goto('./#bench');
  await measured(page);
  await expect(headline(page)).toContainText('no GPU to compare');
  await expect(page.getByRole('region', { name: 'Real signing' })).toContainText('WebGPU is not available');
  await expect.poll(() => count(page, 'wasm')).toBeGreaterThan(0);
  // The real run starts only now.
  await tab(page, 'Lab').click();
  await expect(page.getByText('repeating with real cryptography')).toBeVisible();
  await expect(page.getByRole('button', { name: /tokens from WebAssembly/ })).toBeVisible();
  await expect(button(page, 'Pause')).toBeVisible();
});

test('window.sigscope.bench and the command refuse an unknown suite', async ({ page }) => {
  await expect(page.evaluate(() => window.sigscope.bench({ suite: 'gup' }))).rejects.toThrow(
    'unknown suite "gup"',
  );
  expect(sigscope('bench', '--suite', 'gup')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('unknown suite "gup"'),
  });
});
