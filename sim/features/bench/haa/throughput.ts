// Measures throughput against batch size.
import { deviceById } from '../../../auth/devices/built-in.ts';
import { meanInFullBatchUs } from '../../../auth/devices/haa-gpus.ts';
import type { HaaStage } from './stages.ts';
import { sample, timingOf, type Case } from '../timing.ts';

export const LARGEST_BATCH = 16_384;
const GROWTH = 4;
/** The size of one workgroup. Every curve is measured at least up to this batch size. */
const FULL_GROUP = 64;
/** A point is sampled for this long, or until it has this many samples. */
const POINT = { ms: 150, samples: 7 };
/** A curve ends when a batch takes `ms`, or takes `flatMs` and has improved on the last by less than `gain`. */
const ENOUGH = { flatMs: 200, gain: 2, ms: 2000 };

export interface ThroughputPoint {
  batch: number;
  perS: number;
}

/** Yields the median throughput at each batch size, from `first` up. */
export async function* climb(caseAt: (batch: number) => Case, nowMs: () => number, first = 1) {
  // The first call also prepares the GPU program, so it is not counted.
  await sample(caseAt(1), nowMs);
  for (let batch = first, before = 0; batch <= LARGEST_BATCH; batch *= GROWTH) {
    const one = caseAt(batch);
    const samples = [];
    const until = nowMs() + POINT.ms;
    do samples.push(await sample(one, nowMs));
    while (samples.length < POINT.samples && nowMs() < until);
    const perS = 1e6 / timingOf(one, samples).medianUs;
    yield { batch, perS } satisfies ThroughputPoint;
    const batchMs = (1000 * batch) / perS;
    const flat = perS < ENOUGH.gain * before;
    if (batch >= FULL_GROUP && batchMs > (flat ? ENOUGH.flatMs : ENOUGH.ms)) return;
    before = perS;
  }
}

export const peak = (points: readonly ThroughputPoint[]): ThroughputPoint =>
  points.reduce((best, point) => (point.perS > best.perS ? point : best));

/** Finds the smallest batch from which the GPU stays ahead. The CPU's curve is flat beyond its last point. */
export function crossover(
  gpu: readonly ThroughputPoint[],
  cpu: readonly ThroughputPoint[],
): ThroughputPoint | undefined {
  const behind = ({ batch, perS }: ThroughputPoint) =>
    perS <= (cpu.findLast((point) => point.batch <= batch)?.perS ?? Infinity);
  return gpu[gpu.findLastIndex(behind) + 1];
}

export const STAGE_OPS: Record<HaaStage, string> = {
  offline: 'ra.token',
  online: 'ra.sign',
  verify: 'ra.verify',
};

/** The HAA paper's GPUs, each at its mean over a large batch. */
export const publishedMarks = (stage: HaaStage) =>
  ['tesla-k40c', 'tegra-k1-gpu'].map(deviceById).map(({ name, prices }) => ({
    name,
    perS: 1e6 / meanInFullBatchUs(prices.find(({ op }) => op === STAGE_OPS[stage])!),
  }));
