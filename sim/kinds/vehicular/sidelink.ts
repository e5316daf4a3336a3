// LTE-V2X as the vehicles' radio: its parameters, and what results say about it.
import { group } from 'd3-array';
import type { z } from 'zod';
import { ratioOrNull } from '../../base/math.ts';
import { choice, count, quantity } from '../../base/parameter.ts';
import { listed, number, percent } from '../../base/wording.ts';
import type { RadioModel } from '../../net/link.ts';
import { MCS_CHOICES } from '../../net/lte-v2x/transport-blocks.ts';
import { LINK_MODELS } from '../../net/models.ts';
import type { LaneTable } from '../../run/kind.ts';
import { metric, type LaneMetric } from '../../run/metrics.ts';
import type { LaneResult } from '../../run/result.ts';

export const LTE_V2X = 'lte-v2x';
const onlyWith = { key: 'standard', values: [LTE_V2X] };

export const sidelinkParams = {
  subchannels: count({
    title: 'Subchannels',
    onlyWith,
    min: 1,
    max: 10,
    default: 10,
    description:
      'LTE-V2X: up to five share 10 MHz. Each further one adds 2 MHz, up to the 20 MHz of SAE J3161/1.',
  }),
  powerDbm: quantity({
    title: 'Power',
    unit: 'dBm',
    onlyWith,
    min: 0,
    max: 33,
    default: 20,
    description: 'LTE-V2X: the transmit power, which with the path loss decides how far a message gets.',
  }),
  mcs: choice(MCS_CHOICES, {
    title: 'Highest MCS',
    onlyWith,
    default: 11,
    description:
      'LTE-V2X: the densest modulation and coding that may be used. 5 to 9 are QPSK, and 11 and 17 are 16-QAM.',
  }),
  selectionWindowMs: count({
    title: 'Selection window',
    unit: 'ms',
    onlyWith,
    min: 20,
    max: 100,
    default: 50,
    description:
      'LTE-V2X: the radio sends within this long (T2). It must leave time within the deadline to sign and verify.',
  }),
  keepProbability: quantity({
    title: 'Keep a reservation',
    onlyWith,
    min: 0,
    max: 0.8,
    default: 0.8,
    description: 'LTE-V2X: the chance that a vehicle keeps its reservation when its counter runs out.',
  }),
  linkHeaderBytes: count({
    title: 'Link headers',
    unit: 'bytes',
    onlyWith,
    min: 0,
    max: 64,
    default: 16,
    description: 'LTE-V2X: what MAC, RLC and PDCP add to each transport block. The default is an estimate.',
  }),
};

type SidelinkParams = z.output<z.ZodObject<typeof sidelinkParams>> & { rangeM: number; beaconsPerS: number };

/** The intervals at which a reservation may repeat. */
const PERIODS_MS = [20, 50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000];

/** Reservations repeat as the safety messages do, or else at the next shorter period. */
function timingOf(scenario: SidelinkParams) {
  const intervalMs = 1000 / (scenario.beaconsPerS || 10);
  const periodMs = PERIODS_MS.findLast((ms) => ms <= intervalMs) ?? PERIODS_MS[0]!;
  return { periodMs, selectionWindowMs: Math.min(periodMs, scenario.selectionWindowMs) };
}

export const sidelinkOf = (scenario: SidelinkParams): RadioModel =>
  LINK_MODELS[LTE_V2X]({ ...scenario, ...timingOf(scenario) });

/**
 * The standard error of the mean wait for a subframe. A wait is uniform over the window, and lasts as long as its
 * reservation: ten periods or a second, and again each time that it is kept.
 */
export function waitErrorUs(scenario: SidelinkParams & { durationS: number }, senders: number): number {
  const { periodMs, selectionWindowMs } = timingOf(scenario);
  const lifeS = Math.max(1, periodMs / 100) / (1 - scenario.keepProbability);
  const draws = senders * (1 + scenario.durationS / (2 * lifeS));
  return (1000 * selectionWindowMs) / Math.sqrt(12 * draws);
}

export interface SidelinkResult {
  /** Only on LTE-V2X. `roomBytes` is the longest message that is not segmented. */
  sidelink?: { subchannelsPerMessage: number | null; segmentedRatio: number | null; roomBytes: number };
}

/** Sums over the counted messages that left their senders. */
export const newSidelinkCounts = () => ({ messages: 0, segmented: 0, subchannels: 0 });
export type SidelinkCounts = ReturnType<typeof newSidelinkCounts>;

export function sidelinkResult(
  { messages, segmented, subchannels }: SidelinkCounts,
  { grid }: RadioModel,
): SidelinkResult {
  if (!grid) return {};
  const subchannelsPerMessage = ratioOrNull(subchannels, messages);
  return {
    sidelink: {
      subchannelsPerMessage,
      segmentedRatio: ratioOrNull(segmented, messages),
      roomBytes: grid.roomBytes,
    },
  };
}

export const SIDELINK_METRICS: LaneMetric<SidelinkResult>[] = [
  {
    ...metric('sidelink.subchannelsPerMessage', 'Subchannels per message', '', 'lower'),
    compute: ({ sidelink }) => sidelink?.subchannelsPerMessage ?? null,
  },
  {
    ...metric('sidelink.segmentedRatio', 'Messages segmented', 'share', 'lower'),
    compute: ({ sidelink }) => sidelink?.segmentedRatio ?? null,
  },
];

export const sidelinkTables = (lanes: SidelinkResult[]): LaneTable<SidelinkResult>[] =>
  lanes.some(({ sidelink }) => sidelink)
    ? [
        {
          caption: 'On LTE-V2X',
          columns: {
            'subchannels per message': 'sidelink.subchannelsPerMessage',
            segmented: 'sidelink.segmentedRatio',
          },
        },
      ]
    : [];

/** Names the lanes whose messages fit no transport block. */
export function segmentationRemarks(lanes: (LaneResult & SidelinkResult)[]): string[] {
  const segmenting = lanes.filter(({ sidelink }) => sidelink?.segmentedRatio);
  if (segmenting.length === 0) return [];
  const shares = [...group(segmenting, ({ sidelink }) => percent(sidelink!.segmentedRatio!, 1))].map(
    ([share, same]) => `${share} of messages under ${listed(same.map(({ label }) => label))}`,
  );
  const roomBytes = number(segmenting[0]!.sidelink!.roomBytes);
  return [
    `A transport block holds at most ${roomBytes} bytes, so ${listed(shares)} are segmented, and are lost if any segment is.`,
  ];
}
