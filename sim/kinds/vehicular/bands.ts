// The results by the distance between sender and receiver, and their columns in a sweep.
import { range } from 'd3-array';
import { ratioOrNull } from '../../base/math.ts';
import { metric, type LaneMetric, type Metric } from '../../run/metrics.ts';

/** The range is cut into this many bands of equal width. */
export const BANDS = 10;

export interface Band {
  fromM: number;
  toM: number;
  expected: number;
  onTime: number;
  /** The mean time between verified safety messages from one neighbour. */
  verifiedGapUs?: number | null;
}

export interface BandMetric extends Metric {
  /** A title that fits an axis. */
  short: string;
  of(band: Band): number | null;
}

export const BAND_METRICS: BandMetric[] = [
  {
    ...metric('onTimeRatio', 'Verified on time', 'share', 'higher'),
    short: 'On time',
    of: ({ onTime, expected }) => ratioOrNull(onTime, expected),
  },
  {
    ...metric('verifiedGapUs', 'Time between verified messages', 'µs', 'lower'),
    short: 'Mean gap',
    of: ({ verifiedGapUs }) => verifiedGapUs ?? null,
  },
];

export const bandColumn = (band: number, { id }: Pick<Metric, 'id'>): string => `byDistance.${band}.${id}`;
export const REACH_COLUMN = bandColumn(BANDS - 1, { id: 'toM' });

export const BAND_COLUMNS: LaneMetric<{ byDistance: Band[] }>[] = [
  ...BAND_METRICS.flatMap((one) =>
    range(BANDS).map((band) => ({
      ...metric(bandColumn(band, one), `${one.title}, in band ${band}`, one.unit, one.better),
      compute: ({ byDistance }: { byDistance: Band[] }) => one.of(byDistance[band]!),
    })),
  ),
  {
    ...metric(REACH_COLUMN, 'End of the last band', 'm'),
    compute: ({ byDistance }) => byDistance.at(-1)!.toM,
  },
];
