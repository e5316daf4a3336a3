import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SAMPLES, workspace } from '../cli/command.ts';
import {
  addressOfRun,
  button,
  confirmedForReal,
  digestOf,
  drop,
  expectSceneToMove,
  headline,
  QUICK,
  test,
  type,
} from './lab.ts';

const { json, write } = workspace();

async function report(page) {
  await digestOf(page);
  await button(page, 'Report').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save JSON').click()]);
  await button(page, 'Close').click();
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('the highway moves, charts its channel, and names the cause as it fills up', async ({ page }) => {
  await button(page, 'Vehicles').click();
  await expect(headline(page)).toContainText(/LoMoS misses .* channel/);
  await expect(
    page.locator('.distance [data-line], .channel [data-line], .backlog [data-line], .travel [data-bar]'),
  ).toHaveCount(16);
  expect(await digestOf(page)).toBe(json('run', 'highway').digest);
  await expectSceneToMove(page);
  await button(page, 'Time and cost').click();
  await expect(page.locator('.latency [data-line]')).toHaveCount(4);

  for (const scheme of ['LoMoS', 'RA', 'Unsigned']) await button(page, `Remove ${scheme}`).click();
  await type(page, 'Vehicles', '220');
  await expect(page.locator('.verdict')).toContainText(/ECDSA misses [^.]* verify queue/);
  // A tag for each receiver does not fit a broadcast, so that scheme is not on offer.
  await expect(page.getByLabel('Add a scheme').getByRole('option', { name: /HMAC$/ })).toHaveText([
    'Group HMAC',
  ]);
});

test.describe(() => {
  const scenario = { kind: 'vehicular', crypto: 'modelled', vehicles: 6, lengthM: 300, schemes: ['ecdsa'] };
  test.use({ address: addressOfRun({ scenario }) });

  test('certificates go by count only while a count is typed in', async ({ page }) => {
    const byTime = await digestOf(page);
    await button(page, 'All parameters ›').click();
    await expect(page.getByRole('textbox', { name: 'Certificate every' })).toHaveValue('');
    await type(page, 'Certificate every', '1');
    await expect.poll(() => digestOf(page)).not.toBe(byTime);
    await type(page, 'Certificate every', '');
    await expect.poll(() => digestOf(page)).toBe(byTime);
  });
});

test('wireless runs have the digest of Node, fading and real cryptography included', async ({ page }) => {
  for (const scenario of [
    {
      kind: 'vehicular',
      road: 'city',
      vehicles: 8,
      lengthM: 400,
      propagation: 'fading',
      durationS: 1,
      brakesPerS: 5,
      schemes: ['ecdsa', 'lomos'],
    },
    {
      kind: 'adhoc',
      nodes: 12,
      areaM: 500,
      propagation: 'fading',
      protocol: 'scp',
      joiners: 1,
      durationS: 3,
      schemes: ['ecdsa', 'hmac'],
    },
  ]) {
    const inPage = await page.evaluate((written) => window.sigscope.run(written), scenario);
    expect(inPage).toEqual(json('run', write('wireless.json', JSON.stringify(scenario))));
  }
});

test('nodes are switched off and dragged, and the saved result replays it', async ({ page }) => {
  await button(page, 'Ad hoc').click();
  await page.getByLabel('Preset').selectOption('adhoc-demonstrator');
  await expect(page.locator('.round-trip [data-bar]')).toHaveCount(4);
  await confirmedForReal(page);
  await page.getByRole('slider', { name: 'Playhead' }).fill('500');

  // The line runs across the middle of the map, and ends 44 pixels from each side.
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  const node = (i) => [x + 44 + (i * (width - 88)) / 3, y + height / 2 - 9];
  await page.mouse.click(...node(1));
  await expect(headline(page)).toContainText('the next node on the way is off');
  await page.mouse.move(...node(2));
  await page.mouse.down();
  await page.mouse.move(node(2)[0], node(2)[1] - 80, { steps: 4 });
  await page.mouse.up();
  await expect(button(page, 'Undo 2 interventions')).toBeVisible();

  await expect.poll(async () => (await report(page)).scenario.interventions).toHaveLength(2);
  const result = await report(page);
  expect(result.scenario.interventions).toMatchObject([
    { kind: 'off', node: 1, atS: 13.5 },
    { kind: 'move', node: 2, xM: expect.closeTo(10, 0), yM: expect.closeTo(2.8, 0) },
  ]);
  expect(json('run', write('saved.json', JSON.stringify(result))).digest).toBe(result.digest);
});

test('every sample trace runs when it is dropped', async ({ page }) => {
  test.skip(!existsSync(SAMPLES), 'The sample traces are not here.');
  for (const name of readdirSync(SAMPLES).filter((file) => /fcd|ns2/.test(file))) {
    await drop(page, { [name]: readFileSync(join(SAMPLES, name)) });
    await expect(page.getByLabel('Preset')).toContainText(name);
    await expect(page.locator('.race [data-bar]').first()).toContainText('on time');
  }
});

test('a cut-off trace runs, and says where it ends', async ({ page }) => {
  const step = (time) =>
    `<timestep time="${time}"><vehicle id="a" x="0" y="0"/><vehicle id="b" x="${50 + time}" y="0"/></timestep>\n`;
  await drop(page, { 'cut.xml': `<fcd-export>\n${step(0)}${step(1)}${step(2)}<timestep time="3"><vehi` });
  await expect(page.locator('.notes')).toContainText('line 5');
});

test('a file dropped over an open message replaces the run, and an unfinished run cannot be saved', async ({
  page,
}) => {
  await button(page, 'Vehicles').click();
  await expect(button(page, 'Brake hard')).toBeVisible();
  await button(page, 'Play').click();
  await button(page, 'Messages').click();
  await button(page, 'safety message').last().click();
  await expect(page.getByRole('dialog')).toContainText('Authenticator');
  await drop(page, { 'long.yaml': 'kind: substation\nbays: 2\ndurationS: 3000\ncrypto: modelled\n' });
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.locator('.verdict')).toContainText('So far.');
  await button(page, 'Report').click();
  await expect(button(page, 'Save JSON')).toBeDisabled();
});
