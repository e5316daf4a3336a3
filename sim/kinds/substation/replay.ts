// What captures and tables of messages have in common: their messages go out at the times that they give, and a run
// may replay only a part of them.
import { bisectLeft, bisector } from 'd3-array';
import { KeyError } from '../../base/input-error.ts';
import { clamp } from '../../base/math.ts';
import { memoize } from '../../base/memoize.ts';
import { number, plural } from '../../base/wording.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { LONGEST_RUN_S, trafficEnd } from '../../run/common-params.ts';
import type { Substation } from './params.ts';

type Timed = { atNs: Ns }[];
type Recorded = { kind?: string; messages: Timed }[];

/** The parameters that have no effect on a recording, and those that have none until it is tripped. */
export const RECORDED_KEYS = ['bays', 'goose', 'faultsPerS', 'mergingUnits', 'samplesPerS', 'asdusPerFrame'];
export const FAULT_KEYS = ['faultMs', 'burstMs', 'heartbeatMs'];

/** Within these limits, a step of the message rate holds two messages on average. */
const RATE_STEPS = { fewest: 10, most: 200 };

/** The part of a recording that a run replays, warm-up included. It starts at a whole millisecond. */
export interface ReplayedPart {
  of: 'capture' | 'table';
  startMs: number;
  /** Where a run of this length would start in order to count the most messages. */
  busiestStartMs: number;
  /** The whole recording's length, and its messages per second in equal steps over that length. */
  spanMs: number;
  rates: number[];
  /** How many messages the part holds, and the whole recording. */
  messages: number;
  allMessages: number;
}

const wholeMs = (time: Ns) => Math.floor(time / 1e6);

const spanMsOf = (streams: Recorded) =>
  wholeMs(streams.reduce((last, { messages }) => Math.max(last, messages.at(-1)!.atNs), 0)) + 1;

/** The duration that holds every message, as far as a run can. */
export const spanOf = (streams: Recorded): number => Math.min(LONGEST_RUN_S, spanMsOf(streams) / 1000);

/** The times of all the streams' messages, in order. */
const timesOf = memoize((streams: Recorded) =>
  Float64Array.from(streams.flatMap(({ messages }) => messages.map(({ atNs }) => atNs))).sort(),
);

const countBetween = (times: Float64Array, from: Ns, until: Ns) =>
  bisectLeft(times, until) - bisectLeft(times, from);

/** The start at which the counted time, after the warm-up, holds the most messages. Ties go to the earliest start. */
function busiestStartMs({ warmupS, durationS }: Substation, streams: Recorded): number {
  const times = timesOf(streams);
  const [warmupNs, durationNs] = [fromS(warmupS), fromS(durationS)];
  const countedFrom = (startMs: number) => fromMs(startMs) + warmupNs;
  const countAt = (startMs: number) =>
    countBetween(times, countedFrom(startMs), countedFrom(startMs) + durationNs);
  const latestMs = Math.max(0, Math.ceil(spanMsOf(streams) - (warmupNs + durationNs) / 1e6));

  // Steady samples differ by one message from stretch to stretch, and may fill only part of the first millisecond.
  // Neither is a reason to leave the beginning.
  const steady = streams.filter(({ kind }) => kind === 'sv').length;
  let best = { startMs: 0, count: steady > 0 ? Math.max(countAt(0), countAt(1)) + steady : countAt(0) };
  let tried = 0;
  for (const time of times) {
    const startMs = clamp(wholeMs(time - warmupNs), 0, latestMs);
    if (startMs === tried) continue;
    tried = startMs;
    const count = countAt(startMs);
    if (count > best.count) best = { startMs, count };
  }
  if (best.startMs === 0) return 0;

  // An earlier start may hold the same messages. A round one near the middle leaves some quiet time on both sides.
  const last = times[bisectLeft(times, countedFrom(best.startMs) + durationNs) - 1]!;
  const earliestMs = Math.max(0, wholeMs(last - warmupNs - durationNs) + 1);
  const middleMs = (earliestMs + best.startMs) / 2;
  return [1000, 100, 10, 1]
    .map((stepMs) => stepMs * Math.round(middleMs / stepMs))
    .find((startMs) => Math.abs(startMs - middleMs) <= (best.startMs - earliestMs) / 4 + 0.5)!;
}

export function replayedPart(scenario: Substation, streams: Recorded, of: ReplayedPart['of']): ReplayedPart {
  const { captureStartS, fileDefaults } = scenario;
  const times = timesOf(streams);
  const spanMs = spanMsOf(streams);
  const busiestMs = busiestStartMs(scenario, streams);
  const usualMs = fileDefaults === false ? 0 : busiestMs;
  const startMs = captureStartS === undefined ? usualMs : Math.round(1000 * captureStartS);
  const steps = clamp(times.length >> 1, RATE_STEPS.fewest, RATE_STEPS.most);
  const stepStart = (step: number) => (fromMs(spanMs) * step) / steps;
  return {
    of,
    startMs,
    busiestStartMs: busiestMs,
    spanMs,
    rates: Array.from(
      { length: steps },
      (_, step) => (1e9 * countBetween(times, stepStart(step), stepStart(step + 1))) / stepStart(1),
    ),
    messages: countBetween(times, fromMs(startMs), fromMs(startMs) + trafficEnd(scenario)),
    allMessages: times.length,
  };
}

export function checkStart({ of, startMs, spanMs }: ReplayedPart): void {
  if (startMs < spanMs) return;
  throw new KeyError(
    ['captureStartS'],
    `${startMs / 1000} s is after the ${of}’s last message, at ${(spanMs - 1) / 1000} s`,
  );
}

export const byTime = bisector(({ atNs }: { atNs: Ns }) => atNs);

/** Where one stream's messages lie in the replayed part. */
export function excerptOf(scenario: Substation, messages: Timed, { startMs }: ReplayedPart) {
  const startNs = fromMs(startMs);
  const first = byTime.left(messages, startNs);
  return {
    /**
     * The index of the first message. A stream that has ended gives its last message, which configures its subscribers.
     */
    first: Math.min(first, messages.length - 1),
    /** When the first is sent, in the run's time. */
    firstAt: (messages[first]?.atNs ?? Infinity) - startNs,
    count: byTime.left(messages, startNs + trafficEnd(scenario)) - first,
  };
}

export function partNotes(scenario: Substation, part: ReplayedPart): string[] {
  const { of, startMs, messages, allMessages } = part;
  if (messages === allMessages) return [];
  const endMs = Math.min(part.spanMs, startMs + Math.round(trafficEnd(scenario) / 1e6));
  const which = startMs === part.busiestStartMs ? `the ${of}’s busiest stretch` : `a part of the ${of}`;
  return [
    `The run replays ${which}, from ${startMs / 1000} s to ${endMs / 1000} s, with ${number(messages)} of its ${plural(allMessages, 'message')}; captureStartS and durationS change that.`,
  ];
}
