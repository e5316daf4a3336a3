// Builds Explore's figures from a sweep, with their lanes' colours and their findings in words.
import { pinnedInWords, pinnedLabel, withPinned } from '../../../sim/features/explore/pinned.ts';
import { capacityInWords } from '../../../sim/features/explore/capacity.ts';
import { reachInWords } from '../../../sim/features/explore/reach.ts';
import type { SweepTable } from '../../../sim/features/explore/sweep-table.ts';
import { cdfFigure } from '../../../sim/features/sweep/figures/cdf-figure.ts';
import { contextOf } from '../../../sim/features/sweep/figures/describe.ts';
import { lanePaints } from '../../../sim/charts/colors.ts';
import type { LineFigure, Paint } from '../../../sim/charts/figure.ts';
import { filledFromNearest } from '../../../sim/features/explore/order.ts';
import { lineFigure } from '../../../sim/features/sweep/figures/line-figure.ts';
import { mapFigure } from '../../../sim/features/sweep/figures/map-figure.ts';
import { cautionsOf } from '../../../sim/features/sweep/cautions.ts';
import { crossoversInWords, findingsOf } from '../../../sim/features/sweep/findings.ts';
import { settingInWords } from '../../../sim/features/sweep/in-words.ts';
import { ascending, type Slice } from '../../../sim/features/sweep/grouping.ts';
import type { Metric } from '../../../sim/run/metrics.ts';
import type { Pin, Sweep } from './sweeps.ts';

const MAP = 'map';

export interface StudyChart {
  id: string;
  name: string;
  /** The indices of the axes that it draws. */
  along: number[];
}

/** The charts that a sweep offers. The first shows the most, and is the default. */
export function chartsFor({ axes, schemes }: SweepTable, metric: Metric): StudyChart[] {
  const lines = axes.map(({ key, title }, i) => ({ id: key, name: `Lines by ${title}`, along: [i] }));
  const mapped = axes.length > 1 && metric.better !== null && schemes.size > 1;
  return mapped ? [{ id: MAP, name: 'Map of winners', along: [0, 1] }, ...lines] : lines;
}

export type LaneColors = Map<string, Paint>;

/** Each lane's colour by its label. A pinned lane keeps the colour that it had in its own study. */
export function colorsOf(table: SweepTable, pin?: Pin): LaneColors {
  const entriesOf = ({ schemes }: SweepTable, labelOf: (label: string) => string) => {
    const colors = lanePaints([...schemes.values()].map((scheme) => ({ scheme })));
    return [...schemes.keys()].map((label, i) => [labelOf(label), colors[i]!] as const);
  };
  return new Map([...entriesOf(table, String), ...(pin ? entriesOf(pin.table, pinnedLabel) : [])]);
}

/** The pinned study's slice along the same axes. There is none if it lacks them, or if it is the slice already shown. */
function pinnedSlice(
  pin: Pin | undefined,
  table: SweepTable,
  now: Slice,
  metric?: string,
): Slice | undefined {
  const along = now.axes.map(({ key }) => pin?.table.axes.findIndex((axis) => axis.key === key) ?? -1);
  if (!pin || along.includes(-1)) return undefined;
  const slice = pin.table.slice(along, pin.coordinates, metric);
  return pin.table === table && settingInWords(slice.fixed) === settingInWords(now.fixed) ? undefined : slice;
}

/** Draws the pinned lanes as reference lines, and says in a note where they come from. */
function withPinShown(
  figure: LineFigure,
  { table: table, study }: Sweep,
  pin?: Pin,
  pinned?: Slice,
): LineFigure {
  const colors = colorsOf(table, pin);
  const series = figure.series.map((line) => ({
    ...line,
    color: colors.get(line.label)!,
    reference: !table.schemes.has(line.label),
  }));
  const words = pinned && pinnedInWords(pinned.fixed, pin!.study, study);
  const note = words ? [`Pinned: ${words}.`] : [];
  return { ...figure, series, notes: [...figure.notes, ...note] };
}

export function chartOf(sweep: Sweep, { along }: StudyChart, through: number[], metric: Metric, pin?: Pin) {
  const slice = sweep.table.slice(along, through, metric.id);
  const context = contextOf(slice, sweep.study?.scenario);
  const reach = metric.id === 'onTimeRatio' ? reachInWords(slice) : [];
  // Where lanes tie with everything on time, how far each gets says more than who is best.
  const told = reach.length > 0 ? crossoversInWords : findingsOf;
  const findings = capacityInWords(slice, metric);
  if (findings.length === 0 && slice.rows.length > 0) findings.push(...reach, ...told(slice, metric));
  if (along.length > 1) {
    const map = mapFigure(slice, metric, context);
    return { figure: { ...map, guesses: filledFromNearest(map.cells) }, findings, flags: cautionsOf(slice) };
  }
  const pinned = pinnedSlice(pin, sweep.table, slice, metric.id);
  const both = withPinned(slice, pinned);
  const lines = withPinShown(lineFigure(both, metric, context), sweep, pin, pinned);
  // The user can choose any point of this study, even one that has yet to run, but no point of the pinned one.
  const axis = slice.axes[0]!;
  const stops = ascending(axis).map((at) => (axis.scale === 'category' ? at : Number(axis.values[at])));
  return { figure: { ...lines, stops }, findings, flags: cautionsOf(both) };
}

/** A map's crossovers, along the row of the chosen point. */
export function crossoversInRow({ table }: Sweep, through: number[], metric: Metric): string[] {
  const row = table.slice([0], through, metric.id);
  const sentences = crossoversInWords(row, metric);
  return sentences.length > 0 ? [`At ${settingInWords(row.fixed, false)}: ${sentences.join(' ')}`] : [];
}

export function cdfOf(sweep: Sweep, coordinates: number[], pin?: Pin): LineFigure {
  const slice = sweep.table.slice([], coordinates);
  const pinned = pinnedSlice(pin, sweep.table, slice);
  const figure = cdfFigure(withPinned(slice, pinned).rows, contextOf(slice, sweep.study?.scenario));
  return withPinShown(figure, sweep, pin, pinned);
}
