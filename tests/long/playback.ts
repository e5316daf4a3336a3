// Plays a run on the page, as fast as it can be drawn, and weighs the page and its workers between stretches.
import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/browser.ts';
import { addressOfRun, digestOf } from '../journeys/lab.ts';

/** The longest frame that the player honours. */
const FRAME_MS = 100;

/** Runs in the page. Frames then come only from `nextFrame`, and few of them need to be painted. */
function installClock() {
  const due = [];
  let nowMs = 0;
  window.loops = 0;
  window.requestAnimationFrame = (draw) => due.push(draw);
  window.nextFrame = (frameMs) => {
    nowMs += frameMs;
    for (const draw of due.splice(0)) draw(nowMs);
  };
}

/** Runs in the page. A frame that waits for the worker does not count. */
async function playAndWeigh([frames, frameMs]) {
  const playhead = () => parseFloat(document.querySelector('[role=timer]').textContent);
  for (let played = 0; played < frames;) {
    const before = playhead();
    window.nextFrame(frameMs);
    window.loops += Number(playhead() < before);
    if (playhead() === before || ++played % 10 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  const { bytes } = await performance.measureUserAgentSpecificMemory();
  return { kilobytes: Math.round(bytes / 1000), loops: window.loops, entries: history.length };
}

/** One weighing, after a collection, for each stretch of playback at real time. `url` must be cross-origin isolated. */
export async function weighPlayback(url, scenario, stretchesS) {
  const browser = await chromium.launch(launchOptions('--enable-blink-features=ForceEagerMeasureMemory'));
  try {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(300_000);
    await page.addInitScript(installClock);
    await page.goto(url + addressOfRun({ scenario: { ...scenario, crypto: 'modelled' } }));
    await digestOf(page);
    await page.getByRole('combobox', { name: 'Speed', exact: true }).selectOption('Real time');
    const devtools = await page.context().newCDPSession(page);
    const weighings = [];
    for (const seconds of stretchesS) {
      const weighing = await page.evaluate(playAndWeigh, [(1000 * seconds) / FRAME_MS, FRAME_MS]);
      const { nodes, jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
      weighings.push({ ...weighing, nodes, listeners });
    }
    return weighings;
  } finally {
    await browser.close();
  }
}
