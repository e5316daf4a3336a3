// A bound on a result, as `--require` gives it: [SCHEME:]FIELD OPERATOR VALUE[UNIT].
import { isVerified } from '../engine/delivery.ts';
import { InputError } from '../base/input-error.ts';
import { plainText } from '../base/plain-text.ts';
import { hint } from '../base/validate.ts';
import type { LaneResult } from './result.ts';

const FORM = /^(?:(.+):)?\s*([\w.-]+)\s*(<=|>=|==|=|<|>)\s*(-?[\d.]+(?:e-?\d+)?)\s*(us|µs|ms|s)?$/;
const MICROSECONDS: Record<string, number> = { us: 1, µs: 1, ms: 1e3, s: 1e6 };

const OPERATORS: Record<string, (value: number, bound: number) => boolean> = {
  '<': (value, bound) => value < bound,
  '<=': (value, bound) => value <= bound,
  '>': (value, bound) => value > bound,
  '>=': (value, bound) => value >= bound,
  '=': (value, bound) => value === bound,
  '==': (value, bound) => value === bound,
};

/** Every figure of a lane outside its lists, by dotted path. */
export function figures(value: unknown, path: string): [string, number | null][] {
  if (typeof value === 'number' || value === null) return [[path, value]];
  if (typeof value !== 'object' || Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => figures(inner, path ? `${path}.${key}` : key));
}

/** A genuine delivery that is never verified has no latency that could meet a bound. */
const worst = (lane: LaneResult) =>
  lane.rootCauses.some(({ outcome }) => !isVerified(outcome)) ? Infinity : lane.latencyUs.max;

/** A reserve that never runs dry outlasts any bound. */
const figuresOf = (lane: LaneResult) =>
  new Map([['worst', worst(lane)], ...figures(lane, ''), ['runsDryAtS', lane.runsDryAtS ?? Infinity]]);

/** A figure that is zero or absent only because nothing happened meets no bound. */
function whyUntested(lane: LaneResult, field: string, value: number | null): string | undefined {
  if (value && Number.isFinite(value)) return undefined;
  if (lane.outcomes.onTime + lane.outcomes.late === 0)
    return `it verified nothing${lane.expected === 0 ? ', because no delivery was due' : ''}`;
  const { attacks } = lane;
  const isUnchecked = attacks.every(({ sent, unchecked }) => sent === 0 || unchecked);
  return field.endsWith('.accepted') && isUnchecked ? 'no attack reached a receiver’s check' : undefined;
}

/**
 * Checks a condition against the shape of `blank`, the lanes of a run that has yet to start. The function
 * that it returns says how the finished lanes break it.
 */
export function parseRequirement(condition: string, blank: LaneResult[]): (lanes: LaneResult[]) => string[] {
  const fault = (cause: string) => new InputError(`--require "${condition}": ${cause}`);
  const [, name, field = '', operator = '', digits, unit] = FORM.exec(condition.trim()) ?? [];
  if (Number.isNaN(Number(digits))) throw fault('write it like "worst<=3ms" or "lomos:outcomes.late=0"');
  const chosen = (lanes: LaneResult[]) =>
    lanes.filter(({ scheme, label }) => name === undefined || name === scheme || plainText(name) === label);
  const [first] = chosen(blank);
  if (!first) throw fault(`the run has no scheme called ${name!}`);
  const known = [...figuresOf(first).keys()];
  if (!known.includes(field)) throw fault(`unknown field ${field}; ${hint(field, known)}`);
  const isTime = field === 'worst' || /Us(\.|$)/.test(field);
  if (unit && field === 'runsDryAtS') throw fault('runsDryAtS is in seconds, and takes no unit');
  if (unit && !isTime) throw fault(`${field} is not a time, so it takes no unit`);
  if (!unit && field === 'worst') throw fault('give the time a unit: us, ms or s');
  const bound = unit ? Math.round(1e3 * Number(digits) * MICROSECONDS[unit]!) / 1e3 : Number(digits);

  return (lanes) =>
    chosen(lanes).flatMap((lane) => {
      const broken = (why: string) => [`${lane.label} breaks ${condition}: ${why}`];
      const value = figuresOf(lane).get(field) ?? null;
      const untested = whyUntested(lane, field, value);
      if (untested) return broken(untested);
      if (value !== null && OPERATORS[operator]!(value, bound)) return [];
      if (value === Infinity)
        return broken(field === 'worst' ? 'some deliveries are never verified' : 'it never runs dry');
      return broken(`${field} is ${value ?? 'unknown'}${isTime && value !== null ? ' µs' : ''}`);
    });
}
