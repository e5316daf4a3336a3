import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '../../sim/auth/bytes.ts';

export interface Step {
  /** As a link names it. */
  id: string;
  /** Its label in the row of steps. */
  name: string;
  stage: 'Ahead of time' | 'Signing' | 'On the wire' | 'Verifying';
  title: string;
  text: string;
  /** Lines of TeX. */
  equations?: string[];
  /** Whether each equation holds, as far as the verifier got. */
  holds?: boolean[];
  values?: [name: string, value: Bytes | string][];
}

/** In the verifier's order: each condition in TeX, and the names under which it fails. */
export type Checks = [equation: string, ...failures: string[]][];

export const tex = String.raw;

/** A toy number in decimal, and any other by its first hexadecimal digits. */
export const brief = (bytes: Bytes, digits = 4): string =>
  bytes.length === 1 ? String(bytes[0]) : bytesToHex(bytes.subarray(0, digits / 2));

export const printable = (byte: number): string | undefined =>
  byte > 32 && byte < 127 ? String.fromCharCode(byte) : undefined;

export const hexByte = (byte: number): string => byte.toString(16).padStart(2, '0');
