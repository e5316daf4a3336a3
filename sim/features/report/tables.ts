// The tables of a run's report, which the command prints and the Lab shows.
import { valueInUnit } from '../../base/units.ts';
import { number } from '../../base/wording.ts';
import { OUTCOMES } from '../../engine/delivery.ts';
import { kindOf } from '../../kinds/index.ts';
import { attackEffect, attackName } from '../../run/adversary/wording.ts';
import { standingOf } from '../../run/eligibility.ts';
import type { LaneTable } from '../../run/kind.ts';
import { COMMON_METRICS, readMetric } from '../../run/metrics.ts';
import type { LaneResult, Result } from '../../run/result.ts';

export interface TextTable {
  caption: string;
  columns: string[];
  rows: string[][];
}

export function laneTable({ scenario, lanes }: Result, { caption, columns }: LaneTable): TextTable {
  const metrics = [...COMMON_METRICS, ...kindOf(scenario).metrics];
  const cells = Object.values(columns).map((column) => {
    if (typeof column === 'function') return column;
    const declared = metrics.find(({ id }) => id === column)!;
    return (lane: LaneResult) => valueInUnit(readMetric(declared, lane), declared.unit);
  });
  const rows = lanes.map((lane) => [lane.label, ...cells.map((cell) => cell(lane))]);
  return { caption, columns: ['scheme', ...Object.keys(columns)], rows };
}

export const standingsTable = (result: Result): TextTable =>
  laneTable(result, {
    caption: 'Standings',
    columns: {
      standing: (lane) => standingOf(lane, result.verdict.winner),
      mean: 'latencyUs.mean',
      ...(result.lanes.some((lane) => lane.shortFormRatio !== null) && { 'short form': 'shortFormRatio' }),
      ...(result.lanes.some((lane) => lane.runsDryAtS !== null) && { 'runs dry at': 'runsDryAtS' }),
    },
  });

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
