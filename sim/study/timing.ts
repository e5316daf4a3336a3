// Times operations by a clock that is handed in.

/** One way to do some operations. Only `run` is timed; it returns the check of what it made. */
export interface Case {
  id: string;
  impl: string;
  /** Operations to a call. */
  batch: number;
  run: () => Promise<() => boolean>;
}

/** Per operation. */
export interface Timing {
  id: string;
  impl: string;
  medianUs: number;
  bestUs: number;
  batch: number;
}

/** Calls are repeated up to this long, since a browser's clock may step by as much as 1 ms. */
const SHORTEST_SAMPLE_MS = 5;

/** Microseconds per operation. Throws if an output is wrong. */
export async function sample({ id, impl, batch, run }: Case, nowMs: () => number): Promise<number> {
  const since = nowMs();
  const checks = [];
  let elapsedMs;
  do checks.push(await run());
  while ((elapsedMs = nowMs() - since) < SHORTEST_SAMPLE_MS);
  if (!checks.every((isRight) => isRight())) throw new Error(`${id} by ${impl} gave a wrong result`);
  return (1000 * elapsedMs) / (checks.length * batch);
}

export function timingOf({ id, impl, batch }: Case, samplesUs: number[]): Timing {
  const sorted = samplesUs.toSorted((a, b) => a - b);
  const medianUs = (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
  return { id, impl, medianUs, bestUs: sorted[0]!, batch };
}

/** Takes the cases in turn, round after round, so that a busy spell falls on all of them alike. */
export async function interleave(
  cases: Case[],
  { warmUp, rounds }: { warmUp: number; rounds: number },
  nowMs: () => number,
): Promise<Timing[]> {
  const samples = cases.map((): number[] => []);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [i, one] of cases.entries()) samples[i]!.push(await sample(one, nowMs));
  }
  return cases.map((one, i) => timingOf(one, samples[i]!.slice(warmUp)));
}
