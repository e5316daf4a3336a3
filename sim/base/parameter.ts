// Functions that declare parameters. The declarations drive validation, the page's controls and the parameter
// reference.
import { z } from 'zod';
import { memoize } from './memoize.ts';

interface Described {
  title: string;
  description: string;
  /** A parameter that goes back to its default when this one is changed. */
  resets?: string;
  /** For a choice that another parameter limits: that parameter's key, and the choices under each of its values. */
  choicesBy?: [key: string, choices: Record<string, readonly (string | number)[]>];
  /** It has an effect only while another parameter has one of these values. */
  onlyWith?: { key: string; values: readonly string[] };
}

interface Quantity extends Described {
  unit?: string;
  min: number;
  max: number;
  default: number;
  whole?: boolean;
}

function numberWithin(min: number, max: number, unit?: string) {
  const range = unit === undefined ? `${min} to ${max}` : `${min} to ${max} ${unit}`;
  const error = ({ input }: { input?: unknown }) => `${String(input)} is out of range (${range})`;
  return z.number().min(min, { error }).max(max, { error });
}

export function quantity({ min, max, default: initial, whole, ...meta }: Quantity) {
  const number = numberWithin(min, max, meta.unit);
  return (whole ? number.int() : number).default(initial).meta({ ...meta });
}

/** Declares a parameter whose default is worked out when the run is planned. */
export function optionalQuantity({ min, max, whole, ...meta }: Omit<Quantity, 'default'>) {
  const number = numberWithin(min, max, meta.unit);
  return (whole ? number.int() : number).optional().meta({ ...meta });
}

export const count = (declaration: Omit<Quantity, 'whole'>) => quantity({ ...declaration, whole: true });

export function choice<const Value extends string | number>(
  values: readonly Value[],
  { default: initial, ...meta }: Described & { unit?: string; default: NoInfer<Value> },
) {
  return z
    .literal(values)
    .default(initial as z.util.NoUndefined<Value>)
    .meta({ ...meta });
}

/** Declares a choice among names that plug-ins can add to. `whyNot` explains a name that is not among them. */
export const openChoice = (
  names: () => string[],
  whyNot: (name: string) => string,
  { default: initial, ...meta }: Described & { default: string },
) =>
  z
    .string()
    .refine((name) => names().includes(name), { error: ({ input }) => whyNot(input as string) })
    .default(initial)
    .meta({
      ...meta,
      get enum() {
        return names();
      },
    });

export const flag = ({ default: initial, ...meta }: Described & { default: boolean }) =>
  z
    .boolean()
    .default(initial)
    .meta({ ...meta });

/** One parameter as controls and documents need it. */
export interface Parameter extends Described {
  key: string;
  type: 'number' | 'integer' | 'string' | 'boolean';
  unit?: string;
  minimum?: number;
  maximum?: number;
  enum?: (string | number)[];
  const?: string | number;
  default?: string | number | boolean;
}

export const hasEffect = ({ onlyWith }: Parameter, values: Record<string, unknown>): boolean =>
  !onlyWith || onlyWith.values.includes(String(values[onlyWith.key]));

/** The parameter with only those choices that go with the other `values`. */
export function withChoicesFor(parameter: Parameter, values: Record<string, unknown>): Parameter {
  const [key, choices] = parameter.choicesBy ?? [];
  const allowed = key && choices![String(values[key])];
  return allowed ? { ...parameter, enum: [...allowed] } : parameter;
}

/** Lists the parameters of an object schema that have a title and hold a single value. */
export const parametersOf = memoize((schema: z.ZodObject): Parameter[] => {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties)
    .map(([key, property]) => {
      const entry = { key, ...(property as Partial<Parameter>) };
      // The names of an open choice may change after this list has been cached.
      const get = () => (schema.shape[key] as z.ZodType).meta()?.enum;
      return get() ? Object.defineProperty(entry, 'enum', { get }) : entry;
    })
    .filter(
      (entry): entry is Parameter =>
        entry.title !== undefined && ['number', 'integer', 'string', 'boolean'].includes(entry.type ?? ''),
    );
});
