import type { WorkParams } from '../work.ts';

export const ORIGINS = ['published', 'measured', 'user-supplied', 'estimated'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface Price {
  op: string;
  /** The price holds only where the operation has these parameters. */
  when: WorkParams;
  /** Per item. */
  us: number;
  /** Once per batch, however many items it has. */
  fixedUs: number;
  origin: Origin;
  source: string;
}

/** What each operation costs on one kind of processor, and who says so. */
export interface Profile {
  name: string;
  /** What prices whatever this one does not: a profile, or a built-in one's id. */
  base?: string | Profile;
  /** The source given for the base's prices, if they are not simply taken from it. */
  baseRule?: string;
  prices: Price[];
}
