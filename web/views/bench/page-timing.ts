// Times the page itself, by opening a second copy of it in a frame.
import { quantile } from 'd3-array';
import { presetById } from '../../../sim/scenarios/presets.ts';
import { timingOf, type Timing } from '../../../sim/features/bench/timing.ts';
import { pack } from '../../platform/links/pack.ts';
import './bench.css';
import { addressOf } from '../../platform/router.ts';

const GIVE_UP_MS = 120_000;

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
  await painted('a finished run', () => lab.querySelector('[data-digest]'), signal);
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

export async function timePage(quick: boolean, signal: AbortSignal): Promise<Timing[]> {
  const [rounds, watchMs] = quick ? [2, 1000] : [7, 4000];
  const [loads, moves]: [number[], number[]] = [[], []];
  async function firstChart(lab: Document, sinceMs: number): Promise<void> {
    await painted('a chart', () => lab.querySelector('.chart :is([data-line], [data-bar])'), signal);
    loads.push(1000 * (performance.now() - sinceMs));
  }
  while (loads.length < rounds - 1) await inLab(undefined, signal, firstChart);
  const substation = await inLab(undefined, signal, async (lab, sinceMs) => {
    await firstChart(lab, sinceMs);
    while (moves.length < rounds) moves.push(await moveSlider(lab, moves.length, signal));
    return frameTimes(lab, watchMs, signal);
  });
  const scenario = { ...presetById('highway').scenario, vehicles: 500 };
  const verdicts: number[] = [];
  async function firstVerdict(lab: Document, sinceMs: number): Promise<void> {
    const isShown = () => lab.querySelector('.verdict p')?.textContent.startsWith('So far');
    await painted('a partial verdict', isShown, signal);
    verdicts.push(1000 * (performance.now() - sinceMs));
  }
  const crowded = pack({ preset: 'highway', scenario });
  while (verdicts.length < rounds - 1) await inLab(crowded, signal, firstVerdict);
  const highway = await inLab(crowded, signal, async (lab, sinceMs) => {
    await firstVerdict(lab, sinceMs);
    return frameTimes(lab, watchMs, signal);
  });
  const timing = (id: string, samplesUs: number[]) => timingOf({ id, impl: 'sigscope', batch: 1 }, samplesUs);
  const frames = (id: string, samplesUs: number[]) => ({
    ...timing(id, samplesUs),
    p95Us: quantile(samplesUs, 0.95),
  });
  return [
    timing('page.firstChart', loads),
    timing('page.slider', moves),
    timing('highway500.verdict', verdicts),
    frames('substation.frame', substation),
    frames('highway500.frame', highway),
  ];
}
