// How soon Explore fills a map, and how much it holds. It prints its figures and judges none.
import { expect, test } from '@playwright/test';
import { pack } from '../../web/platform/links/pack.ts';

test('a 13 × 13 map of substation, from the click on Explore', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByText('confirmed with real cryptography')).toBeVisible({ timeout: 100_000 });
  const { times, workers } = await page.evaluate(async () => {
    const began = performance.now();
    document.querySelector('nav a[href="#explore"]').click();
    const times = [];
    // The cells that are drawn as run, which may lag behind the progress bar.
    const cells = () =>
      [...document.querySelectorAll('[data-region]')].reduce(
        (total, { dataset }) => total + Number(dataset.cells),
        0,
      );
    for (const count of [1, 9, 25, 169]) {
      while (cells() < count) await new Promise((resolve) => setTimeout(resolve, 25));
      times.push(((performance.now() - began) / 1000).toFixed(1));
    }
    return { times, workers: navigator.hardwareConcurrency };
  });
  const [first, coarse, finer, all] = times;
  console.log(
    `Map on ${workers} cores: first cell ${first} s, 3 × 3 ${coarse} s, 5 × 5 ${finer} s, all 169 ${all} s`,
  );
});

test('the page’s memory at 100 points and at 10,000', async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  for (const steps of [10, 100]) {
    const study = {
      scenario: { kind: 'substation', durationS: 0.02, drainS: 0.01, bays: 2, faultsPerS: 100 },
      axes: [
        { key: 'linkMbps', range: { from: 10, to: 10_000, steps, scale: 'log' } },
        { key: 'deviceSpeed', range: { from: 0.3, to: 100, steps, scale: 'log' } },
      ],
      seeds: 1,
    };
    await page.goto(`./#explore/custom?study=${pack({ scenario: study })}`);
    await expect(page.locator(`[data-finished][data-done="${steps * steps}"]`)).toBeVisible({
      timeout: 550_000,
    });
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    console.log(
      `${steps * steps} points of five schemes: ${(usedSize / 2 ** 20).toFixed(0)} MB on the page’s heap`,
    );
  }
});
