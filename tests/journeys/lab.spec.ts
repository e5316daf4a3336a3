import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { SAMPLES, workspace } from '../cli/command.ts';
import { button, confirmedForReal, digestOf, drop, headline, MOVING, test, type } from './lab.ts';

const { json, sigscope, write } = workspace();
const FIRST_VERDICT = 'ECDSA misses the 2 ms deadline on every trip: verifying alone takes 2.5 ms.';
const bar = (page, label) => page.locator(`.race [data-bar="${label}"]`);
const seconds = async (page) => parseFloat(await page.getByRole('timer').textContent());

test.describe(() => {
  test.use({ ...MOVING, address: '' });

  test('the page opens on a playing substation, whose digest is that of Node and of real cryptography', async ({
    page,
  }) => {
    await expect(headline(page)).toHaveText(FIRST_VERDICT);
    await expect(bar(page, 'ECDSA')).toContainText('100% late');
    await expect(bar(page, 'LoMoS')).toContainText('on time');
    await expect(page.locator('.verdict')).toContainText(
      /Group HMAC is the fastest .* any subscriber can forge it/,
    );
    await expect(page.locator('.race [data-note]')).toContainText([
      'authenticates nothing',
      'misses the deadline · all bits covered',
      'all bits covered · 100% short form',
      'wins · all bits covered',
      'any subscriber can forge it',
    ]);
    await expect(page.getByLabel('Animated scheme').locator(':checked')).toHaveText('showing LoMoS');
    await expect(page.locator('.latency [data-line]')).toHaveCount(5);
    await expect(page.locator('.reserve [data-line]')).toHaveCount(3);
    await expect(page.locator('.bytes')).toContainText('+64 B');
    await expect.poll(() => seconds(page)).toBeGreaterThan(0);
    await button(page, 'Pause').click();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    expect(await digestOf(page)).toBe(json('run', 'substation', '--set', 'crypto=modelled').digest);
    await confirmedForReal(page);
  });
});

test('window.sigscope gives what the command gives, byte for byte', async ({ page }) => {
  const scenario = {
    kind: 'substation',
    seed: 11,
    durationS: 0.03,
    bays: 2,
    faultsPerS: 200,
    mergingUnits: 1,
    lossPercent: 2,
    backgroundPercent: 40,
    schemes: [
      'ecdsa',
      { id: 'ra', modulusBits: 512 },
      'lomos',
      'tesla',
      'hmac',
      { id: 'lazy-aggregate', modulusBits: 1024 },
    ],
  };
  const inPage = await page.evaluate((written) => window.sigscope.run(written), scenario);
  expect(inPage.wireDigest).toMatch(/^[0-9a-f]{64}$/);
  expect(inPage).toEqual(json('run', write('mixed.json', JSON.stringify(scenario))));

  const transcript = await page.evaluate(() => window.sigscope.sign({ scheme: 'lomos' }));
  expect(transcript).toEqual(json('sign', '--scheme', 'lomos'));
  expect((await page.evaluate((signed) => window.sigscope.verify(signed), transcript)).verdicts).toEqual([
    'accept',
    'accept',
    'accept',
  ]);
  expect(await page.evaluate(() => window.sigscope.list())).toEqual(json('list'));
});

test('sliders, the device and the list of schemes change the run while it plays', async ({ page }) => {
  await button(page, 'Play').click();
  await page.getByRole('slider', { name: 'Deadline' }).press('End');
  await expect(headline(page)).toHaveText('Every scheme meets the 60 s deadline on every trip.');
  await type(page, 'Deadline', '2');
  await page.getByLabel('Device', { exact: true }).selectOption('zaurus');
  await expect(bar(page, 'LoMoS')).toContainText('✕');

  await button(page, 'Remove ECDSA').click();
  await expect(bar(page, 'ECDSA')).toHaveCount(0);
  await page.getByLabel('Add a scheme').selectOption('ra');
  await page.getByTitle('Parameters of RA 2').click();
  await page.getByLabel('Modulus').selectOption('1024');
  await expect(page.locator('.bytes')).toContainText(/\+279 B.*\+151 B/);
});

