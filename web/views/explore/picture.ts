// What the view draws of a sweep: its figures, their lanes' colours, and what they show in words.
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { pinnedInWords, pinnedLabel, withPinned } from '../../../sim/features/explore/pinned.ts';
import { reachInWords } from '../../../sim/features/explore/reach.ts';
import type { SweepTable } from '../../../sim/features/explore/sweep-table.ts';
import { cdfFigure } from '../../../sim/features/sweep/figures/cdf-figure.ts';
import { contextOf } from '../../../sim/features/sweep/figures/describe.ts';
import type { Figure, LineFigure } from '../../../sim/charts/figure.ts';
import { lineFigure } from '../../../sim/features/sweep/figures/line-figure.ts';
import { mapFigure } from '../../../sim/features/sweep/figures/map-figure.ts';
import { cautionsOf } from '../../../sim/features/sweep/cautions.ts';
import { crossoversInWords, findingsOf } from '../../../sim/features/sweep/findings.ts';
import { settingInWords } from '../../../sim/features/sweep/in-words.ts';
import type { Slice } from '../../../sim/features/sweep/grouping.ts';
import type { Metric } from '../../../sim/run/metrics.ts';
import { laneColors } from '../../ui/colors.ts';
import type { Pin, Sweep } from './sweeps.ts';

const MAP = 'map';

export interface StudyChart {
  id: string;
  name: string;
  /** The numbers of the axes that it draws. */
  along: number[];
}

/** The first is the one that shows most. */
export function chartsFor({ axes, schemes }: SweepTable, metric: Metric): StudyChart[] {
  const lines = axes.map(({ key, title }, i) => ({ id: key, name: `Lines by ${title}`, along: [i] }));
  const mapped = axes.length > 1 && metric.better !== null && schemes.size > 1;
  return mapped ? [{ id: MAP, name: 'Map of winners', along: [0, 1] }, ...lines] : lines;
}

export type Looks = Map<string, { color: string; pinned: boolean }>;

/** A plug-in scheme that the page lacks takes the colours of a user's scheme. */
export function looksOf(shelf: SweepTable, pin?: Pin): Looks {
  const of = ({ schemes }: SweepTable, pinned: boolean) => {
    const known = [...schemes.values()].map((id) => (SCHEMES.some((one) => one.id === id) ? id : 'declared'));
    const colors = laneColors(known.map((scheme) => ({ scheme })));
    return [...schemes.keys()].map(
      (label, i) => [pinned ? pinnedLabel(label) : label, { color: colors[i]!, pinned }] as const,
    );
  };
  return new Map([...of(shelf, false), ...(pin ? of(pin.shelf, true) : [])]);
}

/** The pinned run's slice along the axes with these keys, unless it lacks them or is the very slice shown. */
function pinnedSlice(
  pin: Pin | undefined,
  shelf: SweepTable,
  now: Slice,
  metric?: string,
): Slice | undefined {
  const along = now.axes.map(({ key }) => pin?.shelf.axes.findIndex((axis) => axis.key === key) ?? -1);
  if (!pin || along.includes(-1)) return undefined;
  const slice = pin.shelf.slice(along, pin.coordinates, metric);
  return pin.shelf === shelf && settingInWords(slice.fixed) === settingInWords(now.fixed) ? undefined : slice;
}

function noted<Drawn extends Figure>(
  figure: Drawn,
  pinned: Slice | undefined,
  sweep: Sweep,
  pin?: Pin,
): Drawn {
  const words = pinned && pinnedInWords(pinned.fixed, pin!.study, sweep.study);
  return words ? { ...figure, notes: [...figure.notes, `Pinned: ${words}.`] } : figure;
}

export function chartOf(sweep: Sweep, { along }: StudyChart, through: number[], metric: Metric, pin?: Pin) {
  const slice = sweep.shelf.slice(along, through, metric.id);
  const context = contextOf(slice, sweep.study?.scenario);
  const reach = metric.id === 'onTimeRatio' ? reachInWords(slice) : [];
  // Where lanes tie with everything on time, how far each gets says more than who is best.
  const told = reach.length > 0 ? crossoversInWords : findingsOf;
  const findings = slice.rows.length > 0 ? [...reach, ...told(slice, metric)] : [];
  if (along.length > 1)
    return { figure: mapFigure(slice, metric, context), findings, flags: cautionsOf(slice) };
  const pinned = pinnedSlice(pin, sweep.shelf, slice, metric.id);
  const both = withPinned(slice, pinned);
  return {
    figure: noted(lineFigure(both, metric, context), pinned, sweep, pin),
    findings,
    flags: cautionsOf(both),
  };
}

/** A map's crossovers, along the row of the chosen point. */
export function crossoversInRow({ shelf }: Sweep, through: number[], metric: Metric): string[] {
  const row = shelf.slice([0], through, metric.id);
  const sentences = crossoversInWords(row, metric);
  return sentences.length > 0 ? [`At ${settingInWords(row.fixed, false)}: ${sentences.join(' ')}`] : [];
}

export function cdfOf(sweep: Sweep, coordinates: number[], pin?: Pin): LineFigure {
  const slice = sweep.shelf.slice([], coordinates);
  const pinned = pinnedSlice(pin, sweep.shelf, slice);
  return noted(
    cdfFigure(withPinned(slice, pinned).rows, contextOf(slice, sweep.study?.scenario)),
    pinned,
    sweep,
    pin,
  );
}
