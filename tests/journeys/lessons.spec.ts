import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { packLesson } from '../../web/platform/links/lesson-link.ts';
import { SAMPLE } from '../lessons/sample.ts';
import { addressOfRun, button, digestOf, drop, headline, MOVING, QUICK, test, type } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

test('a teacher’s own lesson is kept, printed and voted on, and a moved slider makes a claim false', async ({
  page,
}) => {
  await drop(page, { 'mine.yaml': SAMPLE });
  await expect(headline(page)).toHaveText('A <b>sample</b>');
  const sheet = page.getByRole('article');
  await expect(sheet).toContainText('Who meets 2 ms?');
  await expect(sheet).not.toContainText('✓');
  await button(page, 'With answers').click();
  await expect(sheet).toContainText('✓ B. LoMoS');
  await expect(sheet).toContainText('ECDSA verifies in 2.5 ms.');
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toBe(SAMPLE);

  await drop(page, { 'mine.yaml': SAMPLE.replace('phasesUs.verify', 'phasesUs.verfy') });
  await expect(page.getByRole('alert')).toContainText(/mine\.yaml:18: .*did you mean verify/);
  await button(page, 'Start: A <b>sample</b>').click();

  const bar = page.getByRole('region', { name: /^Lesson/ });
  await expect(bar).toContainText('Who meets 2 ms?');
  await expect(headline(page)).toHaveText('The race');
  await button(bar, 'A ECDSA').click();
  await page.reload();
  await expect(button(bar, 'A ECDSA')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('PageDown');
  await expect(bar.locator('[data-mark]')).toHaveText(['✕ ECDSA', '✓ LoMoS']);
  await expect(bar).toContainText('Claims hold');
  const { violations } = await new AxeBuilder({ page }).include('.lesson-bar').setLegacyMode().analyze();
  expect(violations).toEqual([]);

  let notes;
  await test.step('the notes stay open under the clicker, and follow it in another window', async () => {
    await page.keyboard.press('n');
    await page.keyboard.press('PageUp');
    await expect(bar).toContainText('1 of 2');
    [notes] = await Promise.all([
      page.context().waitForEvent('page'),
      bar.getByRole('link', { name: 'Follow the notes' }).click(),
    ]);
    const current = notes.locator('[aria-current=step]');
    await expect(current).toContainText('Predict: The race');
    await notes.keyboard.press('PageDown');
    await expect(current).toContainText('Run: The race');
    await expect(bar).toContainText('2 of 2');
    await page.keyboard.press('n');
    await expect(bar.getByLabel('Speaker notes')).toHaveCount(0);
  });

  const digest = await digestOf(page);
  await type(page, 'Deadline', '3');
  await expect(notes.getByRole('article')).toContainText('Who meets 2 ms (now 3 ms)?');
  await type(page, 'Deadline', '2');
  await type(page, 'Link speed', '10');
  await expect.poll(() => digestOf(page)).not.toBe(digest);
  await expect(bar.locator('[data-mark=right]')).toHaveText('✓ Neither');
  await bar.getByRole('button', { name: '1 claim fails' }).click();
  await expect(page.locator('[data-truth=false]')).toContainText('LoMoS is the quicker.');
  await page.keyboard.press('Escape');
  await button(bar, 'Restore').click();
  await expect(bar.locator('[data-mark=right]')).toHaveText('✓ LoMoS');
  await expect.poll(() => digestOf(page)).toBe(digest);

  expect(page.url()).toContain('lesson=my-sample&slide=2');
  await page.reload();
  await expect(bar).toContainText('ECDSA verifies in 2.5 ms.');
  expect(await digestOf(page)).toBe(digest);
  await expect(button(bar, 'Restore')).toHaveCount(0);

  await test.step('the clicker closes a dialog and ends the lesson; an edit and a removal can be undone', async () => {
    await bar.getByRole('button', { name: 'Claims hold' }).click();
    await page.keyboard.press('PageDown');
    await expect(headline(page)).toHaveText('Predict, run, explain');
    await drop(page, { 'mine.yaml': SAMPLE.replace('Who meets', 'Who makes') });
    await expect(notes.getByRole('article')).toContainText('Who makes 2 ms?');
    await notes.close();
    await button(page, 'Undo').click();
    await expect(sheet).toContainText('Who meets 2 ms?');
    await button(page, 'Remove').click();
    await expect(button(page, 'Start: A <b>sample</b>')).toHaveCount(0);
    await button(page, 'Undo').click();
    await expect(button(page, 'Start: A <b>sample</b>')).toBeVisible();
  });

  await page.evaluate(() => (location.hash = 'lab?lesson=gone'));
  await expect(page.getByRole('alert')).toContainText('no lesson called “gone”');
  await page.evaluate(() => (location.hash = 'lab?lesson=ad-hoc'));
  await expect(bar).toContainText('1 of 8');
  await expect(page.getByRole('textbox', { name: 'Hops' })).toHaveValue('2');
  await page.evaluate(() => (location.hash = 'lab?lesson=shared-key&slide=5'));
  await expect(headline(page)).toHaveText('A receiver with the group key can speak as the sender.');
});

test.describe(() => {
  test.use(MOVING);

  test('a lesson travels in a link, replaces nothing, and its answer plays however it is reached', async ({
    page,
  }) => {
    const sent = SAMPLE.replace('show: race', 'show: race\n    playheadS: 0.2').replace(
      'answer:',
      'answer:\n      headline: LoMoS meets {race/deadlineMs}.',
    );
    await drop(page, { 'sent.yaml': sent });
    await button(page, 'Get a link').click();
    const { hash } = new URL(await page.getByRole('textbox', { name: 'Link' }).inputValue());
    await page.keyboard.press('Escape');
    await drop(page, { 'mine.yaml': SAMPLE.replace('A <b>sample</b>', 'Mine') });
    await expect(headline(page)).toHaveText('Mine');

    const open = (address) => page.evaluate((to) => (location.hash = to), address);
    const arrivals = [
      () => open(`${hash}&slide=2`),
      () => page.reload(),
      async () => {
        await button(page, 'Pause').click();
        await type(page, 'Deadline', '3');
        await expect(headline(page)).toContainText('3 ms deadline');
        await button(page, 'Restore').click();
      },
    ];
    for (const arrive of arrivals) {
      await arrive();
      await expect(headline(page)).toHaveText('LoMoS meets 2 ms.');
      await expect(button(page, 'Pause')).toBeVisible();
      await expect(page.locator('.clock')).toHaveText(/^0\.2/);
    }

    await open(hash.slice(0, -9));
    await expect(page.getByRole('alert')).toContainText('it is cut off');
    await open(
      `lab?lesson=${packLesson({ name: 'a.yaml', text: sent.replace('playheadS: 0.2', 'chart: 9') })}`,
    );
    await expect(page.getByRole('alert')).toContainText(/a\.yaml:12: .*has only 4/);
    await button(page, 'Close').click();
    await open('lessons');
    await expect(page.locator('.lessons-list small', { hasText: /Your own|a link/ })).toHaveText([
      'Your own, from mine.yaml',
      'From a link',
    ]);
  });
});
