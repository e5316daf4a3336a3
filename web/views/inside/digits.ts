// Bytes as they are written in figures and beside them.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '../../../sim/base/bytes.ts';

/** Writes a toy number in decimal, and any other number as its first hexadecimal digits. */
export const brief = (bytes: Bytes, digits = 4): string =>
  bytes.length === 1 ? String(bytes[0]) : bytesToHex(bytes.subarray(0, digits / 2));

export const printable = (byte: number): string | undefined =>
  byte > 32 && byte < 127 ? String.fromCharCode(byte) : undefined;

export const hexByte = (byte: number): string => byte.toString(16).padStart(2, '0');
