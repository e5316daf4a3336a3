// The groups that DSA and ECDSA run in.
import type { DsaGroup } from '../../../wasm/index.ts';

export type Group = DsaGroup | 'P-256';

interface GroupSizes {
  /** The size of a coordinate, or of DSA's p. */
  fieldBits: number;
  /** The size of r, which is also the size of s. */
  scalarBytes: number;
  /** Half the bits of the group's order, less what an attacker gains from a Koblitz curve's symmetry. */
  securityBits: number;
}

export const GROUPS: Record<Group, GroupSizes> = {
  'P-256': { fieldBits: 256, scalarBytes: 32, securityBits: 128 },
  secp160r1: { fieldBits: 160, scalarBytes: 20, securityBits: 80 },
  sect113r1: { fieldBits: 113, scalarBytes: 15, securityBits: 56 },
  sect131r1: { fieldBits: 131, scalarBytes: 17, securityBits: 65 },
  sect163r2: { fieldBits: 163, scalarBytes: 21, securityBits: 81 },
  sect163k1: { fieldBits: 163, scalarBytes: 21, securityBits: 77 },
  sect193r1: { fieldBits: 193, scalarBytes: 25, securityBits: 96 },
  sect233r1: { fieldBits: 233, scalarBytes: 30, securityBits: 116 },
  'dsa-3072': { fieldBits: 3072, scalarBytes: 32, securityBits: 128 },
};

export const PRIME_CURVES = ['P-256', 'secp160r1'] as const;
export const BINARY_CURVES = [
  'sect113r1',
  'sect131r1',
  'sect163r2',
  'sect163k1',
  'sect193r1',
  'sect233r1',
] as const;

export type Curve = (typeof PRIME_CURVES | typeof BINARY_CURVES)[number];

export const fieldBytes = (group: Group): number => Math.ceil(GROUPS[group].fieldBits / 8);
