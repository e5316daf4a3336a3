import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { frameOf, goosePdu, pcap } from '../formats/builders.ts';
import { addressOfRun, button, drop, QUICK, test } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

/** A message every second for 20 s, and ten more from 15.1 s to 15.19 s. */
const TIMES_MS = [
  ...Array.from({ length: 21 }, (_, i) => 1000 * i),
  ...Array.from({ length: 10 }, (_, i) => 15_100 + 10 * i),
].sort((a, b) => a - b);
const CAPTURE = pcap(TIMES_MS.map((ms, sqNum) => ({ ns: 1e6 * ms, frame: frameOf(goosePdu({ sqNum })) })));

test('the part of a capture is chosen by pointer and by keyboard, and a saved run keeps it', async ({
  page,
}) => {
  await drop(page, {
    'bus.pcap': CAPTURE,
    'bus.yaml': 'kind: substation\ncapture: bus.pcap\ncrypto: modelled\n',
  });
  const section = page.getByRole('region', { name: 'Part of the capture to replay' });
  const plot = section.getByRole('slider');
  const start = async () => Number(await plot.getAttribute('aria-valuenow'));
  await expect(section).toContainText('0 s to 20.001 s: 31 of 31 messages');

  const whole = await section.locator('.chosen').boundingBox();
  const pointAt = (s) => [whole.x + (whole.width * s) / 20, whole.y + whole.height / 2];
  await page.mouse.move(...pointAt(2.5));
  await page.mouse.down();
  await page.mouse.move(...pointAt(6.5), { steps: 3 });
  await page.mouse.up();
  await expect(section).toContainText('4 of 31 messages');
  expect(await start()).toBeCloseTo(2.5, 0);
  await page.mouse.click(...pointAt(15.5));
  await expect(section).toContainText('14 of 31 messages');

  await button(page, 'Whole capture').click();
  await plot.press('Shift+ArrowLeft');
  await expect(section).toContainText('0 s to 10.001 s: 11 of 31 messages');
  await plot.press('ArrowRight');
  await expect(section).toContainText('5.001 s to 15.002 s: 10 of 31 messages');
  await plot.press('End');
  await expect(plot).toHaveAttribute('aria-valuetext', '10 s to 20.001 s');
  await plot.press('Home');
  await plot.press('Shift+ArrowLeft');
  await expect(section).toContainText('0 s to 5.001 s: 6 of 31 messages');

  await button(page, 'Busiest stretch').click();
  await expect(section).toContainText('11 s to 16.001 s: 16 of 31 messages');
  await expect(page.getByText('The run replays the capture’s busiest stretch')).toBeVisible();
  expect((await new AxeBuilder({ page }).include('.replayed-part').analyze()).violations).toEqual([]);

  await button(page, 'Share').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save run').click()]);
  const header = JSON.parse(readFileSync(await download.path(), 'utf8').split('\n')[1]);
  expect(header.scenario).toMatchObject({ captureStartS: 11, durationS: 5.001 });
  await button(page, 'Close').click();

  // A link from before there was such a key still starts at zero.
  await page.goto(addressOfRun({ scenario: { ...QUICK, capture: 'bus.pcap', durationS: 2 } }));
  await expect(section).toContainText('0 s to 2 s: 2 of 31 messages');
  await button(page, 'Busiest stretch').click();
  await expect(section).toContainText('12 of 31 messages');
});
