// What an authenticator opens with:  u48 milliseconds since 1970 ‖ u8 form
// The form is 1 for short and 0 for long. A stream that has no short form leaves that byte out.
import { joined, readUint, uintBytes, type Bytes } from '../../../base/bytes.ts';
import type { Anatomy } from '../../scheme.ts';
import type { Fields } from './fields.ts';
import { TIME_BYTES } from './time.ts';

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
