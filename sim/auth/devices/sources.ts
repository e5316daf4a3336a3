// Makers of prices, one for each paper and one for estimates.
import type { WorkParams } from '../work.ts';
import type { Origin, Price } from './price.ts';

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
