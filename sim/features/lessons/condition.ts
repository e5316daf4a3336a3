// A comparison of a figure with a number, a word or another figure, or with the same figure of the other lanes.
import { InputError } from '../../base/input-error.ts';
import {
  microsecondsIn,
  readFigure,
  valueAt,
  valueOf,
  type MetricRef,
  type MetricValue,
} from './metric-ref.ts';
import type { Evidence } from './runs.ts';

export interface Condition {
  /** As it was written. */
  source: string;
  left: MetricRef;
  operator: string;
  /** A time is in microseconds. */
  right: MetricRef | MetricValue;
}

const MICROSECONDS: Partial<Record<string, number>> = { us: 1, µs: 1, ms: 1e3, s: 1e6 };
const WORDS = new Map<string, MetricValue>([
  ['true', true],
  ['false', false],
  ['none', null],
]);

const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const isTime = ({ field }: MetricRef) => microsecondsIn(field) !== undefined;

const isFigure = (side: Condition['right']): side is MetricRef => typeof side === 'object' && side !== null;

/** To the nanosecond, so that 1.1 ms is 1100 µs. */
const scaled = (value: number, us: number) => Math.round(1e3 * value * us) / 1e3;

function readNumber(digits: number, unit: string | undefined, left: MetricRef): number {
  const us = MICROSECONDS[unit ?? ''];
  if (isTime(left) && !us) throw new InputError('give the time a unit: us, ms or s');
  if (!isTime(left) && us) throw new InputError(`${left.field} is not a time`);
  return us ? scaled(digits, us) : digits / (unit ? 100 : 1);
}

function readRight(text: string, left: MetricRef, operator: string, runs: string[]): Condition['right'] {
  if (operator === 'is') {
    if (left.lane !== undefined && ['lowest', 'highest'].includes(text)) return text;
    throw new InputError('"is" compares a lane with the others: "is lowest" or "is highest"');
  }
  if (text.includes('/')) {
    const right = readFigure(text, runs);
    if (isTime(left) !== isTime(right)) throw new InputError('a time can be compared only with a time');
    return right;
  }
  const [, digits, unit] = /^(-?\d+(?:\.\d+)?) ?(us|µs|ms|s|%)?$/.exec(text) ?? [];
  if (digits) return readNumber(Number(digits), unit, left);
  if (operator in ORDERS || !/^[a-z][\w-]*$/i.test(text))
    throw new InputError(`expected a number or a figure after ${operator}, found "${text}"`);
  return WORDS.has(text) ? (WORDS.get(text) as MetricValue) : text;
}

export function readCondition(source: string, runs: string[]): Condition {
  const [, first, operator, second] = /^(.+?) (<=|>=|!=|=|<|>|is) (.+)$/.exec(source) ?? [];
  if (!first || !operator || !second)
    throw new InputError('write a condition like "race/RA/latencyUs.max < 2 ms", with its spaces');
  const left = readFigure(first, runs);
  return { source, left, operator, right: readRight(second.trim(), left, operator, runs) };
}

export const figuresOf = ({ left, right }: Condition): MetricRef[] =>
  isFigure(right) ? [left, right] : [left];

/** A figure that has no value, such as the latency of a lane that verified nothing, is in no order. */
export function holds({ left, operator, right }: Condition, evidence: (run: string) => Evidence): boolean {
  if (operator === 'is') {
    const own = valueOf(left, evidence(left.run));
    const all = evidence(left.run).lanes.map((lane) => valueAt(lane, left.field));
    const numbers = all.filter((value) => typeof value === 'number');
    return own === (right === 'lowest' ? Math.min(...numbers) : Math.max(...numbers));
  }
  const measure = (figure: MetricRef) => {
    const value = valueOf(figure, evidence(figure.run));
    const us = microsecondsIn(figure.field);
    return us && typeof value === 'number' ? scaled(value, us) : value;
  };
  const [a, b] = [measure(left), isFigure(right) ? measure(right) : right];
  if (operator.endsWith('=') && !(operator in ORDERS)) return (a === b) === (operator === '=');
  return typeof a === 'number' && typeof b === 'number' && ORDERS[operator]!(a, b);
}
