// Undoes what capturing did to a stream: repeated frames and batched timestamps.
import { sameBytes } from '../../base/bytes.ts';

export interface TimedMessage {
  atNs: number;
  pdu: Uint8Array;
  /** The sequence number that PRP or HSR gave the frame, which its copy shares. */
  redundancySequence?: number;
}

/**
 * Copies from several interfaces come well within this. Unless PRP or HSR pairs them, equal messages further
 * apart are the publisher's own: steady SV repeats whenever smpCnt wraps, at most once a cycle (16.7 ms).
 */
export const REPEAT_WINDOW_NS = 10e6;

/** How long a node of PRP or HSR remembers a frame: EntryForgetTime in IEC 62439-3. */
export const REDUNDANCY_WINDOW_NS = 400e6;

/** No host holds frames this long, so a longer gap is a pause in the stream, which is kept. */
const PAUSE_NS = 250e6;

/** FNV-1a, cut to 30 bits so that it stays a small integer. */
export function hashOf(bytes: Uint8Array): number {
  let value = 0x811c9dc5;
  for (const byte of bytes) value = Math.imul(value ^ byte, 0x01000193);
  return value >>> 2;
}

/** Keeps the earliest copy of each message. They must be in time order. */
export function withoutRepeats(messages: readonly TimedMessage[]): TimedMessage[] {
  const byContent = new Map<number, TimedMessage>();
  const bySequence = new Map<number, TimedMessage>();
  return messages.filter((message) => {
    const { atNs, pdu, redundancySequence } = message;
    const repeats = (earlier: TimedMessage | undefined, withinNs: number) =>
      earlier !== undefined && atNs - earlier.atNs <= withinNs && sameBytes(earlier.pdu, pdu);
    const key = hashOf(pdu);
    if (repeats(byContent.get(key), REPEAT_WINDOW_NS)) return false;
    if (redundancySequence !== undefined) {
      // The messages of one frame share its number, so the content is part of the key.
      if (repeats(bySequence.get(key ^ redundancySequence), REDUNDANCY_WINDOW_NS)) return false;
      bySequence.set(key ^ redundancySequence, message);
    }
    byContent.set(key, message);
    return true;
  });
}

/** A run is batched when over a tenth of its gaps are under a quarter of the mean, as no sampler's are. */
function spaceRun(run: readonly TimedMessage[]): number | undefined {
  const firstNs = run[0]!.atNs;
  const gaps = run.length - 1;
  const meanNs = (run[gaps]!.atNs - firstNs) / gaps;
  let short = 0;
  for (let i = 1; i <= gaps; i++) if (run[i]!.atNs - run[i - 1]!.atNs < meanNs / 4) short++;
  if (short * 10 <= gaps) return undefined;
  run.forEach((message, i) => (message.atNs = firstNs + Math.round(i * meanNs)));
  return 1e9 / meanNs;
}

/** Spaces batched samples evenly, in place, between pauses. If any moved, returns their rate per second. */
export function spaceEvenly(messages: readonly TimedMessage[]): number | undefined {
  let perS: number | undefined;
  for (let start = 0, end = 1; end <= messages.length; end++) {
    if (end < messages.length && messages[end]!.atNs - messages[end - 1]!.atNs <= PAUSE_NS) continue;
    const runPerS = spaceRun(messages.slice(start, end));
    perS ??= runPerS;
    start = end;
  }
  return perS;
}
