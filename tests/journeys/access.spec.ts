import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { addressOfRun, button, headline, QUICK, test } from './lab.ts';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

test.use({
  address: addressOfRun({ scenario: { ...QUICK, schemes: ['ecdsa', 'lomos'] } }),
});

/** The themes differ only in colour, so the dark one gets only the rules about colour. */
async function audit(page, what, part = 'html') {
  for (const theme of ['light', 'dark']) {
    await page.evaluate((chosen) => (document.documentElement.dataset.theme = chosen), theme);
    const axe = new AxeBuilder({ page })
      .include(part)
      .setLegacyMode()
      .options({ resultTypes: ['violations'] });
    if (theme === 'light') axe.withTags(WCAG_22_AA);
    else axe.withRules(['color-contrast', 'link-in-text-block']);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`),
    );
    expect.soft(found, `${what}, ${theme}`).toEqual([]);
  }
}

test('axe finds no WCAG 2.2 AA violation in any view or dialog, and every view fits a phone', async ({
  page,
}) => {
  // With reduced motion nothing moves until it is asked to.
  await expect(button(page, 'Play')).toBeVisible();
  for (const name of [
    'Compare all',
    'Share',
    'Keys',
    'Report',
    /^Prices/,
    'Messages',
    'Latency: table and export',
  ]) {
    const opener = page.getByRole('button', { name, exact: true });
    await opener.press('Enter');
    await expect(page.getByRole('dialog')).toBeVisible();
    await audit(page, name, 'dialog');
    await page.keyboard.press('Escape');
    await expect(opener).toBeFocused();
  }
  await button(page, 'All parameters ›').press('Enter');
  await page.keyboard.press('Escape');
  await expect(button(page, 'All parameters ›')).toBeFocused();

  for (const link of await page.getByRole('navigation', { name: 'Views' }).getByRole('link').all()) {
    const name = await link.textContent();
    // The Bench's measuring would only slow the audit.
    if (name === 'Bench') await page.evaluate(() => (location.hash = 'bench/idle'));
    else await link.press('Enter');
    await expect(link).toHaveAttribute('aria-current', 'page');
    await expect(headline(page)).toBeVisible();
    await audit(page, name);
    await page.setViewportSize({ width: 360, height: 740 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
    await page.setViewportSize({ width: 1440, height: 900 });
  }
});
