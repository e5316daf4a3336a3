import { expect } from '@playwright/test';
import { workspace } from '../cli/command.ts';
import { addressOfRun, button, digestOf, drop, expectSceneToMove, headline, QUICK, test } from './lab.ts';

const { json, write } = workspace();
const CHAIN = '1|2|-1\n2|3|-1\n3|4|-1\n4|5|-1\n';

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('routes spread, lazy beats eager, a dropped graph runs, and a click hijacks its prefix', async ({
  page,
}) => {
  const canvas = page.locator('canvas');
  await button(page, 'BGPsec').click();
  await expect(headline(page)).toContainText('Eager ECDSA misses the 500 ms deadline');
  await expect(page.locator('.path-bytes [data-caption]').first()).toContainText(
    /Lazy aggregate .* ECDSA from 7/,
  );
  await expect(
    page.locator('.convergence [data-bar], .backlog [data-line], .unverified [data-bar]'),
  ).toHaveCount(14);
  await expectSceneToMove(page);

  await drop(page, { 'graph.txt': CHAIN });
  await expect(page.getByRole('heading', { name: '5 ASes' })).toBeVisible();
  expect(await digestOf(page)).toBe(json('run', write('graph.txt', CHAIN)).digest);

  // AS 3 is the middle of the chain, which stands in the middle of what the tiers' names leave.
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: (width + 34) / 2, y: height / 2 } });
  await expect(page.locator('.verdict')).toContainText(
    /Only Unsigned accepts.*Lazy routers use the false route/,
  );
  await expect(page.locator('.hijack-time [data-bar="Eager ECDSA"]')).toContainText('none');
  await button(page, 'Routing').click();
  await button(page, 'Fail a link').click();
  await expect(page.locator('.convergence')).toContainText('after a link failure');
});
