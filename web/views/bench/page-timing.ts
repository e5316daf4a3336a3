// Times the page itself, by opening a second copy of it in a frame.
import { quantile } from 'd3-array';
import { presetById } from '../../../sim/scenarios/presets.ts';
import { timingOf, type Timing } from '../../../sim/features/bench/timing.ts';
import { pack } from '../../platform/links/pack.ts';
import './bench.css';
import { addressOf } from '../../platform/router.ts';

const GIVE_UP_MS = 120_000;

const isFinished = (lab: Document) => lab.querySelector('[data-digest]');
const isChart = (lab: Document) => lab.querySelector('.chart :is([data-line], [data-bar])');
const isPartialVerdict = (lab: Document) => lab.querySelector('.verdict p')?.textContent.startsWith('So far');

const nextFrame = () => new Promise<number>(requestAnimationFrame);

/** Resolves once the frame in which `ready` first holds has been drawn. */
async function painted(what: string, ready: () => unknown, signal: AbortSignal): Promise<void> {
  const since = performance.now();
  do {
    await nextFrame();
    signal.throwIfAborted();
    if (performance.now() - since > GIVE_UP_MS) throw new Error(`The page never showed ${what}`);
  } while (!ready());
  await new Promise((resolve) => setTimeout(resolve));
}

async function timed(act: () => Promise<void>): Promise<number> {
  const since = performance.now();
  await act();
  return 1000 * (performance.now() - since);
}

/** Opens the Lab, waits for its document, and closes it after `act`, which is told when the opening began. */
async function inLab<T>(
  run: string | undefined,
  signal: AbortSignal,
  act: (lab: Document, sinceMs: number) => Promise<T>,
): Promise<T> {
  const frame = Object.assign(document.createElement('iframe'), {
    className: 'bench-frame',
    title: 'The Lab, being timed',
    inert: true,
    // With this detail the copy installs no service worker.
    src: `${location.pathname}?timed${addressOf('lab', 'idle', { run })}`,
  });
  try {
    const sinceMs = performance.now();
    document.body.append(frame);
    await painted('anything', () => frame.contentDocument?.querySelector('#root > *'), signal);
    return await act(frame.contentDocument!, sinceMs);
  } finally {
    frame.remove();
  }
}

async function moveSlider(lab: Document, move: number, signal: AbortSignal): Promise<number> {
  await painted('a finished run', () => isFinished(lab), signal);
  const slider = lab.querySelector<HTMLInputElement>('input[type="range"][aria-label="Link speed"]')!;
  const race = () => lab.querySelector('.race svg')?.getAttribute('aria-label');
  const before = race();
  return timed(() => {
    slider.stepDown(move % 2 === 0 ? 1 : -1);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    return painted('a changed chart', () => race() !== before, signal);
  });
}

/** Measures the time between frames while the animation plays. */
async function frameTimes(lab: Document, forMs: number, signal: AbortSignal): Promise<number[]> {
  [...lab.querySelectorAll('button')].find((one) => (one.ariaLabel ?? one.textContent) === 'Play')?.click();
  const clock = () => lab.querySelector('[role="timer"]')?.textContent;
  const before = clock();
  // Nothing moves until the warm-up has been computed.
  await painted('a moving animation', () => clock() !== before, signal);
  const times = [await nextFrame()];
  while (times.at(-1)! - times[0]! < forMs) times.push(await nextFrame());
  return times.slice(1).map((time, i) => 1000 * (time - times[i]!));
}

/** Times those of the page's cases that are among `ids`. */
export async function timePage(quick: boolean, ids: string[], signal: AbortSignal): Promise<Timing[]> {
  const [rounds, watchMs] = quick ? [2, 1000] : [7, 4000];
  const crowded = pack({ preset: 'highway', scenario: { ...presetById('highway').scenario, vehicles: 500 } });
  async function repeat(measure: (round: number) => Promise<number>): Promise<number[]> {
    const samplesUs = [];
    while (samplesUs.length < rounds) samplesUs.push(await measure(samplesUs.length));
    return samplesUs;
  }
  const loads = (run: string | undefined, what: string, isShown: (lab: Document) => unknown) =>
    repeat(() =>
      inLab(run, signal, async (lab, sinceMs) => {
        await painted(what, () => isShown(lab), signal);
        return 1000 * (performance.now() - sinceMs);
      }),
    );
  const frames = (run: string | undefined, isShown: (lab: Document) => unknown) =>
    inLab(run, signal, async (lab) => {
      await painted('a run', () => isShown(lab), signal);
      return frameTimes(lab, watchMs, signal);
    });
  const cases = {
    'page.firstChart': () => loads(undefined, 'a chart', isChart),
    'page.slider': () => inLab(undefined, signal, (lab) => repeat((move) => moveSlider(lab, move, signal))),
    'substation.frame': () => frames(undefined, isFinished),
    'highway500.verdict': () => loads(crowded, 'a partial verdict', isPartialVerdict),
    'highway500.frame': () => frames(crowded, isPartialVerdict),
  };
  const timings = [];
  for (const [id, measure] of Object.entries(cases).filter(([id]) => ids.includes(id))) {
    const samplesUs = await measure();
    const timing = timingOf({ id, impl: 'sigscope', batch: 1 }, samplesUs);
    timings.push(id.endsWith('.frame') ? { ...timing, p95Us: quantile(samplesUs, 0.95) } : timing);
  }
  return timings;
}
