// The lanes, units, limits and notes that all of a sweep's figures share.
import { plural } from '../../../base/wording.ts';
import { inMs } from '../../../kinds/substation/transfer-classes.ts';
import { lanePaints } from '../../../charts/colors.ts';
import type { Limit } from '../../../charts/figure.ts';
import type { Metric } from '../../../run/metrics.ts';
import { isScenarioInput, type ScenarioInput } from '../../../scenarios/changes.ts';
import { describeKey, type Axis, type Owners } from '../axis.ts';
import { cautionsOf } from '../cautions.ts';
import { settingInWords, valueInWords } from '../in-words.ts';
import { ascending, byLane, type Slice } from '../grouping.ts';
import type { Results, SweepRow } from '../row.ts';
import type { Estimate } from '../statistics.ts';

export interface FigureContext {
  /** The axes that are not drawn, each with its one value. */
  fixed?: Axis[];
  /** It is drawn on plots of latency. */
  deadlineMs?: number;
}

/** A deadline is drawn only if it is the same throughout the slice, and no stream has its own. */
export function contextOf({ fixed, rows }: Slice, scenario?: ScenarioInput & Owners): FigureContext {
  const usual = scenario && (scenario.deadlineMs ?? describeKey('deadlineMs', scenario).default);
  const [deadlineMs, ...others] = new Set(rows.map(({ settings }) => inMs(settings.deadlineMs ?? usual)));
  const streams: unknown[] = Array.isArray(scenario?.streams) ? scenario.streams : [];
  const shared =
    others.length === 0 && !streams.some((stream) => isScenarioInput(stream) && 'deadlineMs' in stream);
  return { fixed, deadlineMs: shared && typeof deadlineMs === 'number' ? deadlineMs : undefined };
}

/** The unit in which times up to `largestUs` read best. */
export function timeUnit(largestUs: number): { name: string; us: number } {
  if (largestUs >= 2e6) return { name: 's', us: 1e6 };
  return largestUs >= 1e3 ? { name: 'ms', us: 1e3 } : { name: 'µs', us: 1 };
}

/** The unit in which a metric's values of about `typical` are drawn, and its size in the metric's own unit. */
export function shownUnit({ unit }: Metric, typical = 0): [name: string, size: number] {
  const time = timeUnit(typical);
  return unit === 'µs' ? [time.name, time.us] : unit === 'share' ? ['%', 0.01] : [unit, 1];
}

/** A mean and its interval as part of a point, in units of `size`. */
export const plotted = (found: Estimate | undefined, size: number) => ({
  y: found ? found.mean / size : null,
  ...(typeof found?.low === 'number' && { low: found.low / size, high: found.high! / size }),
});

/** The deadline on an axis whose unit is `unitUs` microseconds. */
export const deadlineLimit = ({ deadlineMs }: FigureContext, unitUs: number): Limit | undefined =>
  deadlineMs === undefined ? undefined : { label: 'deadline', value: (1000 * deadlineMs) / unitUs };

/** The labels of an axis's values, in ascending order. Numbers have no commas, to keep them short. */
export const namesOf = (axis: Axis) =>
  ascending(axis).map((at) => {
    const value = axis.values[at]!;
    return typeof value === 'number'
      ? valueInWords(axis, value).replaceAll(',', '')
      : valueInWords(axis, value);
  });

export function lanesOf(rows: SweepRow[]) {
  const lanes = [...byLane(rows)];
  const colors = lanePaints(lanes.map(([, own]) => own[0]!));
  return lanes.map(([label, own], i) => ({ label, rows: own, color: colors[i]! }));
}

export function notesOn(
  results: Results,
  { fixed = [] }: FigureContext,
  ofSeveral: string,
  ...more: string[]
): string[] {
  const { rows } = results;
  const seeds = new Set(rows.map(({ seed }) => seed)).size;
  const absent = [...byLane(rows.filter(({ status }) => status !== 'ok')).keys()];
  return [
    `Simulated, with ${plural(seeds, 'seed')}${seeds > 1 ? `: ${ofSeveral}` : ''}.`,
    ...(fixed.length > 0 ? [`${settingInWords(fixed)}.`] : []),
    ...more,
    ...(absent.length > 0 ? [`Left out where it cannot run: ${absent.join(', ')}.`] : []),
    ...cautionsOf(results),
  ];
}
