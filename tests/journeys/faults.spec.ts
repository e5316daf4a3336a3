import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { addressOfRun, button, digestOf, drop, headline, QUICK, type } from './lab.ts';

/** Runs in the page. While `faulty` is set, whichever worker is called meets an uncaught error, and never answers. */
function installFault() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...args) {
    if (!window.faulty) return post.apply(this, args);
    setTimeout(() => this.dispatchEvent(new ErrorEvent('error', { message: 'planted fault' })));
  };
}

const stopped = (page) => page.getByText(/A worker stopped: .*planted fault/).first();
const deadline = (page) => page.getByRole('textbox', { name: 'Deadline', exact: true });
const goTo = (page, address) => page.evaluate((hash) => (location.hash = hash), address);

async function crashing(page, act) {
  await page.evaluate(() => (window.faulty = true));
  await act();
  await expect(stopped(page)).toBeVisible();
  await page.evaluate(() => (window.faulty = false));
}

test.beforeEach(async ({ page }) => {
  await page.addInitScript(installFault);
  await page.goto(`./${addressOfRun({ scenario: { ...QUICK, schemes: ['ra'] }, preset: 'substation' })}`);
  await digestOf(page);
});

test('a crashed worker is reported in every view, and the page carries on with the scenario', async ({
  page,
}) => {
  const uncaught = [];
  page.on('pageerror', ({ message }) => uncaught.push(message));
  const digest = await digestOf(page);

  // A real uncaught error, in the idle worker that holds the run.
  await page.workers()[0].evaluate(() =>
    setTimeout(() => {
      throw new Error('planted fault');
    }),
  );
  await expect(stopped(page)).toBeVisible();
  await button(page, 'Dismiss').click();
  await button(page, 'Compare all').click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /LoMoS/ })).toBeVisible();
  await page.keyboard.press('Escape');
  expect(await digestOf(page)).toBe(digest);

  await crashing(page, () => type(page, 'Deadline', '7'));
  await expect(deadline(page)).toHaveValue('7');
  await button(page, 'Dismiss').click();
  await expect(headline(page)).toContainText('7 ms');

  await crashing(page, () => goTo(page, '#inside'));
  await button(page, 'Dismiss').click();
  await expect(page.getByRole('alert')).toHaveCount(0);

  await crashing(page, () => goTo(page, '#attacks'));
  await goTo(page, '#attacks/crt-fault');
  await expect(page.getByRole('group', { name: 'This step' })).toBeVisible();

  for (const view of ['explore', 'bench', 'papers']) {
    await crashing(page, () => goTo(page, `#${view}`));
    await goTo(page, '#lab');
    await expect(deadline(page)).toBeVisible();
    // A view may have used the Lab's own worker, whose message stays until it is dismissed.
    if (await button(page, 'Dismiss').isVisible()) await button(page, 'Dismiss').click();
    await expect(stopped(page)).toBeHidden();
  }

  await expect(deadline(page)).toHaveValue('7');
  await type(page, 'Deadline', '8');
  await expect(headline(page)).toContainText('8 ms');
  await page.evaluate(() => (window.faulty = true));
  await expect(page.evaluate(() => window.sigscope.list())).rejects.toThrow('A worker stopped');
  await page.evaluate(() => (window.faulty = false));
  expect(await page.evaluate(() => window.sigscope.list())).toHaveProperty('schemes');
  expect(uncaught.filter((message) => message !== 'planted fault')).toEqual([]);
});

test('names from a file stay text in the page, and in its SVG and CSV', async ({ page }) => {
  const [markup, formula] = ['<img src=x onerror=alert(1)>', '=1+1'];
  const device = { name: markup, prices: [{ op: 'ecdsa.verify', us: 100 }] };
  const schemes = [markup, formula].map((label) => ({ id: 'ecdsa', label }));
  await drop(page, { [`${markup}.json`]: JSON.stringify({ ...QUICK, device, schemes }) });
  await expect(page.locator('.race svg')).toContainText(formula);
  await expect(page.getByLabel('Preset')).toContainText(markup);
  await page
    .locator('.race')
    .getByRole('button', { name: /table and export/ })
    .click();
  await expect(page.getByRole('dialog')).toContainText(markup);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  async function saved(name) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name }).click(),
    ]);
    return readFileSync(await download.path(), 'utf8');
  }
  expect(await saved(/CSV/)).toContain(`\n'${formula},`);
  const svg = await saved(/SVG/);
  expect([svg.includes('&lt;img'), svg.includes('<img')]).toEqual([true, false]);
});
