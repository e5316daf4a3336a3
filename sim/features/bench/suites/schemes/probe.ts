import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes, type Bytes } from '../../../../base/bytes.ts';
import type { Work, WorkParams } from '../../../../auth/work.ts';

/** A probe times one primitive. Its `run` performs `count` of them, and also the work in `besides`. */
export interface Probe<Output = unknown> {
  count: number;
  besides: Work[];
  run: () => Output;
  isRight: (output: Output) => boolean;
  /** A baseline that does everything but those `count`. It is used where that work is hard to list. */
  without?: () => Output;
}

export type Probes = Record<string, (when: WorkParams) => Probe>;

export const probe = <Output>(one: Probe<Output>): Probe => one as Probe;

/** Returns pseudorandom bytes that are the same in every run. */
export const filler = (length: number, salt = 0): Bytes =>
  concatBytes(
    ...Array.from({ length: Math.ceil(length / 32) }, (_, i) => sha256(uintBytes(salt * 2 ** 16 + i, 6))),
  ).slice(0, length);
