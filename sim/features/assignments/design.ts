// The scenario of a design, and the controls that a student gets for it.
import { DEVICES } from '../../auth/devices/built-in.ts';
import { InputError, under } from '../../base/input-error.ts';
import { validate } from '../../base/validate.ts';
import { withChanges, type ScenarioInput } from '../../scenarios/changes.ts';
import { metricNamed } from '../../scenarios/metrics.ts';
import type { Condition } from '../lessons/condition.ts';
import { valueOf, type MetricRef } from '../lessons/metric-ref.ts';
import { readRun, type Evidence, type LessonRun } from '../lessons/runs.ts';
import { describeKey } from '../sweep/axis.ts';
import { allows, setting, type AllowedValues } from './format.ts';
import type { Answer, DesignControl } from './worksheet.ts';

/** `written` has the keys of a lesson's run. */
export function designedRun(written: ScenarioInput, design: Answer<'design'>): LessonRun {
  const run = readRun(written);
  if (run.view !== 'lab') throw new InputError('a design needs a run of the Lab');
  return { ...run, scenario: withChanges(run.scenario, { set: design }) };
}

function controlFor(key: string, allowed: AllowedValues, start: Evidence): DesignControl {
  const { kind } = start.figures as { kind: string };
  const schemes = start.lanes.map(({ scheme, label }) => ({ id: scheme, label }));
  const {
    title,
    unit,
    type,
    minimum = -Infinity,
    maximum = Infinity,
    ...parameter
  } = describeKey(key, { kind, schemes });
  const [, lane, field = key] = /^(?!devices\.|pricesUs\.)(.+)\.(\w+)$/.exec(key) ?? [];
  const value = valueOf({ run: '', lane, field }, start);
  if (value === null) throw new InputError('give it a value in the run, for the design to start from');
  if (!allows(allowed, value))
    throw new InputError(`the run starts with ${String(value)}, which is not allowed here`);

  const choices: unknown[] | undefined = /^devices?\b/.test(key)
    ? DEVICES.map(({ id }) => id)
    : parameter.enum;
  if (choices && !Array.isArray(allowed)) throw new InputError(`give a list, from ${choices.join(', ')}`);
  for (const one of Array.isArray(allowed) ? allowed : [allowed.from, allowed.to]) {
    if (choices && !choices.includes(one))
      throw new InputError(`${String(one)} is not one of ${choices.join(', ')}`);
    if (typeof one === 'number' && (one < minimum || one > maximum))
      throw new InputError(`${one} is out of range (${minimum} to ${maximum})`);
  }
  return {
    key,
    title,
    ...(unit && { unit }),
    whole: type === 'integer',
    allowed,
    start: validate(setting, value),
  };
}

/** `start` is the run before any change. */
export const controlsFor = (controls: Record<string, AllowedValues>, start: Evidence): DesignControl[] =>
  Object.entries(controls).map(([key, allowed]) =>
    under(['controls', key], () => controlFor(key, allowed, start)),
  );

const SIGNS: Partial<Record<string, string>> = { '<=': '≤', '>=': '≥', '!=': '≠' };

function figureInWords({ lane, field }: MetricRef, evidence: Evidence): string {
  const { title } = metricNamed(field);
  if (lane === undefined) return title;
  return `${valueOf({ run: '', lane, field: 'label' }, evidence) as string}: ${title}`;
}

/** A condition of a goal as a student reads it, such as "RA: Worst latency ≤ 2 ms". */
export function inPlainWords({ source, left, operator, right }: Condition, evidence: Evidence): string {
  const written = source.slice(source.indexOf(` ${operator} `) + operator.length + 2);
  const bound = typeof right === 'object' && right !== null ? figureInWords(right, evidence) : written;
  return `${figureInWords(left, evidence)} ${SIGNS[operator] ?? operator} ${bound}`;
}
