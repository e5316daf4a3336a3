// A break in a captured stream's counters or clock is taken for its publisher restarting. The publisher then says
// when that was, inside the bytes that it authenticates, and subscribers refuse whatever names an earlier time.
import { clamp } from '../../base/math.ts';
import { memoize } from '../../base/memoize.ts';
import { fromUs, type Ns } from '../../engine/time.ts';
import type { CaptureStream } from '../../formats/capture/capture.ts';
import { decodeSv } from '../../formats/iec61850/sampled-values.ts';
import type { Memory } from '../../run/adversary/freshness.ts';
import { samplingOf } from './captured-sampling.ts';
import { followsGoose } from './goose-payload.ts';
import { isAhead, SAMPLES_PER_CYCLE } from './sv-payload.ts';

/** What a publisher knows when it sends a message. */
interface Restart {
  /** When its counters last began again. GOOSE has no such time before its first break. */
  atNs?: Ns;
  /** The breaks so far. It is no break when smpCnt wraps as usual. */
  breaks: number;
}

/** Captured frames may share a timestamp, and each restart must be later than the last. */
const restarted = (last: Restart, atNs: Ns, isBreak: boolean): Restart => ({
  atNs: Math.max(atNs, (last.atNs ?? 0) + fromUs(1)),
  breaks: last.breaks + Number(isBreak),
});

/** A break is any message that a subscriber would refuse even if it had received all the earlier ones. */
function gooseRestarts({ messages }: CaptureStream): Restart[] {
  let restart: Restart = { breaks: 0 };
  let memory: Memory | undefined;
  return messages.map(({ atNs, pdu }) => {
    let ruling = followsGoose(memory, pdu, atNs);
    if (typeof ruling === 'string') {
      restart = restarted(restart, atNs, true);
      ruling = followsGoose(undefined, pdu, atNs);
    }
    memory = ruling as Memory;
    return restart;
  });
}

/**
 * The count at which smpCnt wraps, which is one more than the highest captured. If smpCnt never falls, it is at least
 * one second of samples.
 */
export const countsOf = memoize((stream: CaptureStream): number => {
  let highest = 0;
  let falls = false;
  for (const { pdu } of stream.messages) {
    for (const { smpCnt } of decodeSv(pdu)) {
      falls ||= smpCnt < highest;
      highest = Math.max(highest, smpCnt);
    }
  }
  const second = clamp(samplingOf(stream).perS, 50 * SAMPLES_PER_CYCLE, 2 ** 16);
  return Math.max(highest + 1, falls ? 0 : second);
});

function svRestarts(stream: CaptureStream): Restart[] {
  const counts = countsOf(stream);
  let restart: Restart = { atNs: 0, breaks: 0 };
  let last: number | undefined;
  return stream.messages.map(({ atNs, pdu }) => {
    const { smpCnt } = decodeSv(pdu)[0]!;
    if (last !== undefined) {
      const isBreak = !isAhead(smpCnt, last, counts);
      if (isBreak || smpCnt < last) restart = restarted(restart, atNs, isBreak);
    }
    last = smpCnt;
    return restart;
  });
}

/** Returns one entry for each message. */
export const restartsOf = memoize((stream: CaptureStream) =>
  stream.kind === 'goose' ? gooseRestarts(stream) : svRestarts(stream),
);
