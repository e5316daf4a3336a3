// A figure names one value of a run: RUN/FIELD, or RUN/LANE/FIELD. It is looked up, never executed.
import { InputError } from '../../base/input-error.ts';
import { hint } from '../../base/validate.ts';
import { duration, number, percent, plural } from '../../base/wording.ts';
import type { Evidence } from './runs.ts';

export interface MetricRef {
  run: string;
  /** A lane's label, or its scheme. */
  lane?: string;
  field: string;
}

export type MetricValue = number | string | boolean | null;

/** Words and figures in turn. */
export type LessonText = (string | MetricRef)[];

/** These list only what has happened, so whatever they lack is zero. */
const COUNTS = ['notices', 'refused', 'effects'];

export function readFigure(text: string, runs: string[]): MetricRef {
  const [, run, lane, field] = /^([\w-]+)\/(?:(.+)\/)?([\w.-]+)$/.exec(text.trim()) ?? [];
  if (!run || !field)
    throw new InputError(
      `"${text}" is not a figure; write it like race/RA/latencyUs.mean or race/deadlineMs`,
    );
  if (!runs.includes(run)) throw new InputError(`there is no run called ${run}; ${hint(run, runs)}`);
  return { run, lane, field };
}

export const readText = (text: string, runs: string[]): LessonText =>
  text.split(/\{([^{}]*)\}/).map((part, i) => (i % 2 ? readFigure(part, runs) : part));

export const figuresIn = (text: LessonText): MetricRef[] => text.filter((part) => typeof part !== 'string');

function laneIndex(lanes: Evidence['lanes'], name: string): number {
  const labels = lanes.map(({ label }) => label);
  const index = labels.includes(name)
    ? labels.indexOf(name)
    : lanes.findIndex(({ scheme }) => scheme === name);
  if (index < 0) throw new InputError(`the run has no lane called ${name}; ${hint(name, labels)}`);
  return index;
}

export function valueAt(figures: object, field: string): MetricValue {
  let value: unknown = figures;
  let parent = '';
  for (const key of field.split('.')) {
    const group = (typeof value === 'object' ? (value ?? {}) : {}) as Record<string, unknown>;
    if (Object.hasOwn(group, key)) value = group[key];
    else if (COUNTS.includes(parent)) value = 0;
    else throw new InputError(`unknown field ${field}; ${hint(key, Object.keys(group))}`);
    parent = key;
  }
  if (typeof value === 'object' && value !== null)
    throw new InputError(
      `${field} holds several values; add one of ${Object.keys(value).slice(0, 12).join(', ')}`,
    );
  return (value ?? null) as MetricValue;
}

export const valueOf = ({ lane, field }: MetricRef, { figures, lanes }: Evidence): MetricValue =>
  valueAt(lane === undefined ? figures : lanes[laneIndex(lanes, lane)]!, field);

/** The microseconds in one of the field's units, which its name gives. Undefined if it is no time. */
export function microsecondsIn(field: string): number | undefined {
  const [, unit = ''] = /[a-z](Us|Ms|(?<!Per)S)(\.|$)/.exec(field) ?? [];
  return { Us: 1, Ms: 1e3, S: 1e6 }[unit];
}

export function inWords(field: string, value: MetricValue): string {
  if (value === null) return 'none';
  if (typeof value !== 'number') return String(value);
  const us = microsecondsIn(field);
  if (us) return duration(us * value);
  if (/(Ratio|Load)$/.test(field)) return percent(value, 1);
  if (/(Bytes(PerMessage)?|\.signatures|\.attribute)$/.test(field)) return plural(value, 'byte');
  return field.endsWith('Mbps') ? `${number(value)} Mbit/s` : number(value);
}
