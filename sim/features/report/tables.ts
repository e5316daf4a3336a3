// The tables of a run's report, which the command prints, the Lab shows and the saved report holds.
import { valueInUnit } from '../../base/units.ts';
import { durationOrDash, listed, number, numberOrDash } from '../../base/wording.ts';
import { OUTCOMES, PHASES } from '../../engine/delivery.ts';
import { kindOf } from '../../kinds/index.ts';
import { attackEffect, attackName } from '../../run/adversary/wording.ts';
import { causeInWords } from '../../run/causes.ts';
import { standingOf } from '../../run/eligibility.ts';
import type { LaneTable } from '../../run/kind.ts';
import { COMMON_METRICS, readMetric } from '../../run/metrics.ts';
import { missesOf } from '../../run/misses.ts';
import type { LaneResult, Result, StreamResult } from '../../run/result.ts';

export interface TextTable {
  caption: string;
  columns: string[];
  rows: string[][];
  /** The columns that hold words, and so are aligned left. By default only the first does. */
  words?: number[];
}

function laneTable({ scenario, lanes }: Result, { caption, columns }: LaneTable): TextTable {
  const metrics = [...COMMON_METRICS, ...kindOf(scenario).metrics];
  const cells = Object.values(columns).map((column) => {
    if (typeof column === 'function') return column;
    const declared = metrics.find(({ id }) => id === column)!;
    return (lane: LaneResult) => valueInUnit(readMetric(declared, lane), declared.unit);
  });
  const rows = lanes.map((lane) => [lane.label, ...cells.map((cell) => cell(lane))]);
  return { caption, columns: ['scheme', ...Object.keys(columns)], rows };
}

export const standingsTable = (result: Result): TextTable => ({
  words: [0, 1],
  ...laneTable(result, {
    caption: 'Standings',
    columns: {
      standing: (lane) => standingOf(lane, result.verdict.winner),
      mean: 'latencyUs.mean',
      ...(result.lanes.some((lane) => lane.shortFormRatio !== null) && { 'short form': 'shortFormRatio' }),
      ...(result.lanes.some((lane) => lane.runsDryAtS !== null) && { 'runs dry at': 'runsDryAtS' }),
    },
  }),
});

export const SIZES: LaneTable['columns'] = {
  'auth bytes': (lane) => numberOrDash(lane.authBytesPerMessage),
  frames: (lane) => numberOrDash(lane.framesPerMessage, 2),
  'bits covered': (lane) => String(lane.coveredBits),
};

/** The outcomes and latencies of each lane, followed by `moreColumns`. */
export const deliveriesTable = (result: Result, moreColumns: LaneTable['columns']): TextTable =>
  laneTable(result, {
    caption: 'Deliveries',
    columns: {
      'on time': 'outcomes.onTime',
      ...Object.fromEntries(OUTCOMES.slice(1).map((outcome) => [outcome, `outcomes.${outcome}`])),
      median: 'latencyUs.p50',
      p99: 'latencyUs.p99',
      worst: 'latencyUs.max',
      ...moreColumns,
    },
  });

/** The tables that the scenario's kind declares, and one of the attacks if there were any. */
export function kindTables(result: Result): TextTable[] {
  const own = kindOf(result.scenario)
    .tables(result.lanes)
    .map((table) => laneTable(result, table));
  const rows = result.lanes.flatMap(({ label, attacks }) =>
    attacks.map((attack) => [
      `${label}, ${attackName(attack)}`,
      number(attack.sent),
      number(attack.accepted),
      Object.keys(attack.refused).join(', ') || '–',
      attackEffect(attack),
    ]),
  );
  const columns = ['scheme and attack', 'sent', 'accepted', 'stopped by', 'what follows'];
  return rows.length > 0 ? [...own, { caption: 'Attacks', columns, rows }] : own;
}

export const phasesTable = (result: Result): TextTable =>
  laneTable(result, {
    caption: 'Mean phases',
    columns: Object.fromEntries(PHASES.map((phase) => [phase, `phasesUs.${phase}`])),
  });

export const missesTable = ({ lanes }: Result): TextTable => ({
  caption: 'Misses',
  columns: ['scheme', 'outcome', 'cause', 'deliveries'],
  words: [0, 1, 2],
  rows: lanes.flatMap(({ label, causes }) =>
    causes.map(({ outcome, cause, count }) => [
      label,
      outcome,
      outcome === 'late' ? `the longest phase is ${cause}` : causeInWords(cause),
      number(count),
    ]),
  ),
});

/** The margin alone would hide the deliveries that were never verified. */
export function marginInWords(stream: StreamResult): string {
  const { missed } = missesOf(stream);
  return `${durationOrDash(stream.marginUs)}${missed > 0 ? ` (${number(missed)} missed)` : ''}`;
}

export function warningsOn({ label, caution, coveredBits }: LaneResult): string[] {
  return [
    ...(caution ? [`${label} is ${caution.level}. ${caution.reason}`] : []),
    ...(coveredBits === 'all' || coveredBits === 0
      ? []
      : [`${label} covers as few as ${coveredBits} bits of a message; the rest can be changed unnoticed.`]),
  ];
}

export function conditionsOf({ lanes, scenario, digest, wireDigest }: Result): string {
  const devices = [...new Set(lanes.flatMap(({ prices }) => prices.map(({ device }) => device)))];
  const on = devices.length > 0 ? ` on ${listed(devices)}` : '';
  return `Simulated${on}, with ${wireDigest === null ? 'modelled' : 'real'} cryptography and seed ${scenario.seed}; digest ${digest}.`;
}
