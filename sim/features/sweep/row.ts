import type { Disqualification } from '../../run/eligibility.ts';
import type { Axis, AxisValue } from './axis.ts';

export const STATUSES = ['ok', 'refused', 'failed'] as const;

/** One scheme at one point, with one seed. */
export interface SweepRow {
  point: number;
  /** By the axes' keys. */
  settings: Record<string, AxisValue>;
  scheme: string;
  /** Unique among a study's lanes. */
  label: string;
  seed: number;
  /** `refused`: this scheme cannot run at this point. `failed`: none could. */
  status: (typeof STATUSES)[number];
  cause: string;
  securityBits: number | null;
  coveredBits: number | 'all' | null;
  /** Where its prices come from, such as `published+estimated`. Empty if it does no work. */
  timings: string;
  digest: string;
  /** Why the lane cannot win this run. Null if it may, and if it did not run. */
  cannotWin: Disqualification | null;
  metrics: Record<string, number | null>;
}

/** The columns that follow a row's settings. */
export const LANE_COLUMNS = [
  'scheme',
  'label',
  'seed',
  'status',
  'cause',
  'securityBits',
  'coveredBits',
  'timings',
  'digest',
] as const;

/** The id and the reason of `cannotWin`. They lie between the lane's columns and the metrics. Older tables lack them. */
export const CANNOT_WIN_COLUMNS = ['cannotWin', 'cannotWinReason'] as const;

/** The rows may be in any order, and points may be missing. */
export interface Results {
  axes: Axis[];
  rows: SweepRow[];
}
