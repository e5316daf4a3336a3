// What every journey does on the Lab page.
import { test as base, expect } from '@playwright/test';
import { pack } from '../../web/platform/links/pack.ts';

const MODELLED = { kind: 'substation', crypto: 'modelled' };

/** A short substation run that is not repeated for real. */
export const QUICK = { ...MODELLED, durationS: 0.3 };

/** Options for journeys in which the Lab starts to play by itself. */
export const MOVING = { contextOptions: { reducedMotion: 'no-preference' } };

export const addressOfRun = (link) => `#lab?run=${pack(link)}`;

function silenceDevicesWorker() {
  const silent = () => Object.assign(new EventTarget(), { postMessage() {}, terminate() {} });
  window.Worker = new Proxy(Worker, {
    construct: (Own, args) => (args[1]?.name === 'devices' ? silent() : new Own(...args)),
  });
}

/** Opens the page, and fails on any error, warning or request that leaves its origin. */
export const test = base.extend({
  /** The hash to open. By default it is the first page's scenario, less its costly repeat with real keys. */
  address: [addressOfRun({ preset: 'substation', scenario: MODELLED }), { option: true }],
  /** Whether the strip under the verdict gets its answers. They cost four more runs after every change. */
  comparesDevices: [false, { option: true }],
  page: async ({ page, baseURL, address, comparesDevices }, use) => {
    if (!comparesDevices) await page.addInitScript(silenceDevicesWorker);
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      const blocked = message.text() === 'Service Worker registration blocked by Playwright';
      if (['error', 'warning'].includes(message.type()) && !blocked) complaints.push(message.text());
    });
    page.on(
      'request',
      (request) =>
        !request.url().startsWith(baseURL) &&
        /^https?:/.test(request.url()) &&
        complaints.push(request.url()),
    );
    await page.goto(`./${address}`);
    await digestOf(page);
    await use(page);
    expect(complaints).toEqual([]);
  },
});

/** Waits for the modelled run to finish. */
export const digestOf = (page) => page.locator('[data-digest]').getAttribute('data-digest');

export const headline = (page) => page.getByRole('heading', { level: 1 });

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export async function type(page, label, text) {
  const field = page.getByRole('textbox', { name: label, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

export async function drop(page, files) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString('base64'),
  ]);
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of all)
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, entries);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** Plays the run until its scene has changed. Playing takes a whole core, so it then pauses again. */
export async function expectSceneToMove(page) {
  const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await button(page, 'Play').click();
  await expect.poll(picture).not.toBe(before);
  await button(page, 'Pause').click();
}

export const confirmedForReal = (page) =>
  expect(page.getByText('confirmed with real cryptography')).toBeVisible({ timeout: 100_000 });
