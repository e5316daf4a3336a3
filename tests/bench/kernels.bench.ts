/* global lab */
import { test } from '@playwright/test';
import { servePage } from '../shaders/page-server.ts';

test('compiling the GPU kernels, and the longest that the page stalls meanwhile', async ({ page }) => {
  const server = await servePage();
  await page.goto(server.url);
  const { adapter, compileMs, stallMs } = await page.evaluate(async () => {
    globalThis.lab = await import('/entry.js');
    const since = performance.now();
    let [last, stallMs] = [since, 0];
    const ticker = setInterval(() => {
      stallMs = Math.max(stallMs, performance.now() - last);
      last = performance.now();
    }, 4);
    const { adapter } = await lab.openGpu();
    clearInterval(ticker);
    return { adapter, compileMs: performance.now() - since, stallMs };
  });
  server.close();
  const name = `${adapter.name}${adapter.software ? ', a software GPU' : ''}`;
  console.log(
    `Kernels on ${name}: compiled in ${Math.round(compileMs)} ms; longest stall ${Math.round(stallMs)} ms`,
  );
});
