// How soon the page answers. It prints its figures and judges none, since they depend on the machine.
import { expect, test } from '@playwright/test';

const ROUNDS = 9;
const summary = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return `median ${Math.round(sorted[ROUNDS >> 1])} ms, worst ${Math.round(sorted.at(-1))} ms`;
};

/** Runs in the page: resolves at the first frame drawn after `ready` holds. */
function installProbe() {
  window.painted = (ready) =>
    new Promise((resolve) => {
      const look = () =>
        ready() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  window.firstChart = window.painted(() => document.querySelector('.latency [data-line]'));
}

test('from navigation to the first chart, with a cold cache', async ({ browser, baseURL }) => {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.addInitScript(installProbe);
    await page.goto(baseURL);
    times.push(await page.evaluate(() => window.firstChart));
    await page.close();
  }
  console.log(`First chart: ${summary(times)}`);
});

test('from a moved slider to the redrawn charts', async ({ page }) => {
  await page.addInitScript(installProbe);
  await page.goto('./');
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await expect(page.locator('[data-digest]')).toBeVisible();
    const slider = page.getByRole('slider', { name: 'Link speed' });
    await slider.evaluate((input) => {
      const race = () => document.querySelector('.race svg').ariaLabel;
      const before = race();
      window.answer = new Promise((resolve) => {
        const moved = async ({ timeStamp }) =>
          resolve((await window.painted(() => race() !== before)) - timeStamp);
        input.addEventListener('keydown', moved, { once: true });
      });
    });
    await slider.press('ArrowLeft');
    times.push(await page.evaluate(() => window.answer));
  }
  console.log(`Moved slider: ${summary(times)}`);
});

test('frame times on the highway with 500 vehicles', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('button', { name: 'Vehicles' }).click();
  const vehicles = page.getByRole('textbox', { name: 'Vehicles' });
  await vehicles.fill('500');
  await vehicles.press('Enter');
  await expect(page.locator('.provenance')).toContainText('computing');
  const timer = page.getByRole('timer');
  await page.getByRole('slider', { name: 'Playhead' }).fill('0');
  for (const phase of ['while the run computes', 'afterwards']) {
    const before = parseFloat(await timer.textContent());
    const gaps = await page.evaluate(async () => {
      const times = [];
      while (times.length < 2 || times.at(-1) - times[0] < 5000)
        times.push(await new Promise(requestAnimationFrame));
      return times
        .slice(1)
        .map((time, i) => time - times[i])
        .sort((a, b) => a - b);
    });
    const played = parseFloat(await timer.textContent()) - before;
    const at = (share) => gaps[Math.floor(share * gaps.length)].toFixed(1);
    console.log(
      `500 vehicles, ${phase}: median frame ${at(0.5)} ms, 95th percentile ${at(0.95)} ms; ${played.toFixed(3)} s played in 5 s`,
    );
    await expect(page.locator('[data-digest]')).toBeVisible({ timeout: 300_000 });
  }
});
