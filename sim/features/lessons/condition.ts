// A lesson's condition compares a figure with a number, a word, another figure, or the same figure of the other lanes.
import { distance } from 'fastest-levenshtein';
import { InputError } from '../../base/input-error.ts';
import { CAUSES } from '../../run/causes.ts';
import { metricNamed } from '../../scenarios/metrics.ts';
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

/** These fields hold the name of a check or a cause. Schemes add their own, so no list has them all. */
const NAMED = /(^|\.)(verdict|check|cause|outcome|dominantPhase|forgeableBy|coveredBits)$/;

/** Refuses a condition whose figures the runs lack, or whose word or number could never equal its figure. */
export function checkCondition(condition: Condition, evidence: (run: string) => Evidence): void {
  const { left, operator, right } = condition;
  const [value] = figuresOf(condition).map((figure) => valueOf(figure, evidence(figure.run)));
  if (isFigure(right) || right === null) return;
  const refuse = (advice: string) => new InputError(`${left.field} is never "${String(right)}"; ${advice}`);
  const type = value === null && metricNamed(left.field).unit !== '' ? 'number' : typeof value;
  if (type === 'boolean' && typeof right !== 'boolean') throw refuse('write true or false');
  if (operator === 'is') return;
  const isMixed = left.field.endsWith('coveredBits') && right === 'all';
  if (type === 'number' && typeof right !== 'number' && !isMixed) throw refuse('write a number, or none');
  if (typeof value !== 'string' || !NAMED.test(left.field)) return;
  if (typeof right === 'boolean') throw refuse(`write a word, such as ${value}`);
  const word = String(right);
  const isMisspelt = word !== value && distance(word.toLowerCase(), value.toLowerCase()) <= 2;
  if (typeof right === 'string' && isMisspelt && !(word in CAUSES)) throw refuse(`did you mean ${value}?`);
}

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
