// How smoothly the lessons play on a slow laptop. It prints its figures and judges none.
// Chromium throttles the page's own thread, and not its workers.
import { expect, test } from '@playwright/test';

const SLOWDOWN = 4;
const WATCH_MS = 1500;

/** Runs in the page: steps the lesson, and times the first frame and then every one for a while. */
async function stepAndWatch(watchMs) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  const start = await frame();
  dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown' }));
  await frame();
  const times = [await frame()];
  while (times.at(-1) - start < watchMs) times.push(await frame());
  return { answerMs: times[0] - start, gaps: times.slice(1).map((time, i) => time - times[i]) };
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => Math.round(sorted[Math.floor(share * (sorted.length - 1))]);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

test(`every lesson in Present mode, at ${SLOWDOWN}× CPU throttling`, async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('./#lessons?present');
  const { lessons } = await page.evaluate(() => window.sigscope.list());
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  for (const { id, name } of lessons) {
    await page.getByRole('button', { name: `Start: ${name}` }).click();
    await expect(page.locator('[data-claims]')).toContainText('Claims hold', { timeout: 120_000 });
    const finish = page.getByRole('button', { name: 'Finish' });
    const steps = [];
    while (!(await finish.isVisible())) steps.push(await page.evaluate(stepAndWatch, WATCH_MS));
    console.log(`${id}: from the key to a painted frame, ${spread(steps.map(({ answerMs }) => answerMs))}`);
    console.log(`${id}: frames, ${spread(steps.flatMap(({ gaps }) => gaps))}`);
    await finish.click();
  }
});
