import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { addressOfRun, button, headline, MOVING, QUICK, test } from './lab.ts';

const verdictIs = (page, check) =>
  expect(page.locator('[data-verdict]')).toHaveAttribute('data-verdict', check);

test.use({ ...MOVING, address: addressOfRun({ scenario: QUICK }) });

test('a message from the Lab, and then the examples, are stepped through and tampered with', async ({
  page,
}) => {
  await test.step('a message opens with its own bytes, again after a reload, and leads back', async () => {
    await button(page, 'Messages').click();
    await page.locator('dialog button.link').first().click();
    const payload = (await page.locator('dialog .hex').first().textContent()).replace(/\s/g, '');
    await button(page, 'Look inside').click();
    await expect(page.getByLabel('Arrives as')).toHaveValue(payload);
    await page.reload();
    await expect(page.getByLabel('Arrives as')).toHaveValue(payload);
    await verdictIs(page, 'ok');
    await page.getByRole('link', { name: 'Back to the Lab' }).click();
    await page.getByRole('link', { name: 'Inside', exact: true }).click();
    await button(page, 'RA').click();
  });

  await test.step('the keyboard steps, flips a bit and flips it back', async () => {
    await expect(headline(page)).toHaveText('Sign every value in advance');
    for (const key of ['ArrowRight', 'PageDown', 'ArrowRight', 'PageUp']) await page.keyboard.press(key);
    await expect(page).toHaveURL(/step=lookup/);
    await expect(page.locator('.katex')).toBeVisible();
    await page.getByRole('slider').press('End');
    await page.keyboard.press('Enter');
    await verdictIs(page, 'equation');
    await expect(page).toHaveURL(/flip=a2223/);
    await button(page, 'Verdict').click();
    await expect(page.locator('[data-holds]')).toHaveText(['✓ holds', '✓ holds', '✕ fails']);
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa']);
    expect((await axe.analyze()).violations).toEqual([]);
    await page.getByRole('button', { name: /bit 0$/ }).press('Space');
    await verdictIs(page, 'ok');
  });

  await test.step('an edit is refused, and a new message is signed', async () => {
    await page.getByLabel('Arrives as').fill('TRIPS');
    await verdictIs(page, 'length');
    await page.getByLabel('Signed', { exact: true }).fill('');
    await expect(page.getByRole('alert')).toContainText('1 to 64 bytes');
    await page.getByLabel('Signed', { exact: true }).fill('OPEN');
    await expect(page.getByLabel('Arrives as')).toHaveValue('OPEN');
    await verdictIs(page, 'ok');
  });

  await test.step('a GOOSE trip is split, and a flip is said to be in its code or its template', async () => {
    await button(page, 'Template and code').click();
    await expect(headline(page)).toHaveText('A template and a code');
    await page.getByRole('button', { name: /^stNum 7 bits/ }).click();
    await page.getByRole('button', { name: /in the code, bit 0$/ }).click();
    await verdictIs(page, 'equation');
    await expect(page.getByRole('button', { name: /^stNum/ })).toContainText('2 → 3');
    await expect(page.locator('.inside-note')).toContainText('The change is in the code (stNum).');
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa']);
    expect((await axe.analyze()).violations).toEqual([]);
    await button(page, 'Undo changes').click();
    await page.locator('.inside-message code').first().click();
    await page.getByRole('button', { name: /, bit 0$/ }).click();
    await verdictIs(page, 'template');
    await expect(page.locator('.inside-note')).toContainText('The change is in the template.');
    await page.evaluate(() => (location.hash = '#inside/template?step=1'));
    await expect(headline(page)).toHaveText('Sign every value in advance');
  });

  await test.step('a link opens a step, which fits a projector', async () => {
    await page.setViewportSize({ width: 1024, height: 768 });
    await button(page, 'Present').click();
    await page.evaluate(() => (location.hash = '#inside/lomos?step=verdict&flip=m3'));
    await expect(headline(page)).toHaveText('Rejected by the root check');
    await expect(page.getByLabel('Arrives as')).toHaveValue('D');
    const scrolls = (element) => element.scrollHeight > element.clientHeight;
    for (const part of ['html', 'main', '.inside-narration'])
      expect(await page.locator(part).evaluate(scrolls)).toBe(false);
    await page.evaluate(() => (location.hash = '#inside/lomos?flip=m8'));
    await expect(page.getByRole('alert')).toHaveText('The message has no bit 8 to flip.');
  });

  await test.step('on a phone, a figure opens on the two numbers that it compares', async () => {
    await button(page, 'Present').click();
    await page.setViewportSize({ width: 360, height: 900 });
    for (const [address, words] of [
      ['ra?toy=1&flip=m0&step=verdict', [/^product P$/, /^≠$/]],
      ['lomos?flip=a47&step=verdict', [/^≠$/, /^signed root of tree 1$/]],
    ]) {
      await page.evaluate((rest) => (location.hash = `#inside/${rest}`), address);
      for (const hasText of words)
        await expect(page.locator('.inside-drawing text', { hasText })).toBeInViewport({ ratio: 0.99 });
    }
  });
});
