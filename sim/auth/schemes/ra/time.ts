import type { Ns } from '../../../engine/time.ts';

/** On the wire a time is its milliseconds since 1970. */
export const TIME_BYTES = 6;
export const TIME_PARTS = 7;
export const LAST_MS = Date.UTC(10000, 0) - 1;

export const clockFrom = (startMs: number) => (now: Ns) => startMs + Math.floor(now / 1e6);

/** Year, month, day, hour, minute, second and millisecond, in UTC. */
export function timeParts(timeMs: number): number[] {
  const time = new Date(timeMs);
  const date = [time.getUTCFullYear(), time.getUTCMonth() + 1, time.getUTCDate()];
  return [...date, time.getUTCHours(), time.getUTCMinutes(), time.getUTCSeconds(), time.getUTCMilliseconds()];
}

export function epochEndMs(timeMs: number, epochParts: number): number {
  const first = [1970, 1, 1, 0, 0, 0];
  const next = timeParts(timeMs).map((part, i) =>
    i < epochParts ? part + Number(i === epochParts - 1) : first[i],
  );
  const [year, month, ...rest] = next.slice(0, first.length) as [number, number, ...number[]];
  return Date.UTC(year, month - 1, ...rest);
}
