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

const priceFrom =
  (origin: Origin, source: string) =>
  (op: string, when: WorkParams, us: number): Price => ({ op, when, us, fixedUs: 0, origin, source });

export const lomosPaper = priceFrom(
  'published',
  'Esiner et al., LoMoS, IEEE Transactions on Smart Grid 2022',
);
export const raPaper = priceFrom('published', 'Yavuz, Rapid Authentication, IEEE TIFS 2014');
export const aggregatePaper = priceFrom('published', 'Brogle, Goldberg and Reyzin, Asiacrypt 2012');
export const adHocPaper = priceFrom(
  'published',
  'Digital signatures in multi-hop ad hoc networks (the ad hoc paper)',
);
export const haaPaper = priceFrom(
  'published',
  'Hardware-Accelerated Authentication (the HAA paper), mean over a large batch',
);
export const estimate = (op: string, when: WorkParams, us: number, rule: string) =>
  priceFrom('estimated', rule)(op, when, us);
