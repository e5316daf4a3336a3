import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { frameOf, goosePdu, hex, pcap } from '../formats/builders.ts';
import { gooseBlock, ied, inputs, sclOf, STATION, TRIP_REF } from '../formats/scl-builders.ts';
import { addressOfRun, button, digestOf, drop, headline, QUICK, test } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

const CAPTURE = pcap(
  [0, 1, 2].map((sqNum) => ({
    ns: sqNum * 1e8,
    frame: frameOf(goosePdu({ gocbRef: TRIP_REF, sqNum, allData: hex('830100') })),
  })),
);

test('a capture takes an SCL file, a storm and a table, and its scenario and device are saved and reopened', async ({
  page,
}) => {
  async function saved(opener, name) {
    await opener.click();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
    await button(page, 'Close').click();
    return readFileSync(await download.path(), 'utf8');
  }
  const preset = page.getByLabel('Preset');
  await page.keyboard.press('Space');
  await drop(page, { 'bus.pcap': CAPTURE });
  await expect(page.getByText('The GOOSE streams hold no event')).toBeVisible();
  await drop(page, { 'station.scd': STATION });
  await expect(page.getByText('The capture has no frame of')).toBeAttached();
  await button(page, 'What was taken, assumed and left out').click();
  await expect(page.getByRole('dialog').getByRole('heading', { level: 3 })).toHaveText([
    'bus.pcap',
    'station.scd',
    'Assumed or decided for the run',
  ]);
  await expect(page.getByRole('dialog')).toContainText('Read 3 GOOSE messages in 1 stream');
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await button(page, 'Close').click();
  await button(page, 'Trip every bay').click();
  await expect(page.getByText('each add a burst')).toBeVisible();

  await button(page, 'Streams and subscribers').click();
  await expect(page.getByLabel(/^Subscribers of/)).toHaveValue('B1');
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await page.getByLabel(/^Deadline of/).fill('20');
  await page.keyboard.press('Enter');
  await expect(headline(page)).toHaveText(/^Every scheme meets the 20 ms deadline/);
  const digest = await digestOf(page);

  const scenario = await saved(button(page, 'Report'), 'Save scenario');
  expect(await saved(button(page, 'Report'), 'Save report')).toContain(`The digest is ${digest}.`);
  const profile = await saved(page.getByRole('button', { name: /^Prices/ }), 'Save profile');
  await drop(page, { 'sent.csv': 'Time;Source;Size\n0,5;A;100\n' });
  await expect(preset).toContainText('sent.csv');
  await drop(page, { 'mine.yaml': scenario, 'device.yaml': profile });
  await expect(preset).toContainText('mine.yaml');
  expect(await digestOf(page)).toBe(digest);
});

test('two CID files that are dropped together make one station', async ({ page }) => {
  const cid = (name, other) =>
    sclOf(ied(name, gooseBlock('trip') + inputs(`iedName="${other}" doName="Tr"`)));
  await drop(page, { 'bay2.cid': cid('BAY2', 'BAY1'), 'bay1.cid': cid('BAY1', 'BAY2') });
  await button(page, 'What was taken, assumed and left out').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('heading', { name: 'bay1.cid, bay2.cid' })).toBeVisible();
  await expect(dialog).toContainText('2 SCL files make one station of 2 IEDs');
  await expect(dialog).not.toContainText('no file describes');
  await button(page, 'Close').click();
  await button(page, 'Streams and subscribers').click();
  await expect(page.getByLabel(/^Subscribers of BAY1/)).toHaveValue('BAY2');
});
