// The results that only vehicles have, with their metrics and tables.
import { isVerified, type Delivery } from '../../engine/delivery.ts';
import {
  newHistogram,
  record,
  summarizeUs,
  type Histogram,
  type LatencySummary,
} from '../../engine/histogram.ts';
import { toUs } from '../../engine/time.ts';
import { ratioOrNull, sum } from '../../base/math.ts';
import { valueInUnit } from '../../base/units.ts';
import type { LaneResult } from '../../run/result.ts';
import type { LaneTable } from '../../run/kind.ts';
import { latencyMetrics, metric, type LaneMetric } from '../../run/metrics.ts';
import type { ChannelResult } from '../wireless/channel-monitor.ts';
import { CHANNEL_METRICS } from '../wireless/metrics.ts';
import { BAND_COLUMNS, BANDS, type Band } from './bands.ts';
import type { RoadMessage } from './road.ts';
import { SIDELINK_METRICS, sidelinkTables, type SidelinkResult } from './sidelink.ts';

interface Share {
  expected: number;
  onTime: number;
}

export interface VehicularResult extends ChannelResult, SidelinkResult {
  /** One-hop messages, by how far apart the two vehicles were. */
  byDistance: Band[];
  /** The time between the safety messages that a vehicle verifies from one neighbour. */
  verifiedGapUs?: LatencySummary;
  /** How far the sender drives between creating a message and its being verified. */
  travelledM: { mean: number | null; max: number | null };
  warnings: Share & { latencyUs: LatencySummary; travelledMaxM: number | null };
}

export const newMeasuresState = () => ({
  /** `inRangeNs` is the time that pairs spent in the band, and `updates` the safety messages verified in it. */
  bands: Array.from({ length: BANDS }, () => ({ expected: 0, onTime: 0, inRangeNs: 0, updates: 0 })),
  travelled: { count: 0, sumM: 0, mostM: 0 },
  warnings: { expected: 0, onTime: 0, latency: newHistogram(), mostM: 0 },
});
export type VehicleMeasuresState = ReturnType<typeof newMeasuresState>;

export function measure(
  state: VehicleMeasuresState,
  message: RoadMessage,
  at: number,
  delivery: Delivery,
  rangeM: number,
): void {
  const { travelled, warnings } = state;
  const isWarning = message.purpose === 'warning';
  const band = state.bands[Math.min(BANDS - 1, Math.floor((BANDS * message.distancesM[at]!) / rangeM))]!;
  const share = isWarning ? warnings : band;
  band.inRangeNs += message.intervalNs;
  share.expected++;
  if (delivery.outcome === 'onTime') share.onTime++;
  if (!isVerified(delivery.outcome)) return;
  if (message.purpose === 'beacon') band.updates++;
  const latency = delivery.settledAt - delivery.createdAt;
  const metres = (message.speedMps * latency) / 1e9;
  travelled.count++;
  travelled.sumM += metres;
  travelled.mostM = Math.max(travelled.mostM, metres);
  if (!isWarning) return;
  record(warnings.latency, latency);
  warnings.mostM = Math.max(warnings.mostM, metres);
}

/** Taken as time over count, the mean is right even where gaps are longer than the run. */
const meanGapUs = (bands: VehicleMeasuresState['bands']) =>
  ratioOrNull(toUs(sum(bands.map(({ inRangeNs }) => inRangeNs))), sum(bands.map(({ updates }) => updates)));

export const measuresResult = (
  { bands, travelled, warnings }: VehicleMeasuresState,
  gaps: Histogram,
  rangeM: number,
): Omit<VehicularResult, keyof ChannelResult> => ({
  byDistance: bands.map((band, i) => ({
    fromM: (i * rangeM) / BANDS,
    toM: ((i + 1) * rangeM) / BANDS,
    expected: band.expected,
    onTime: band.onTime,
    verifiedGapUs: meanGapUs([band]),
  })),
  travelledM: {
    mean: ratioOrNull(travelled.sumM, travelled.count),
    max: travelled.count > 0 ? travelled.mostM : null,
  },
  warnings: {
    expected: warnings.expected,
    onTime: warnings.onTime,
    latencyUs: summarizeUs(warnings.latency),
    travelledMaxM: warnings.latency.count > 0 ? warnings.mostM : null,
  },
  verifiedGapUs: { ...summarizeUs(gaps), mean: meanGapUs(bands) },
});

export const metrics: LaneMetric<VehicularResult>[] = [
  ...CHANNEL_METRICS,
  ...SIDELINK_METRICS,
  metric('travelledM.mean', 'Mean distance driven until verified', 'm', 'lower'),
  metric('travelledM.max', 'Longest distance driven until verified', 'm', 'lower'),
  metric('warnings.expected', 'Warnings due'),
  metric('warnings.onTime', 'Warnings on time', '', 'higher'),
  ...latencyMetrics('warnings.latencyUs', 'warning latency'),
  metric('warnings.travelledMaxM', 'Longest distance driven until warned', 'm', 'lower'),
  ...latencyMetrics('verifiedGapUs', 'update gap'),
  ...BAND_COLUMNS,
];

const CERTIFICATE_TABLE: LaneTable = {
  caption: 'Certificates',
  columns: {
    issuer: ({ certificate }) => certificate?.issuer ?? '–',
    form: ({ certificate }) => certificate?.form ?? '–',
    size: ({ certificate }) => valueInUnit(certificate?.bytes ?? null, 'bytes'),
    check: ({ certificate }) => valueInUnit(certificate?.checkUs ?? null, 'µs'),
  },
};

export const tables = (lanes: (LaneResult & VehicularResult)[]): LaneTable<VehicularResult>[] => [
  {
    caption: 'On the road',
    columns: {
      'channel load': 'channelLoad',
      'update gap': 'verifiedGapUs.mean',
      'driven, mean': 'travelledM.mean',
      'driven, most': 'travelledM.max',
      'warnings on time': ({ warnings }) => `${warnings.onTime} of ${warnings.expected}`,
      'slowest warning': 'warnings.latencyUs.max',
    },
  },
  ...(lanes.some(({ certificate }) => certificate) ? [CERTIFICATE_TABLE] : []),
  ...sidelinkTables(lanes),
];
