// Times operations with a clock that the caller supplies.
import { quantileSorted } from 'd3-array';
import type { Timing } from './result.ts';

export type { Timing };

/** The fields of a timing that are known before it is measured. */
export type TimingLabel = Omit<Timing, 'medianUs' | 'bestUs' | 'spreadUs' | 'samples'>;

/** One implementation of `batch` operations. Only `run` is timed. It returns a function that checks its output. */
export interface Case extends TimingLabel {
  run: () => Promise<() => boolean>;
}

/** A case that does `batch` operations in one go, and checks its output after the clock has stopped. */
export function checked<Output>(
  about: TimingLabel,
  run: () => Output | Promise<Output>,
  isRight: (output: Output) => boolean,
): Case {
  return {
    ...about,
    async run() {
      const output = await run();
      return () => isRight(output);
    },
  };
}

/** Calls are repeated up to this long, since a browser's clock may step by as much as 1 ms. */
const SAFE_SLICE_MS = 5;

/** Returns a hundred clock steps, within 1 to 5 ms. A shorter slice is less likely to be interrupted. */
export function shortSliceMs(nowMs: () => number): number {
  let stepMs = Infinity;
  for (let steps = 0, last = nowMs(); steps < 10;) {
    const now = nowMs();
    if (now === last) continue;
    stepMs = Math.min(stepMs, now - last);
    last = now;
    steps++;
  }
  return Math.min(SAFE_SLICE_MS, Math.max(1, 100 * stepMs));
}

/** Returns the microseconds per operation. Throws if an output is wrong. */
export async function sample(
  { id, impl, batch, run }: Case,
  nowMs: () => number,
  sliceMs = SAFE_SLICE_MS,
): Promise<number> {
  const since = nowMs();
  const checks = [];
  let elapsedMs;
  do checks.push(await run());
  while ((elapsedMs = nowMs() - since) < sliceMs);
  if (!checks.every((isRight) => isRight())) throw new Error(`${id} by ${impl} gave a wrong result`);
  return (1000 * elapsedMs) / (checks.length * batch);
}

export function timingOf(about: TimingLabel & Partial<Case>, samplesUs: number[]): Timing {
  const sorted = samplesUs.toSorted((a, b) => a - b);
  const at = (share: number) => quantileSorted(sorted, share)!;
  const figures = { medianUs: at(0.5), bestUs: at(0), spreadUs: at(0.75) - at(0.25), samples: sorted.length };
  const timing = { ...about, ...figures };
  delete timing.run;
  return timing;
}

/** Samples every case once in each round, so that other load on the machine affects them all equally. */
export async function interleave(
  cases: Case[],
  { warmUp, rounds, sliceMs }: { warmUp: number; rounds: number; sliceMs?: number },
  nowMs: () => number,
): Promise<Timing[]> {
  const samples = cases.map((): number[] => []);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [i, one] of cases.entries()) samples[i]!.push(await sample(one, nowMs, sliceMs));
  }
  return cases.map((one, i) => timingOf(one, samples[i]!.slice(warmUp)));
}

/** A call lasts about this long, so that reading the clock and awaiting a promise take a negligible share. */
const CALL_MS = 0.1;

/** Makes cases that repeat a quick `run` within each call. The last output of every slice is checked. */
export const repeater =
  (nowMs: () => number) =>
  <Output>(about: TimingLabel, run: () => Output, isRight: (output: Output) => boolean): Case => {
    let repeats = 1;
    let latest: [Output] | undefined;
    function call() {
      for (let i = 1; i < repeats; i++) run();
      latest = [run()];
    }
    function check() {
      const unchecked = latest;
      latest = undefined;
      return !unchecked || isRight(unchecked[0]);
    }
    function callMs() {
      const since = nowMs();
      call();
      return nowMs() - since;
    }
    // Three calls are timed, because a single one may be slowed by an interruption or by compilation.
    while (repeats < 4096 && [1, 2, 3].some(() => callMs() < CALL_MS)) repeats *= 2;
    return { ...about, batch: about.batch * repeats, run: () => (call(), Promise.resolve(check)) };
  };

export type Repeater = ReturnType<typeof repeater>;
