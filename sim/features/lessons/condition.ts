// A lesson's condition compares a figure with a number, a word, another figure, or the same figure of the other lanes.
import { InputError } from '../../base/input-error.ts';
import { boundOn, compare, isTime, operand, ORDERS, type FieldValue } from '../conditions/compare.ts';
import { readFigure, valueAt, valueOf, type MetricRef } from './metric-ref.ts';
import type { Evidence } from './runs.ts';

export interface Condition {
  /** The condition as it was written. */
  source: string;
  left: MetricRef;
  operator: string;
  /** A time is in microseconds. */
  right: MetricRef | FieldValue;
}

const WORDS = new Map<string, FieldValue>([
  ['true', true],
  ['false', false],
  ['none', null],
]);

const isFigure = (side: Condition['right']): side is MetricRef => typeof side === 'object' && side !== null;

function readRight(text: string, left: MetricRef, operator: string, runs: string[]): Condition['right'] {
  if (operator === 'is') {
    if (left.lane !== undefined && ['lowest', 'highest'].includes(text)) return text;
    throw new InputError('"is" compares a lane with the others: "is lowest" or "is highest"');
  }
  if (text.includes('/')) {
    const right = readFigure(text, runs);
    if (isTime(left.field) !== isTime(right.field))
      throw new InputError('a time can be compared only with a time');
    return right;
  }
  const [, digits, unit] = /^(-?\d+(?:\.\d+)?) ?(us|µs|ms|s|%)?$/.exec(text) ?? [];
  if (digits && isTime(left.field) && (!unit || unit === '%'))
    throw new InputError('give the time a unit: us, ms or s');
  if (digits) return boundOn(left.field, Number(digits), unit);
  if (operator in ORDERS || !/^[a-z][\w-]*$/i.test(text))
    throw new InputError(`expected a number or a figure after ${operator}, found "${text}"`);
  return WORDS.has(text) ? (WORDS.get(text) as FieldValue) : text;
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
  const measure = (figure: MetricRef) => operand(figure.field, valueOf(figure, evidence(figure.run)));
  return compare(measure(left), operator, isFigure(right) ? measure(right) : right);
}
