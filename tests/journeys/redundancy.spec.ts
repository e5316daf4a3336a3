import { expect } from '@playwright/test';
import { addressOfRun, button, headline, QUICK, test } from './lab.ts';

const scenario = { ...QUICK, bays: 2, faultsPerS: 100, redundancy: 'hsr', schemes: ['none'] };
test.use({ address: addressOfRun({ scenario }) });

test('a ring survives a link that a click cuts, but not a second that the keyboard cuts', async ({
  page,
}) => {
  // The link that closes the ring passes across the top of the scene.
  const canvas = page.locator('canvas');
  const { width } = await canvas.boundingBox();
  await canvas.click({ position: { x: width / 2, y: 49 } });
  await expect(page.locator('.verdict')).toContainText(/“Relay 2 to Relay 1” at .*no message is lost/);
  await expect(headline(page)).toContainText('meets');

  await button(page, 'Links').press('Enter');
  await expect(page.getByRole('row', { name: 'Relay 2 to Relay 1' })).toContainText(/at 0\.\d+ s/);
  await button(page, 'Cut at the playhead: Relay 1 to Relay 2').press('Enter');
  await expect(headline(page)).toContainText('a link has failed');
});
