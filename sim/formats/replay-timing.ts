// Undoes what capturing did to a stream: repeated frames and batched timestamps.

export interface TimedMessage {
  atNs: number;
  pdu: Uint8Array;
}

/**
 * Copies from several interfaces or a redundant network come well within this. Equal messages further
 * apart are the publisher's own: steady SV repeats whenever smpCnt wraps, at most once a cycle (16.7 ms).
 */
const REPEAT_WINDOW_NS = 10e6;

/** No host holds frames this long, so a longer gap is a pause in the stream, which is kept. */
const PAUSE_NS = 250e6;

/** FNV-1a, cut to 30 bits so that it stays a small integer. */
function hash(bytes: Uint8Array): number {
  let value = 0x811c9dc5;
  for (const byte of bytes) value = Math.imul(value ^ byte, 0x01000193);
  return value >>> 2;
}

function equal(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** Keeps the earliest copy of each message. They must be in time order. */
export function withoutRepeats(messages: readonly TimedMessage[]): TimedMessage[] {
  const latest = new Map<number, TimedMessage>();
  return messages.filter((message) => {
    const key = hash(message.pdu);
    const earlier = latest.get(key);
    if (earlier && message.atNs - earlier.atNs <= REPEAT_WINDOW_NS && equal(earlier.pdu, message.pdu)) {
      return false;
    }
    latest.set(key, message);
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
