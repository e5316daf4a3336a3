// The rows of a sweep's results, and their columns in results.csv.
import { z } from 'zod';
import { plainText } from '../../base/plain-text.ts';
import { DISQUALIFICATIONS } from '../../run/eligibility.ts';
import type { Axis } from './axis.ts';

export const STATUSES = ['ok', 'refused', 'failed'] as const;

export const shownText = z.string().overwrite(plainText);

/** One scheme at one point, with one seed. */
export const rowSchema = z.object({
  point: z.int().min(0),
  /** By the axes' keys. */
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  scheme: z.string(),
  /** Unique among a study's lanes. */
  label: shownText,
  seed: z.int(),
  /** `refused`: this scheme cannot run at this point. `failed`: none could. */
  status: z.enum(STATUSES),
  cause: shownText,
  securityBits: z.number().nullable(),
  coveredBits: z.union([z.number(), z.literal('all')]).nullable(),
  /** Where its prices come from, such as `published+estimated`. Empty if it does no work. */
  timings: z.string(),
  digest: z.string(),
  /** Why the lane cannot win this run. Null if it may, and if it did not run. */
  cannotWin: z.object({ id: z.enum(DISQUALIFICATIONS), reason: shownText }).nullable(),
  metrics: z.record(shownText, z.number().nullable()),
});
export type SweepRow = z.output<typeof rowSchema>;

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
