import { expect } from '@playwright/test';
import { addressOfRun, button, headline, QUICK, test } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('a reader checks a paper, times it on this machine, and opens a claim’s run in the Lab', async ({
  page,
}) => {
  const row = (id) => page.locator(`[data-claim="${id}"]`);
  await page.goto('./#papers/lazy-aggregate');
  await expect(page.getByRole('status').filter({ hasText: '13 of 13 derived figures match' })).toBeVisible();
  await expect(row('bgls-bits')).toContainText(/Erratum.*derived257 bits.*384 bits.*Matches the erratum/);
  await expect(row('rsa-sign')).toContainText(/input.*Not counted.*not measured/);
  await expect(
    page.getByRole('region', { name: 'Signature length', exact: true }).locator('[data-line]'),
  ).toHaveCount(4);

  await button(page, 'Measure this machine').click();
  await expect(row('bgls-sign')).toContainText(/\d msWebAssembly \(mcl-wasm\)/, { timeout: 100_000 });
  await page.reload();
  await expect(row('rsa-sign')).toContainText(/\d msC core/);

  await expect(row('ecdsa-verify-7')).toContainText('19.6 ms');
  await row('ecdsa-verify-7').getByRole('link').click();
  await page.locator('[data-digest]').waitFor();
  await page.locator('.race .target').hover({ position: { x: 5, y: 5 } });
  await expect(page.getByRole('tooltip')).toContainText(/sign \+ verify [\d.]+ ms/);
  await page.getByRole('button', { name: 'From source to destination: table and export' }).click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /^ECDSA/ })).toContainText(/19\.6|19,?600/);
  await page.keyboard.press('Escape');

  await page.goto('./#papers/none');
  await expect(page.getByRole('alert')).toContainText('Part of this link was ignored: unknown paper "none"');
  await expect(headline(page)).toHaveText('Rapid Authentication');
  const { claims } = await page.evaluate(() => window.sigscope.reproduce({ paper: 'haa', quick: true }));
  expect(claims.find(({ id }) => id === 'tesla-k40c-end-to-end')).toMatchObject({
    ours: 0.2135,
    agrees: true,
  });
});
