// Lists the parameters of a scenario that can be varied, each with a reasonable default range.
import { z } from 'zod';
import { DEVICES } from '../../auth/devices/built-in.ts';
import { schemeById } from '../../auth/registry.ts';
import { clamp } from '../../base/math.ts';
import { parametersOf, type Parameter } from '../../base/parameter.ts';
import { validate } from '../../base/validate.ts';
import type { ScenarioInput } from '../../scenarios/changes.ts';
import { kindOf } from '../../kinds/index.ts';
import { describeKey, type WrittenAxis } from '../sweep/axis.ts';

export interface Variable {
  group: string;
  title: string;
  axis: WrittenAxis;
}

const STEPS = 9;
/** Whole numbers in a range no wider than this are all tried. */
const FEW = 16;
const NOT_VARIED = ['seed', 'startUtc', 'crypto', 'deviceSpeed'];

const laneSchema = z.preprocess(
  (lane) => (typeof lane === 'string' ? { id: lane } : lane),
  z.looseObject({ id: z.string(), label: z.string().optional() }),
);
export type StudyLane = z.output<typeof laneSchema>;

export function lanesIn(scenario: ScenarioInput): StudyLane[] {
  const listed = validate(kindOf(scenario).schema.pick({ schemes: true }), { schemes: scenario.schemes });
  return validate(z.object({ schemes: z.array(laneSchema) }), listed).schemes;
}

/** Counts, such as vehicles, cost time to simulate, so their ranges are narrower than those of other quantities. */
function valuesOf(parameter: Parameter, given: unknown): Omit<WrittenAxis, 'key'> {
  const { type, minimum = 0, maximum = 1 } = parameter;
  if (parameter.enum) return { values: parameter.enum };
  if (type === 'boolean') return { values: [false, true] };
  const whole = type === 'integer';
  if (whole && maximum - minimum <= FEW) return { range: { from: minimum, to: maximum } };
  const now = Number(given ?? parameter.default);
  if (!(now > 0)) return { range: { from: minimum, to: Math.min(maximum, 100), steps: 11 } };
  const reach = whole ? 4 : 10;
  const [from, to] = [now / reach, now * reach].map((end) =>
    clamp(whole ? Math.ceil(end) : Number(end.toPrecision(3)), minimum, maximum),
  ) as [number, number];
  return { range: { from, to, steps: STEPS, scale: 'log' } };
}

export function variablesOf(scenario: ScenarioInput): Variable[] {
  const declared = (group: string, schema: z.ZodObject, given: ScenarioInput, prefix = '') =>
    parametersOf(schema)
      .filter(({ type, enum: choices, const: only }) => only === undefined && (type !== 'string' || choices))
      .map((parameter) => ({
        group,
        title: prefix ? `${group}: ${parameter.title}` : parameter.title,
        axis: { key: prefix + parameter.key, ...valuesOf(parameter, given[parameter.key]) },
      }));
  const lanes = lanesIn(scenario).filter(({ id }, i, all) => all.findIndex((one) => one.id === id) === i);
  const common = declared('Scenario', kindOf(scenario).schema, scenario);
  const operations = lanes.flatMap(({ id }) => Object.keys(schemeById(id).priced));
  const ofDevice: WrittenAxis[] = [
    { key: 'device', values: DEVICES.map(({ id }) => id) },
    common.find(({ axis }) => axis.key === 'deviceSpeed')!.axis,
    ...[...new Set(operations)].map((op): WrittenAxis => ({
      key: `pricesUs.${op}`,
      range: { from: 1, to: 10_000, steps: STEPS, scale: 'log' },
    })),
  ];
  return [
    ...common.filter(({ axis }) => !NOT_VARIED.includes(axis.key)),
    ...ofDevice.map((axis) => ({ group: 'Device', title: describeKey(axis.key).title, axis })),
    ...lanes.flatMap((lane) => {
      const { id, name, params } = schemeById(lane.id);
      return declared(name, params, lane, `${id}.`);
    }),
  ];
}

/** Keeps the axes that apply to the scenario. If none does, it takes the first numeric key of `fallbacks`. */
export function axesFor(
  scenario: ScenarioInput,
  axes: WrittenAxis[],
  fallbacks: string[] = [],
): WrittenAxis[] {
  const known = new Map(variablesOf(scenario).map(({ axis }) => [axis.key, axis]));
  const kept = axes.filter(({ key, set }) => (set ? Object.keys(set) : [key]).every((one) => known.has(one)));
  const usable = fallbacks.flatMap((key) => known.get(key) ?? []);
  return kept.length > 0 ? kept : [usable.find(({ range }) => range) ?? known.get('deviceSpeed')!];
}
