// What the reader of each library's benchmark output returns.
import type { FileNote } from '../file-notes.ts';

export interface Line {
  /** Counted from 1. */
  line: number;
  text: string;
}

/** One figure of the output, whether or not Sigscope has an operation for it. */
export interface Timing {
  line: number;
  /** The library, with its version if the output gives one. */
  library: string;
  /** The algorithm with its size or curve, as the library names it. */
  name: string;
  /** `block` is the processing of 64 bytes, or of one of GMAC's blocks. Key generation and the like are `other`. */
  step: 'sign' | 'verify' | 'block' | 'other';
  /** NaN, zero or infinity if the line holds no measurement. */
  us: number;
  /** These are reported only if the figure is used. */
  notes?: FileNote[];
  /** Why the figure is ambiguous. The file is refused if it would be used. */
  fault?: string;
}

export const BLOCK_BYTES = 64;

export const usAt = (perSecond: number): number => 1e6 / perSecond;

/** RSA's private operation signs, and its public one verifies. */
export function stepOf(word: string): Timing['step'] {
  if (/^(signs?|private)$/i.test(word)) return 'sign';
  return /^(verify|public)$/i.test(word) ? 'verify' : 'other';
}
