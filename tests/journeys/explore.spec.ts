import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { pack } from '../../web/platform/links/pack.ts';
import { workspace } from '../cli/command.ts';
import { addressOfRun, button, digestOf, drop, headline, QUICK, test, type } from './lab.ts';

test.use({
  address: addressOfRun({ scenario: { ...QUICK, schemes: ['ra', 'lomos'] } }),
});

const finished = (page, runs) => expect(page.locator(`[data-finished][data-done="${runs}"]`)).toBeVisible();
const choose = (page, name, option) => page.getByRole('combobox', { name, exact: true }).selectOption(option);
const goTo = (page, address) => page.evaluate((hash) => (location.hash = hash), address);

async function saved(page, opener) {
  const [download] = await Promise.all([page.waitForEvent('download'), opener.click()]);
  return readFileSync(await download.path());
}

test('the Lab’s run is swept, played, pinned, exported and opened again', async ({ page }) => {
  const axes = [{ key: 'linkMbps', range: { from: 10, to: 10_000, steps: 4, scale: 'log' } }];
  const study = { scenario: { ...QUICK, schemes: ['none'] }, axes, seeds: 1 };
  await goTo(page, `#explore/custom?study=${pack({ scenario: study })}`);
  await choose(page, 'Scenario', 'Take the Lab’s run');
  await expect(page.locator('.explore-findings')).toContainText(/LoMoS overtakes RA at about [\d,]+ Mbit\/s/);
  await finished(page, 4);
  await expect(page.locator('.explore-notes')).toContainText('Unequal security, in bits: RA 112, LoMoS 128.');

  await type(page, 'To', '1e9');
  await expect(page.getByRole('alert')).toHaveText([/^To: .*out of range/]);
  await expect(page.locator('.explore-lines [data-line]')).toHaveCount(2);
  await button(page, 'Keep 10000').click();
  await expect(page.getByRole('alert')).toHaveCount(0);

  await button(page, 'Export').click();
  const csv = await saved(page, button(page, 'results.csv'));
  const json = await saved(page, button(page, 'results.json'));
  const svg = await saved(page, button(page, 'Save SVG').first());
  expect(String(svg)).toContain('Unequal');
  const words = (await page.getByRole('dialog').locator('code').textContent()).split(' ').slice(2);
  const { sigscope, path } = workspace();
  expect(sigscope(...words.map((word) => word.replaceAll("'", '')), '--jobs', '1').status).toBe(0);
  expect(readFileSync(path(`${words.at(-1)}/results.csv`), 'utf8')).toBe(String(csv));
  await page.keyboard.press('Escape');

  const point = page.getByRole('slider', { name: 'Link speed' });
  await point.press('End');
  await point.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Link speed' })).toHaveValue('10000');
  const digest = await page.evaluate(
    async (scenario) => (await window.sigscope.run({ ...scenario, linkMbps: 10_000 })).digest,
    JSON.parse(json).study.scenario,
  );
  await expect.poll(() => digestOf(page)).toBe(digest);
  await page.getByRole('link', { name: 'Explore' }).click();
  await expect(point).toHaveAttribute('aria-valuetext', '10,000 Mbit/s');

  await button(page, 'Pin to compare').click();
  await choose(page, 'Device', 'zaurus');
  await expect(page.locator('.explore-lines [data-line="RA (pinned)"]')).toBeVisible();
  await expect(page.getByRole('row', { name: /^RA/ })).toContainText(/\+[\d.]+ ms/);
  await expect(page.locator('.explore-point')).toContainText('device BeagleBoard-X15 (now Sharp Zaurus)');
  await page.reload();
  await expect(page.getByRole('row', { name: /^RA/ })).toContainText(/\+[\d.]+ ms/);
  await expect(point).toHaveAttribute('aria-valuetext', '10,000 Mbit/s');
  await button(page, 'Unpin').click();

  await drop(page, { 'theirs.csv': String(csv).replaceAll('lomos,LoMoS', 'theirs,<b>Theirs</b>') });
  await expect(page.locator('.explore-findings')).toContainText('<b>Theirs</b> overtakes RA');
  await page.reload();
  await expect(page.locator('.explore-findings')).toContainText('<b>Theirs</b> overtakes RA');
  await expect(button(page, 'Play in the Lab')).toBeDisabled();
  await page
    .getByLabel('A sweep’s results')
    .setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: json });
  await expect(page.locator('.explore-findings')).toContainText('LoMoS overtakes RA');
  await page.locator('.explore-lines .target').click({ position: { x: 2, y: 40 } });
  await expect(page.getByRole('textbox', { name: 'Link speed' })).toHaveValue('10');
});

