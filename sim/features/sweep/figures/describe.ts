// What the descriptions of lines, maps and CDFs share.
import { SCHEMES } from '../../../auth/registry.ts';
import { plural } from '../../../base/wording.ts';
import { isScenarioInput, type ScenarioInput } from '../../../scenarios/changes.ts';
import { describeKey, type Axis, type Owners } from '../axis.ts';
import { cautionsOf } from '../cautions.ts';
import { settingInWords, valueInWords } from '../in-words.ts';
import { ascending, byLane, type Slice } from '../grouping.ts';
import type { Results, SweepRow } from '../row.ts';

/** For a plug-in that is not loaded, and for a scheme's further lanes. */
const SPARE_COLORS = ['#000000', '#cc79a7', '#e69f00', '#56b4e9', '#882255', '#117733'];

export interface FigureContext {
  /** The axes that are not drawn, each with its one value. */
  fixed?: Axis[];
  /** Drawn on plots of latency. */
  deadlineMs?: number;
}

/** A deadline is drawn only if it is the same throughout the slice, and no stream has its own. */
export function contextOf({ fixed, rows }: Slice, scenario?: ScenarioInput & Owners): FigureContext {
  const usual = scenario && (scenario.deadlineMs ?? describeKey('deadlineMs', scenario).default);
  const [deadlineMs, ...others] = new Set(rows.map(({ settings }) => settings.deadlineMs ?? usual));
  const streams: unknown[] = Array.isArray(scenario?.streams) ? scenario.streams : [];
  const shared =
    others.length === 0 && !streams.some((stream) => isScenarioInput(stream) && 'deadlineMs' in stream);
  return { fixed, deadlineMs: shared && typeof deadlineMs === 'number' ? deadlineMs : undefined };
}

export const titled = (title: string, unit?: string) => (unit ? `${title} (${unit})` : title);

/** Numbers are written as on a numeric axis, without commas. */
export const namesOf = (axis: Axis) =>
  ascending(axis).map((at) => {
    const value = axis.values[at]!;
    return typeof value === 'number' ? valueInWords(value).replaceAll(',', '') : valueInWords(value);
  });

export function lanesOf(rows: SweepRow[]) {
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