test('playback pauses, scrubs and changes speed', async ({ page }) => {
  await button(page, 'Play').click();
  await button(page, 'Pause').click();
  await page.getByRole('slider', { name: 'Playhead' }).fill('400');
  await expect(page.getByRole('timer')).toHaveText('1.300000 s');
  const picture = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await page.getByLabel('Speed', { exact: true }).selectOption('10');
  await button(page, 'Play').click();
  await expect.poll(() => seconds(page)).toBeGreaterThan(1.35);
  await expect.poll(picture).not.toBe(before);
});

test('a chart shows its values under the pointer, and a click on it moves the playhead', async ({ page }) => {
  const plot = page.locator('.latency .seek');
  await plot.hover();
  await expect(page.getByRole('tooltip')).toContainText(/^Time: [\d.]+ s.*ECDSA[\d.]+ ms/);
  const timeS = parseFloat((await page.getByRole('tooltip').textContent()).slice('Time: '.length));
  await plot.click();
  await expect.poll(() => seconds(page)).toBeCloseTo(timeS, 0);
  await headline(page).hover();
  await expect(page.getByRole('tooltip')).toHaveCount(0);
});

test('a trip can be clicked, and shows its timeline and its real bytes', async ({ page }) => {
  await type(page, 'Fault events', '0');
  await page.getByRole('slider', { name: 'Playhead' }).fill('0');
  await expect(page.getByRole('timer')).toHaveText('0.000000 s');
  await button(page, 'Trip a breaker').click();
  const canvas = page.locator('canvas');
  const { width, height } = await canvas.boundingBox();
  const firstRelay = { position: { x: width / 8, y: 0.58 * height } };
  await expect(async () => {
    await canvas.click(firstRelay);
    await expect(page.getByRole('dialog')).toBeVisible({ timeout: 500 });
  }).toPass();
  const dialog = page.getByRole('dialog', { name: 'LoMoS: trip from Relay 1' });
  await expect(dialog.getByRole('row').filter({ hasText: /\d µs\s*on time/ })).toHaveCount(3);
  await expect(dialog).toContainText(/Authenticator, [67],\d{3} bytes/);
});

test('a forgery fools only the unsigned lane, and the failed check is named', async ({ page }) => {
  await page.getByRole('slider', { name: 'Playhead' }).fill('500');
  await button(page, 'Forge a message').click();
  await expect(page.locator('.verdict')).toContainText('Only Unsigned accepts the adversary’s messages.');
  await button(page, 'Messages').click();
  await button(page, 'forged trip').click();
  await expect(page.getByRole('dialog').getByText('rejected: the root check fails')).toHaveCount(3);
  await button(page, 'Close').click();
  await button(page, 'Undo the intervention').click();
  await expect(page.locator('.verdict')).not.toContainText('adversary');
});

test('with Sampled Values the reserves run dry, and LoMoS keeps up only as a badged partial lane', async ({
  page,
}) => {
  await page.getByLabel('Preset').selectOption('substation-sv');
  await expect(headline(page)).toContainText('every sample');
  await digestOf(page);
  await expect(page.locator('.verdict')).toContainText(
    /LoMoS misses the deadline .* its code is too wide to sustain.* RA misses the deadline .* its tokens run out/,
  );
  await page.getByTitle('Parameters of LoMoS').click();
  await page.getByLabel('Coverage').selectOption('essential');
  await page.keyboard.press('Escape');
  await expect(bar(page, 'LoMoS (16 bits)')).toContainText('✓ on time');
  await expect(page.locator('.verdict')).toContainText('cannot win, because it covers only 16 bits');
  await expect(page.getByTitle('Parameters of LoMoS')).toContainText('only 16 bits');
  await type(page, 'Link speed', '100');
  await expect(page.locator('.verdict')).toContainText(
    /LoMoS \(16 bits\) misses the deadline .* the network/,
  );
});