test('a refused value, a change of view and a reload lose neither a study nor a question', async ({
  page,
}) => {
  const axes = [{ key: 'linkMbps', range: { from: 10, to: 1000, steps: 2 } }];
  const study = { scenario: { ...QUICK, schemes: ['ra', 'lomos'] }, axes, seeds: 2 };
  await goTo(page, `#explore/custom?study=${pack({ scenario: study })}`);
  const field = (name) => page.getByRole('textbox', { name, exact: true });
  const link = (name) => page.getByRole('link', { name, exact: true });
  for (const [text, reason] of [
    ['1', 'Steps: 1 is out of range'],
    ['7.5', 'Steps: 7.5 is not a whole number'],
  ]) {
    await type(page, 'Steps', text);
    await expect(page.getByRole('group', { name: /^Vary/ }).getByRole('alert')).toContainText(reason);
    await expect(field('Steps')).toHaveValue(text);
  }
  await button(page, 'Keep 2').click();
  await finished(page, 4);

  await button(page, 'What fits?').click();
  await field('Deadline').fill('7');
  await link('Papers').click();
  await page.reload();
  await link('Explore').click();
  await expect(field('Deadline')).toHaveValue('7');
  await button(page, 'Sweep').click();
  await expect(field('To')).toHaveValue('1000');

  await finished(page, 4);
  const play = page.getByRole('button', { name: /^Play seed \d$/ });
  const seed = (await play.textContent()).at(-1);
  await play.click();
  await expect(page.getByLabel('Preset')).toContainText(`Seed ${seed}, one of 2`);
});

test('a study of a user’s file keeps that file after the Lab has moved on', async ({ page }) => {
  await drop(page, { 'bay.csv': 'Time;Source;Size\n0,5;A;100\n' });
  await expect(page.getByLabel('Preset')).toContainText('bay.csv');
  const study = {
    scenario: { ...QUICK, schemes: ['none'] },
    axes: [{ key: 'linkMbps', values: [10, 100] }],
    seeds: 1,
  };
  await goTo(page, `#explore/custom?study=${pack({ scenario: study })}`);
  await choose(page, 'Scenario', 'Take the Lab’s run');
  await expect(page.getByRole('combobox', { name: 'Scenario' })).toContainText('bay.csv');
  await goTo(page, `${new URL(page.url()).hash.replace(/&run=.*/, '')}&run=${pack({ scenario: QUICK })}`);
  await page.reload();
  await finished(page, 2);
  await button(page, 'Play in the Lab').click();
  await expect(page.getByText('bay.csv').first()).toBeVisible();
});

test('What fits? says when it was stopped early, and ticks no unsound scheme', async ({ page }) => {
  const ask = (scenario) =>
    goTo(page, `#explore/fits?study=${pack({ scenario: { scenario, axes: [], seeds: 1 } })}`);
  // This is long enough that no machine finishes it before it is cancelled.
  await ask({ ...QUICK, durationS: 200 });
  const answer = page.locator('.explore-fits .verdict');
  await expect(answer).toContainText('So far.');
  await button(page, 'Cancel').click();
  await expect(answer).toContainText(/Stopped early\. Of \d+ schemes, only \d+ ha(s|ve) been tried/);

  await ask(QUICK);
  await expect(answer).toContainText(/\d+ of \d+ schemes fits?\. .* is the quickest, at/);
  await expect(page.locator('.explore-ranking')).toContainText('meet the 2 ms deadline on every delivery');
  const row = (name) => page.getByRole('row', { name });
  await expect(row(/^\s*ECDSA/)).toContainText('verifying alone takes 2.5 ms');
  await expect(row(/Hash list/)).toContainText('✕ Is broken');
  await expect(row(/^\s*HORS/)).toContainText('✕ Is too weak');
  await expect(row(/Group HMAC/)).toContainText('✕ Any subscriber can forge it');
  await expect(page.getByRole('listitem').filter({ hasText: 'to verify, if' })).toContainText(/\d [µm]s/);
});

test('a map can be cancelled, tells of a crashed worker, and stops when the view is left', async ({
  page,
}) => {
  const labWorkers = page.workers();
  const own = () => page.workers().filter((worker) => !labWorkers.includes(worker));
  await page.evaluate(() => {
    window.Worker = new Proxy(Worker, { construct: (Own, args) => (window.lastWorker = new Own(...args)) });
  });
  await page.getByRole('link', { name: 'Explore' }).click();
  await expect(headline(page)).toContainText('by link and device speed?');
  await expect(page.locator('[data-region]').first()).toBeVisible();
  // This is how a browser tells the page of an uncaught error in a worker.
  await page.evaluate(() =>
    window.lastWorker.dispatchEvent(new ErrorEvent('error', { message: 'out of luck' })),
  );
  await expect(page.getByRole('alert')).toContainText('A worker stopped: out of luck');
  await button(page, 'Resume').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await button(page, 'Cancel').click();
  await button(page, 'Resume').click();
  await page.getByRole('link', { name: 'Lab' }).click();
  await expect.poll(() => own().length).toBe(0);
});
