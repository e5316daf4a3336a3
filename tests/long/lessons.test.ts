import { chromium, expect as expectPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.ts';
import { LESSONS } from '../../sim/features/lessons/built-in.ts';
import { checkLesson } from '../../sim/features/lessons/check.ts';
import { answersTo, figureText, truthOf } from '../../sim/features/lessons/evaluate.ts';
import { overflowing, PROJECTORS } from '../journeys/projectors.ts';
import { evidenceOf } from '../../sim/features/lessons/service.ts';
import { staticHost } from './static-host.ts';

const see = expectPage.configure({ timeout: 120_000 });

async function tabTo(page, control) {
  await see(control).toBeVisible();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error('the Tab key does not reach the control');
}

/** The real view shows the run that the slide is about, with the outcome that Node computed for it. */
async function seeView(page, { view }, { digest, figures }, { step }) {
  if (view === 'lab') await see(page.locator('[data-digest]')).toHaveAttribute('data-digest', digest);
  else if (view === 'inside') {
    await see(page.locator('main.inside')).toHaveAttribute('aria-busy', 'false');
    await see(page.locator('.inside-walk')).toHaveAttribute('data-step', step);
    await see(page.locator('[data-verdict]')).toHaveAttribute('data-verdict', figures.verdict);
  } else {
    const verdict = figures.forged ? 'h2.hostile' : 'h2.safe';
    await see(page.locator(`.attacks-step ${step === 'last' ? verdict : 'h2'}`)).toBeVisible();
  }
}

test('every lesson plays to its end offline, without WebGPU or a mouse, and its claims hold', async () => {
  const host = await staticHost();
  const browser = await chromium.launch(launchOptions('--disable-gpu'));
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: PROJECTORS[0], reducedMotion: 'reduce' });
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  try {
    await page.goto(`${host.url}#lessons`);
    await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120_000 });
  } finally {
    host.stop();
  }
  await page.context().setOffline(true);
  expect(await page.evaluate(async () => Boolean(await navigator.gpu?.requestAdapter()))).toBe(false);
  await page.keyboard.press('p');

  const bar = page.locator('.lesson-bar');
  for (const lesson of LESSONS) {
    const findings = await checkLesson(lesson, evidenceOf);
    expect(lesson.claims.filter((claim) => truthOf(claim, findings) !== 'true')).toEqual([]);
    await tabTo(page, page.getByRole('button', { name: `Start: ${lesson.name}` }));
    await page.keyboard.press('Enter');

    for (const [i, slide] of lesson.slides.entries()) {
      if (i > 0) await page.keyboard.press('PageDown');
      const text = slide.text.map((part) => (typeof part === 'string' ? part : figureText(part, findings)));
      await see(bar.locator('.lesson-text')).toHaveText(text.join(''));
      await seeView(page, lesson.runs.get(slide.show), findings.get(slide.show), slide);
      await see(bar.locator('[data-claims]')).toHaveText('Simulated · ✓ Claims hold');
      await see(bar.getByRole('button', { name: 'Restore' })).toHaveCount(0);
      await see(page.locator('html[data-results-hidden]')).toHaveCount(slide.phase === 'predict' ? 1 : 0);
      const answers = answersTo(slide.choices, findings);
      const right = slide.choices.filter((_, j) => answers[j] === 'true').map((choice) => `✓ ${choice.text}`);
      expect(right).toHaveLength(slide.phase === 'explain' ? 0 : 1);
      await see(bar.locator('[data-mark=right]')).toHaveText(slide.phase === 'run' ? right : []);

      for (const size of i % 2 ? PROJECTORS.toReversed() : PROJECTORS) {
        await page.setViewportSize(size);
        await expectPage
          .poll(() => page.evaluate(overflowing), {
            message: `${lesson.id} ${i + 1} at ${size.width}`,
            timeout: 20_000,
          })
          .toEqual([]);
      }
    }
    await tabTo(page, bar.getByRole('button', { name: 'Finish' }));
    await page.keyboard.press('Enter');
    await see(bar).toHaveCount(0);
  }
  await see(page.locator('.error')).toHaveCount(0);
  expect(complaints).toEqual([]);
});
