import type { Bytes } from '../../auth/bytes.ts';
import type { Stream } from '../../auth/protocol.ts';
import type { Intervention } from './params.ts';

/** How a stream's PDUs are read by its subscribers, and changed by an adversary. */
export interface Payloads {
  essential: Stream['essential'];
  /** Whether a relay that believes this PDU opens its breaker. */
  trips(pdu: Bytes): boolean;
  /** The PDU that would follow this one if there were a fault. */
  forge(pdu: Bytes): Bytes;
  /** With one bit of a field flipped. */
  tamper(pdu: Bytes, field: NonNullable<Intervention['field']>): Bytes;
}

/** The low `width` bits of a whole number, most significant first. `width` is at most 32. */
export const lowBits = (value: number, width: number): number[] =>
  Array.from({ length: width }, (_, i) => (value >> (width - 1 - i)) & 1);

/** Cut or padded with zeros. */
export const fitted = (bits: number[], width: number): number[] =>
  Array.from({ length: width }, (_, i) => bits[i] ?? 0);
