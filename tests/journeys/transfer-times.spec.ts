import { expect } from '@playwright/test';
import { addressOfRun, button, headline, QUICK, test } from './lab.ts';

test.use({
  address: addressOfRun({
    preset: 'substation',
    scenario: { ...QUICK, deadlineMs: 'TT6', schemes: ['hmac-group'] },
  }),
});

test('a class shows as its deadline and its budgets, and a missed key costs deliveries', async ({ page }) => {
  await expect(page.getByRole('textbox', { name: 'Deadline', exact: true })).toHaveValue('3');
  await button(page, 'Transfer time').click();
  await expect(page.getByText('worst, of the 600 µs that TT6 allows', { exact: true })).toBeVisible();
  await button(page, 'Miss a key').click();
  await expect(headline(page)).toContainText('a subscriber has missed the new key');
});
