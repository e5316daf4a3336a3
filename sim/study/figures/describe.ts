// What the descriptions of lines, maps and CDFs share.
import { max } from 'd3-array';
import { SCHEMES } from '../../auth/registry.ts';
import { plural } from '../../scenarios/wording.ts';
import type { Axis } from '../sweep/axis.ts';
import { cautionsOf, settingInWords, valueInWords } from '../sweep/findings.ts';
import { ascending, byLane, type Slice } from '../sweep/ranking.ts';
import type { Row } from '../sweep/row.ts';

/** For a plug-in that is not loaded, and for a scheme's further lanes. */
const SPARE_COLORS = ['#000000', '#cc79a7', '#e69f00', '#56b4e9', '#882255', '#117733'];
/** Data that span more than this ratio get a log scale. */
const WIDE = 30;

export interface Context {
  /** The axes that are not drawn, each with its one value. */
  fixed?: Axis[];
  /** Drawn on plots of latency. */
  deadlineMs?: number;
}

/** A deadline is drawn only if it is the same throughout the slice. */
export function contextOf({ fixed, rows }: Slice, usualDeadlineMs: unknown): Context {
  const [deadlineMs, ...others] = new Set(rows.map(({ settings }) => settings.deadlineMs ?? usualDeadlineMs));
  return {
    fixed,
    deadlineMs: typeof deadlineMs === 'number' && others.length === 0 ? deadlineMs : undefined,
  };
}

export const titled = (title: string, unit?: string) => (unit ? `${title} (${unit})` : title);
export const namesOf = (axis: Axis) => ascending(axis).map((at) => valueInWords(axis.values[at]!));
export const scaleFor = (values: number[]) =>
  values.every((value) => value > 0) && values.some((value) => value * WIDE < max(values)!)
    ? 'log'
    : 'linear';

export function lanesOf(rows: Row[]) {
  const seen = new Set<string>();
  let spare = 0;
  return [...byLane(rows)].map(([label, own]) => {
    const { scheme } = own[0]!;
    const usual = seen.has(scheme) ? undefined : SCHEMES.find(({ id }) => id === scheme)?.color;
    seen.add(scheme);
    return { label, rows: own, color: usual ?? SPARE_COLORS[spare++ % SPARE_COLORS.length]! };
  });
}

export function notesOn(
  rows: Row[],
  { fixed = [] }: Context,
  ofSeveral: string,
  ...more: string[]
): string[] {
  const seeds = new Set(rows.map(({ seed }) => seed)).size;
  const absent = [...byLane(rows.filter(({ status }) => status !== 'ok')).keys()];
  return [
    `Simulated, with ${plural(seeds, 'seed')}${seeds > 1 ? `: ${ofSeveral}` : ''}.`,
    ...(fixed.length > 0 ? [`${settingInWords(fixed)}.`] : []),
    ...more,
    ...(absent.length > 0 ? [`Left out where it cannot run: ${absent.join(', ')}.`] : []),
    ...cautionsOf(rows),
  ];
}
