// One thing that a study varies, and the values that it takes.
import { range as counting } from 'd3-array';
import { scaleLinear, scaleLog } from 'd3-scale';
import { z } from 'zod';
import { SCHEMES } from '../../auth/registry.ts';
import { KeyError, under } from '../../base/input-error.ts';
import { parametersOf, type Parameter } from '../../base/parameter.ts';
import { plainText } from '../../base/plain-text.ts';
import { KINDS } from '../../kinds/index.ts';
import { laneKeysOf } from '../../run/kind.ts';

const MOST_VALUES = 10_000;
const USUAL_STEPS = 10;

export type AxisValue = string | number | boolean;

export interface Axis {
  /** A key as `--set` takes it. With `set`, it is only the axis's name. */
  key: string;
  title: string;
  unit?: string;
  scale: 'linear' | 'log' | 'category';
  values: AxisValue[];
  /** Keys that move together, each with one entry for each of `values`. */
  set?: Record<string, unknown[]>;
}

const rangeSchema = z.strictObject({
  from: z.number(),
  to: z.number(),
  steps: z.int().min(2).max(MOST_VALUES).optional(),
  scale: z.enum(['linear', 'log']).default('linear'),
});
export type Range = z.input<typeof rangeSchema>;

const listSchema = z
  .array(z.union([z.string(), z.number(), z.boolean()], 'expected a number, text, true or false'))
  .min(1)
  .max(MOST_VALUES);

export const axisSchema = z.strictObject({
  key: z.string().min(1),
  values: listSchema.optional(),
  range: rangeSchema.optional(),
  set: z.record(z.string(), z.array(z.unknown())).optional(),
  title: z.string().min(1).max(80).overwrite(plainText).optional(),
  unit: z.string().max(20).overwrite(plainText).optional(),
  scale: z.enum(['linear', 'log', 'category']).optional(),
});
export type WrittenAxis = z.input<typeof axisSchema>;

/** The kind and the lanes that a key may belong to. Without them, any kind or scheme that has such a key will do. */
export interface Owners {
  kind: string;
  schemes: { id: string; label: string }[];
}

type Described = Pick<Parameter, 'title'> & Partial<Parameter>;

export function describeKey(key: string, owners?: Owners): Described {
  const among = (schema: z.ZodObject, name: string) => parametersOf(schema).find((one) => one.key === name);
  const [, group, member] = /^(devices|pricesUs)\.(.+)$/.exec(key) ?? [];
  if (group === 'pricesUs') return { title: `Time of ${member!}`, unit: 'µs' };
  if (group === 'devices') return { title: `Device of each ${member!}` };
  if (key === 'device') return { title: 'Device' };
  const dot = key.lastIndexOf('.');
  if (dot < 0) {
    const kinds = KINDS.filter(({ id }) => id === (owners?.kind ?? id));
    return kinds.map(({ schema }) => among(schema, key)).find(Boolean) ?? { title: key };
  }
  const owner = key.slice(0, dot);
  const labelled = owners?.schemes.find(({ label }) => label === plainText(owner));
  const scheme = SCHEMES.find(({ id }) => id === (labelled?.id ?? owner));
  const inner = key.slice(dot + 1);
  const isLaneKey = KINDS.some((kind) => laneKeysOf(kind).includes(inner));
  const parameter = scheme && (among(scheme.params, inner) ?? (isLaneKey && describeKey(inner, owners)));
  if (!parameter) return { title: key };
  return { ...parameter, title: `${labelled?.label ?? scheme.name}: ${parameter.title}` };
}

function spaced({ from, to, steps, scale }: z.output<typeof rangeSchema>, parameter: Described): number[] {
  if (from === to) throw new KeyError([], 'it starts where it ends');
  if (scale === 'log' && Math.min(from, to) <= 0)
    throw new KeyError([], 'a logarithmic range must lie above zero');
  if (parameter.enum) {
    const within = parameter.enum.map(Number).filter((value) => (value - from) * (value - to) <= 0);
    if (within.length > 0) return within;
    throw new KeyError([], `it holds none of the choices, which are ${parameter.enum.join(', ')}`);
  }
  const whole = parameter.type === 'integer';
  if (whole && !(Number.isInteger(from) && Number.isInteger(to)))
    throw new KeyError([], 'its ends must be whole numbers');
  const span = Math.abs(to - from);
  const count = steps ?? (whole && scale === 'linear' && span < 32 ? span + 1 : USUAL_STEPS);
  const along = (scale === 'log' ? scaleLog() : scaleLinear()).domain([from, to]).range([0, count - 1]);
  const exact = counting(1, count - 1).map((step) => along.invert(step));
  // Rounding to within a twentieth of a step keeps the values readable, and the same in every engine.
  const rounded = (value: number, i: number) => {
    const step = Math.abs(value - (exact[i - 1] ?? from));
    const tries = counting(3, 16).map((digits) => Number(value.toPrecision(digits)));
    return tries.find((near) => Math.abs(near - value) <= step / 20) ?? value;
  };
  return [...new Set([from, ...exact.map(whole ? (value) => Math.round(value) : rounded), to])];
}

/** Values that are more evenly spaced by ratio than by difference, over a decade or more, read best on a log scale. */
function naturalScale(values: AxisValue[]): Axis['scale'] {
  if (!values.every((value) => typeof value === 'number')) return 'category';
  const sorted = values.toSorted((a, b) => a - b);
  const [least, most] = [sorted[0]!, sorted.at(-1)!];
  const middle = sorted[(sorted.length - 1) >> 1]!;
  return sorted.length > 2 && least > 0 && most >= 10 * least && middle < most / 3 ? 'log' : 'linear';
}

export function resolveAxis(written: z.output<typeof axisSchema>, owners?: Owners): Axis {
  const { key, range, set } = written;
  if ((range === undefined) === (written.values === undefined))
    throw new KeyError([], 'give either values or a range');
  const parameter = describeKey(key, owners);
  const values = written.values ?? under(['range'], () => spaced(range!, parameter));
  const seen = new Set<string>();
  const twice = values.find((value) => seen.size === seen.add(String(value)).size);
  if (twice !== undefined) throw new KeyError(['values'], `${String(twice)} is there twice`);
  for (const [one, entries] of Object.entries(set ?? {})) {
    if (entries.length !== values.length)
      throw new KeyError(['set', one], `needs ${values.length} entries, one for each value`);
  }

  const natural = naturalScale(values);
  const scale = written.scale ?? range?.scale ?? natural;
  if (scale !== 'category' && natural === 'category')
    throw new KeyError(['scale'], `a ${scale} scale needs numbers`);
  if (scale === 'log' && values.some((value) => Number(value) <= 0))
    throw new KeyError(['scale'], 'a log scale needs values above zero');
  const unit = written.unit ?? parameter.unit;
  return {
    key,
    title: written.title ?? parameter.title,
    ...(unit && { unit }),
    scale,
    values,
    ...(set && { set }),
  };
}

/** The keys that the axis sets at its value number `at`. */
export const changesAt = ({ key, values, set }: Axis, at: number): Record<string, unknown> =>
  Object.fromEntries(Object.entries(set ?? { [key]: values }).map(([one, entries]) => [one, entries[at]]));

export const keysVaried = (axes: Pick<Axis, 'key' | 'set'>[]): string[] =>
  axes.flatMap(({ key, set }) => (set ? Object.keys(set) : key));
