import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { pack, unpack } from '../../web/platform/links/pack.ts';
import { workspace } from '../cli/command.ts';
import { addressOfRun, button, digestOf, drop, headline, QUICK, test, type } from './lab.ts';

const { json, path } = workspace();
const SAVED = readFileSync(new URL('../share/version-1.sigscope', import.meta.url));

test.use({ address: addressOfRun({ scenario: QUICK, preset: 'substation', playheadS: 0.125, lane: 1 }) });

const runIn = (url) => (url.includes('run=') ? unpack(url.split('run=')[1]) : {});
const addressHas = (page, run) => expect.poll(() => runIn(page.url())).toMatchObject(run);
const visit = (page, packed) => page.evaluate((run) => (location.hash = `lab?run=${run}`), packed);
const field = (page, name) => page.getByRole('textbox', { name, exact: true });

test('the address follows the Lab, Back undoes a whole move of a slider, and a bad link loses nothing', async ({
  page,
}) => {
  for (const deadlineMs of [2.5, 3]) {
    await page.getByRole('slider', { name: 'Deadline' }).press('ArrowRight');
    await addressHas(page, { scenario: { deadlineMs } });
  }
  await type(page, 'Fault events', '5');
  await addressHas(page, { scenario: { faultsPerS: 5 } });
  await page.goBack();
  await expect(field(page, 'Fault events')).toHaveValue('20');
  await expect(field(page, 'Deadline')).toHaveValue('3');
  await page.goBack();
  await expect(field(page, 'Deadline')).toHaveValue('2');
  await page.goForward();
  await expect(headline(page)).toContainText('3 ms');

  const digest = await digestOf(page);
  const good = pack({ scenario: QUICK });
  for (const [packed, cause] of [
    [good.slice(0, -9), 'cut off'],
    [`7${good.slice(1)}`, 'newer Sigscope'],
    [pack({ scenario: { ...QUICK, schemes: ['<b>rapid</b>'] } }), 'unknown scheme "<b>rapid</b>"'],
  ]) {
    await visit(page, packed);
    await expect(page.getByRole('alert')).toContainText(cause);
    await expect(field(page, 'Deadline')).toHaveValue('3');
    expect(await digestOf(page)).toBe(digest);
  }
  await addressHas(page, { scenario: { deadlineMs: 3 } });

  await visit(page, pack({ scenario: QUICK, digest: '0123456789abcdef' }));
  await expect(page.getByText('A newer model changed the answer')).toContainText('0123456789abcdef');

  await page.goto('about:blank');
  await page.goto(`./#lab?run=${good.slice(0, -9)}`);
  await digestOf(page);
  await expect(page.getByRole('alert')).toContainText('cut off');
});

test('a shared link holds the device, interventions, playhead and hidden controls; a file holds imports', async ({
  page,
}) => {
  await expect(page.getByRole('timer')).toHaveText('0.125000 s');
  await drop(page, { 'relay.yaml': 'name: Quick relay\nprices:\n  - {op: ecdsa.verify, us: 100}\n' });
  await expect(page.getByRole('button', { name: /^Prices.*user-supplied/ })).toBeVisible();
  await button(page, 'Trip a breaker').click();
  await addressHas(page, { scenario: { interventions: [{ kind: 'trip' }] }, digest: expect.any(String) });
  const digest = await digestOf(page);
  await page.keyboard.press('s');
  await page.getByRole('checkbox', { name: 'Link speed' }).check();
  await page.getByRole('checkbox', { name: 'Schemes' }).check();
  await expect(page.getByRole('img', { name: 'The link as a QR code' })).toBeVisible();
  const url = await field(page, 'Link').inputValue();
  expect(runIn(url).digest).toBe(digest);

  await page.goto('about:blank');
  await page.goto(url);
  expect(await digestOf(page)).toBe(digest);
  await expect(page.getByText('A newer model')).toHaveCount(0);
  await expect(page.getByRole('timer')).toHaveText('0.125000 s');
  await expect(page.getByLabel('Animated scheme')).toHaveValue('1');
  await expect(page.getByLabel('Device', { exact: true })).toContainText('Quick relay');
  await expect(button(page, 'Undo the intervention')).toBeVisible();
  await expect(page.getByRole('slider')).toHaveCount(3);
  await expect(page.getByRole('heading', { name: 'Schemes' })).toHaveCount(0);

  await drop(page, { 'lecture.sigscope': SAVED });
  await expect(page.getByLabel('Preset')).toContainText('three.ns2');
  await type(page, 'Range', '120');
  await addressHas(page, { scenario: { rangeM: 120 }, digest: expect.any(String) });
  await button(page, 'Share').click();
  await expect(page.getByRole('dialog')).toContainText('reads three.ns2, which a link cannot hold');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save run').click()]);
  await download.saveAs(path('again.sigscope'));
  const { scenario, digest: fromCommand } = json('run', 'again.sigscope');
  expect(scenario.rangeM).toBe(120);
  expect(fromCommand).toBe(await digestOf(page));
});
