import { expect } from '@playwright/test';
import { unpack } from '../../web/platform/links/pack.ts';
import { addressOfRun, button, confirmedForReal, headline, test, type } from './lab.ts';

test.use({ address: addressOfRun({ scenario: { kind: 'substation', durationS: 0.1, schemes: ['hmac'] } }) });

test('the comparison sorts and badges schemes, a library loads when chosen, and one’s own scheme races', async ({
  page,
  context,
}) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await button(page, 'Compare all').click();
  const names = page.getByRole('dialog').getByRole('rowheader');
  await expect(names.filter({ hasText: 'broken' })).toHaveText([/^Condensed RSA/, /^Hash list/, /^Two-leaf/]);
  await expect(names.filter({ hasText: /^HORS/ })).toContainText('weak');
  await button(page, 'Adds').click();
  await expect(names.nth(1)).toHaveText('Amortized signature');
  await button(page, 'Adds').click();
  await expect(names.first()).toHaveText('SLH-DSA');
  expect(fetched.filter((url) => /ml-dsa|falcon/.test(url))).toEqual([]);

  for (const name of ['ML-DSA', 'BGLS', 'Your scheme']) {
    await button(page, `Add ${name}`).click();
    await expect(button(page, `Add ${name}`)).toBeHidden();
  }
  await page.keyboard.press('Escape');
  await confirmedForReal(page);
  expect(fetched.some((url) => url.includes('ml-dsa'))).toBe(true);
  expect(fetched.filter((url) => url.includes('falcon'))).toEqual([]);

  for (const name of ['ML-DSA', 'BGLS']) {
    await button(page, `Remove ${name}`).click();
    await expect(button(page, `Remove ${name}`)).toBeHidden();
  }
  await page.getByRole('button', { name: 'Your scheme user-supplied' }).click();
  await type(page, 'Verifying time', '5000');
  await expect(headline(page)).toContainText('Your scheme misses the 2 ms deadline');
  await page.waitForURL(
    (url) => unpack(/run=([^&]+)/.exec(url.hash)[1]).scenario.schemes.at(-1).verifyUs === 5000,
  );
  await page.reload();
  await expect(headline(page)).toContainText('Your scheme misses the 2 ms deadline');
});
