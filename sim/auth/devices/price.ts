import type { WorkParams } from '../work.ts';

export const ORIGINS = ['published', 'measured', 'user-supplied', 'estimated'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface Price {
  op: string;
  /** The price holds only where the operation has these parameters. */
  when: WorkParams;
  /** The time for each item. */
  us: number;
  /** The time that is paid once for a batch, however many items it has. */
  fixedUs: number;
  /** The name of the engine that does this work in place of a core. */
  engine?: string;
  origin: Origin;
  source: string;
}

/** The price of each operation on one kind of processor, with its source. */
export interface Profile {
  name: string;
  /** The profile, or the id of a built-in one, that prices the operations which this profile does not. */
  base?: string | Profile;
  /** The source to cite for the base's prices, if they are derived and not simply copied. */
  baseRule?: string;
  /** How many cores share one queue. The default is 1. */
  cores?: number;
  /** An engine does one operation at a time, or starts `perS` a second, or works in batches. */
  engines?: { name: string; perS?: number; batch?: number; maxWaitUs?: number }[];
  prices: Price[];
}

export const DEVICE_CLASSES = [
  'Microcontrollers',
  'Embedded Linux',
  'Laptops',
  'Servers',
  'From the papers',
] as const;

/** A built-in profile. */
export interface Device extends Profile {
  id: string;
  summary: string;
  class: (typeof DEVICE_CLASSES)[number];
  /** The year in which the hardware came out. */
  year: number;
  /** The library that was timed, if the source names it. */
  library?: string;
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
