import type { Bytes } from '../../auth/bytes.ts';
import type { Stream } from '../../auth/protocol.ts';
import type { Edits } from '../adversary/adversary.ts';
import type { Memory, Ruling } from '../adversary/freshness.ts';

/** How a stream's PDUs are read by its subscribers, and changed by an adversary. */
export interface Payloads extends Edits {
  essential: Stream['essential'];
  /** Whether a relay that believes this PDU opens its breaker. */
  trips(pdu: Bytes): boolean;
  /** A subscriber's freshness check. */
  follows(last: Memory | undefined, pdu: Bytes): Ruling;
}

/** The low `width` bits of a whole number, most significant first. `width` is at most 32. */
export const lowBits = (value: number, width: number): number[] =>
  Array.from({ length: width }, (_, i) => (value >> (width - 1 - i)) & 1);

/** Cut or padded with zeros. */
export const fitted = (bits: number[], width: number): number[] =>
  Array.from({ length: width }, (_, i) => bits[i] ?? 0);
