import { expect } from '@playwright/test';
import { addressOfRun, button, headline, MOVING, QUICK, test } from './lab.ts';
import { overflowing, PROJECTORS } from './projectors.ts';

test.use({ ...MOVING, address: addressOfRun({ scenario: QUICK }) });

test('Present mode fits both projectors in every kind of scenario, and keys run a class vote', async ({
  page,
}) => {
  await page.getByRole('textbox', { name: 'Deadline' }).press('p');
  await expect(button(page, 'Present')).toHaveAttribute('aria-pressed', 'false');
  await page.keyboard.press('Backspace');
  await button(page, 'Pause').press('Enter');
  await page.keyboard.press('p');

  await page.keyboard.press('h');
  await expect(headline(page)).toHaveCount(0);
  expect(await page.locator('main').ariaSnapshot()).not.toMatch(/% late|on time|misses/);
  await page.keyboard.press('h');
  await expect(headline(page)).toContainText('ECDSA misses');
  await page.keyboard.press('c');
  await expect(page.getByRole('region', { name: 'Latency' })).toBeVisible();
  await page.keyboard.press('?');
  await expect(page.getByRole('row', { name: 'H Hide or show the results' })).toBeVisible();
  await page.keyboard.press('Escape');

  await page.evaluate(() =>
    document
      .querySelector('.app')
      .insertAdjacentHTML('beforeend', '<div id="bar" class="lesson-slot"></div>'),
  );
  await button(page, 'Controls').click();
  for (const kind of ['Substation', 'Vehicles', 'Ad hoc', 'BGPsec']) {
    await button(page, kind).click();
    await expect(button(page, kind)).toHaveAttribute('aria-pressed', 'true');
    await button(page, 'Controls').click();
    for (const size of PROJECTORS) {
      await page.setViewportSize(size);
      for (const barPx of [0, 150]) {
        await page.locator('#bar').evaluate((bar, px) => (bar.style.height = `${px}px`), barPx);
        await expect.poll(() => page.evaluate(overflowing), `${kind} at ${size.width}`).toEqual([]);
      }
    }
    await button(page, 'Controls').click();
  }
});

test('an address that asks for Present mode starts it in a tab that is already open', async ({ page }) => {
  await expect(button(page, 'Present')).toHaveAttribute('aria-pressed', 'false');
  await page.evaluate(() => (location.hash = '#lab?present'));
  await expect(button(page, 'Present')).toHaveAttribute('aria-pressed', 'true');
});
