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

/** Opens the Lab, waits for its first chart, and closes it after `act`. */
async function inLab<T>(
  run: string | undefined,
  signal: AbortSignal,
  act: (lab: Document, firstChartUs: number) => Promise<T>,
): Promise<T> {
  const frame = Object.assign(document.createElement('iframe'), {
    className: 'bench-frame',
    title: 'The Lab, being timed',
    inert: true,
    // With this detail the copy installs no service worker.
    src: `${location.pathname}?timed${addressOf('lab', 'idle', { run })}`,
  });
  try {
    const firstChartUs = await timed(() => {
      document.body.append(frame);
      return painted(
        'a chart',
        () => frame.contentDocument?.querySelector('.chart :is([data-line], [data-bar])'),
        signal,
      );
    });
    return await act(frame.contentDocument!, firstChartUs);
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
async function frameTimes(lab: Document, forMs: number): Promise<number[]> {
  [...lab.querySelectorAll('button')].find((one) => (one.ariaLabel ?? one.textContent) === 'Play')?.click();
  const clock = () => lab.querySelector('[role="timer"]')?.textContent;
  const before = clock();
  const times = [await nextFrame()];
  const ranMs = () => times.at(-1)! - times[0]!;
  while (ranMs() < forMs || clock() === before) {
    if (ranMs() > GIVE_UP_MS) throw new Error('The page’s animation never moved');
    times.push(await nextFrame());
  }
  return times.slice(1).map((time, i) => 1000 * (time - times[i]!));
}

export async function timePage(quick: boolean, signal: AbortSignal): Promise<Timing[]> {
  const [rounds, watchMs] = quick ? [2, 1000] : [7, 4000];
  const [loads, moves]: [number[], number[]] = [[], []];
  while (loads.length < rounds - 1)
    loads.push(await inLab(undefined, signal, (_, us) => Promise.resolve(us)));
  const substation = await inLab(undefined, signal, async (lab, us) => {
    loads.push(us);
    while (moves.length < rounds) moves.push(await moveSlider(lab, moves.length, signal));
    return frameTimes(lab, watchMs);
  });
  const scenario = { ...presetById('highway').scenario, vehicles: 500, warmupS: 0 };
  const highway = await inLab(pack({ preset: 'highway', scenario }), signal, (lab) =>
    frameTimes(lab, watchMs),
  );
  const timing = (id: string, samplesUs: number[]) => timingOf({ id, impl: 'sigscope', batch: 1 }, samplesUs);
  const frames = (id: string, samplesUs: number[]) => ({
    ...timing(id, samplesUs),
    p95Us: quantile(samplesUs, 0.95),
  });
  return [
    timing('page.firstChart', loads),
    timing('page.slider', moves),
    frames('substation.frame', substation),
    frames('highway500.frame', highway),
  ];
}
