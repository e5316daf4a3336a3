// A figure names one value of a run: RUN/FIELD, or RUN/LANE/FIELD. It is looked up, never executed.
import { InputError } from '../../base/input-error.ts';
import { valueInUnit } from '../../base/units.ts';
import { hint } from '../../base/validate.ts';
import { number } from '../../base/wording.ts';
import { metricNamed } from '../../scenarios/metrics.ts';
import type { FieldValue } from '../conditions/compare.ts';
import type { Evidence } from './runs.ts';

export interface MetricRef {
  run: string;
  /** A lane's label, or its scheme. */
  lane?: string;
  field: string;
}

/** A text in which plain words alternate with figures. */
export type LessonText = (string | MetricRef)[];

/** These groups count only what has happened, so a key that they lack is zero. */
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

export function valueAt(figures: object, field: string): FieldValue {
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
  return (value ?? null) as FieldValue;
}

export const valueOf = ({ lane, field }: MetricRef, { figures, lanes }: Evidence): FieldValue =>
  valueAt(lane === undefined ? figures : lanes[laneIndex(lanes, lane)]!, field);

export function inWords(field: string, value: FieldValue): string {
  if (value === null) return 'none';
  if (typeof value !== 'number') return String(value);
  const { unit } = metricNamed(field);
  // After these values, a lesson's own text names the unit, as in "20 faults a second".
  return ['per s', 'm', 'KB/s'].includes(unit) ? number(value) : valueInUnit(value, unit);
}