test('bad input gets the command’s message, and the run stays', async ({ page }) => {
  const digest = await digestOf(page);
  const said = (...args) => sigscope('run', ...args).stderr.match(/^sigscope: (.*)/m)[1];
  const files = {
    'typo.yaml': 'kind: substation\ndeadlinMs: 3\n',
    'scheme.yaml': 'kind: substation\nschemes: [<b>rapid</b>]\n',
    'noise.bin': Uint8Array.of(0xff, 0xfe, 0x80),
  };
  for (const [name, content] of Object.entries(files)) {
    await drop(page, { [name]: content });
    await expect(page.getByRole('alert')).toHaveText(said(write(name, content)));
  }
  await button(page, 'Dismiss').click();
  await type(page, 'Deadline', '0');
  await expect(page.getByRole('alert')).toHaveText('Deadline: 0 is out of range (0.01 to 60000)');
  await button(page, 'Keep 2').click();
  await expect(page.getByRole('textbox', { name: 'Deadline' })).toHaveValue('2');
  await expect(headline(page)).toHaveText(FIRST_VERDICT);
  expect(await digestOf(page)).toBe(digest);
});

test('a dropped profile prices the current run, and says whose the prices are', async ({ page }) => {
  await drop(page, { 'relay.yaml': 'name: Quick relay\nprices:\n  - {op: ecdsa.verify, us: 100}\n' });
  await expect(bar(page, 'ECDSA')).toContainText('on time');
  await page.getByRole('button', { name: /^Prices/ }).click();
  const table = page.getByRole('table', { name: 'ECDSA on Quick relay' });
  await expect(table.getByRole('row', { name: /ecdsa.verify/ })).toContainText(/100 µs\s*user-supplied/);
});

test('a chart exports in each format, with a user’s label kept as text', async ({ page }) => {
  const loaded = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    );
  expect(await loaded()).not.toMatch(/\/(pdf|figure-file)-/);
  await drop(page, { 'labels.yaml': 'kind: substation\nschemes: [{id: hmac, label: "=1+1 <i>"}]\n' });
  await expect(headline(page)).toContainText('=1+1 <i> meets');
  await page.getByRole('button', { name: 'Bytes per message: table and export' }).click();
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
    return readFileSync(await download.path(), 'utf8');
  };
  expect(await saved('Save CSV')).toMatch(/^scheme,payload B,authenticator B.*\n'=1\+1 <i>,[\d.]+,96,/);
  const svg = await saved('Save SVG');
  expect(svg).toContain('=1+1 &lt;i&gt;');
  expect(svg).toContain('fill="#4d33c4"');
  expect(svg).toContain('>Bytes per message</text>');
  expect(await saved('Save PDF')).toMatch(/^%PDF/);
  expect(await loaded()).toMatch(/\/figure-file-.*\/pdf-/);
  expect(await saved('Save PNG')).toMatch(/^.PNG[^]*IHDR[^]*pHYs/);
  expect(svg).not.toContain('var(');
});

test('a dropped capture replays its three streams with real signatures', async ({ page }) => {
  const path = join(SAMPLES, 'goose-busy-vlan0.pcap');
  test.skip(!existsSync(path), 'The sample captures are not here.');
  await drop(page, { 'busy.pcap': readFileSync(path) });
  await expect(page.getByLabel('Preset')).toContainText('busy.pcap');
  await expect(button(page, 'Trip every bay')).toBeEnabled();
  await confirmedForReal(page);
  expect(await digestOf(page)).toBe(json('run', path, '--set', 'crypto=modelled').digest);
  await button(page, 'Report').click();
  const streams = page.getByRole('table', { name: 'Streams' }).getByRole('row', { name: /^LoMoS/ });
  await expect(streams).toHaveText([/Q01.*120/, /Q05.*167/, /Q07.*164/]);
});
