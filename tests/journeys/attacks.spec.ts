import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { addressOfRun, button, QUICK, test } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('a lecturer steps through an attack, switches its defence, and tries another in the Lab', async ({
  page,
}) => {
  const step = page.getByRole('group', { name: 'This step' });
  const defence = page.getByRole('switch');
  await page.getByRole('link', { name: 'Attacks' }).click();
  await expect(step).toContainText('both use one token');
  for (const title of ['Divide them', 'Close bay 1', 'Close bay 4', 'Accepted']) {
    await page.keyboard.press('ArrowRight');
    await expect(step.getByRole('heading')).toContainText(title);
  }
  await page.keyboard.press('x');
  await expect(step).toContainText('the equation check fails');
  expect(new URL(page.url()).hash).toMatch(/step=5&defence=on/);
  const { violations } = await new AxeBuilder({ page })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'])
    .analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);

  await page.keyboard.press('h');
  await expect(page.getByText('Refused').filter({ visible: true })).toHaveCount(0);
  await page.keyboard.press('h');

  await page.getByRole('combobox', { name: 'Scheme' }).selectOption('Condensed RSA');
  await expect(defence).not.toBeChecked();
  await expect(step).toContainText('Accepted');

  await page.goto('./#attacks/compromised-receiver?scheme=hors-d&step=last');
  await expect(page.getByRole('alert')).toHaveText(
    'Part of this link was ignored: scheme: this attack is not tried on "hors-d"',
  );
  await expect(step).toContainText('a breaker opens');
  await button(page, 'Try it in the Lab').click();
  const verdict = page.locator('.verdict');
  await expect(verdict).toContainText('Group HMAC accepts the adversary’s messages. So a breaker opens.');

  await button(page, 'Attack').click();
  await page.getByRole('checkbox', { name: 'Receivers check freshness' }).uncheck();
  await button(page, 'Replay').click();
  await expect(verdict).toContainText('So 2 breakers open and a breaker is held open.');
});
