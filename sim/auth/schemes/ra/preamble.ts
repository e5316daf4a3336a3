// An authenticator starts with the preamble u48 milliseconds since 1970 ‖ u8 form. The form is 1 for short and 0 for
// long. A stream that has no short form leaves that byte out.
import { joined, readUint, uintBytes, type Bytes } from '../../../base/bytes.ts';
import type { Anatomy } from '../../scheme.ts';
import type { Fields } from './fields.ts';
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

export interface Preamble {
  timeMs: number;
  short: boolean;
}

export function preambleOf({ layout, isHashed }: Fields) {
  const formBytes = layout ? 1 : 0;
  return {
    size: TIME_BYTES + formBytes,
    write: ({ timeMs, short }: Preamble): Bytes =>
      joined(uintBytes(timeMs, TIME_BYTES), uintBytes(Number(short), formBytes)),
    read(bytes: Bytes): Preamble | undefined {
      const form = readUint(bytes, TIME_BYTES, formBytes);
      return form > 1 ? undefined : { timeMs: readUint(bytes, 0, TIME_BYTES), short: form === 1 };
    },
    /** Essential bits, and messages that are signed as they are, have neither form. */
    isShort: isHashed ? ({ short }: Preamble) => short : undefined,
  };
}

export const preambleParts = (size: number): Anatomy['parts'] => [
  { name: 'time', bytes: TIME_BYTES, meaning: 'When it was signed, in milliseconds since 1970' },
  ...(size > TIME_BYTES
    ? [{ name: 'form', bytes: 1, meaning: 'Whether it signs a template and a code, or the message’s digest' }]
    : []),
];
