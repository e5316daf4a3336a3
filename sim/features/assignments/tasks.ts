// Reads the four kinds of task, after a student's numbers have been put in.
import { InputError, KeyError, under } from '../../base/input-error.ts';
import { MICROSECONDS } from '../../base/units.ts';
import { hint, validate } from '../../base/validate.ts';
import type { ScenarioInput } from '../../scenarios/changes.ts';
import { metricNamed } from '../../scenarios/metrics.ts';
import { figuresOf, readCondition } from '../lessons/condition.ts';
import { statementsAt, type Statement } from '../lessons/lesson.ts';
import { figuresIn, readFigure, readText, type LessonText, type MetricRef } from '../lessons/metric-ref.ts';
import type { LessonRun } from '../lessons/runs.ts';
import type { Draws } from './draw.ts';
import {
  allows,
  ASSIGNMENT_LIMITS,
  choiceTask,
  designTask,
  forgeryTask,
  numberTask,
  type AllowedValues,
  type ForgeableScheme,
  type Setting,
} from './format.ts';

export interface NumberTask {
  kind: 'number';
  figure: MetricRef;
  /** The unit in which the student answers. The figure is multiplied by `scale` to give it. */
  unit: string;
  scale: number;
  tolerance: { amount: number; isPercent: boolean };
}

export interface ChoiceTask {
  kind: 'choice';
  /** In this student's order. If any has `right`, the runs have no say. */
  choices: (Statement & { right?: boolean })[];
}

export interface DesignTask {
  kind: 'design';
  show: string;
  controls: Record<string, AllowedValues>;
  goal: string[];
  solution: Record<string, Setting>[];
}

export interface ForgeryTask {
  kind: 'forgery';
  scheme: ForgeableScheme;
  /** Gives the private key and the messages. */
  draws: Draws;
}

export type Task = { task: string; title: string; text: LessonText; points: number; show?: string } & (
  NumberTask | ChoiceTask | DesignTask | ForgeryTask
);

/** Removes the errors of binary fractions, so that 0.1 + 0.2 is shown as 0.3. */
export const rounded = (value: number): number => Number(value.toPrecision(12));

/** The right answer to a number task, and how far from it an answer may be. */
export interface RightNumber {
  value: number;
  margin: number;
}

export const isWithin = (answer: number, { value, margin }: RightNumber): boolean =>
  rounded(value - margin) <= answer && answer <= rounded(value + margin);

/** What solves a task for one student. It shows how far a copied answer would get, and never leaves the lecturer. */
export type Solved = RightNumber | string | undefined;

type Runs = ReadonlyMap<string, { run: LessonRun }>;

function readTolerance(given: number | string, unit: string): NumberTask['tolerance'] {
  if (typeof given === 'number') return { amount: given, isPercent: false };
  const [, digits] = /^(\d+(?:\.\d+)?) ?%$/.exec(given) ?? [];
  if (unit === '%')
    throw new InputError('the figure is a share, so give the percentage points as a plain number');
  if (!digits) throw new InputError('expected a plain number in the answer’s unit, or a share such as 2%');
  return { amount: Number(digits), isPercent: true };
}

function readNumberTask(written: ScenarioInput, runs: Runs) {
  const { number, unit: asked, tolerance: given, ...common } = validate(numberTask, written);
  const figure = under(['number'], () => readFigure(number, [...runs.keys()]));
  const quoted = figuresIn(under(['text'], () => readText(common.text, [...runs.keys()])));
  if (quoted.some((one) => JSON.stringify(one) === JSON.stringify(figure)))
    throw new KeyError(['text'], 'it quotes the number that the task asks for');
  const own = metricNamed(figure.field).unit;
  const ownUs = MICROSECONDS[own];
  if (asked && !ownUs) throw new KeyError(['unit'], `${figure.field} is not a time, so it takes no unit`);
  const unit = asked?.replace('us', 'µs') ?? (own === 'share' ? '%' : own);
  const scale = ownUs ? ownUs / MICROSECONDS[unit]! : own === 'share' ? 100 : 1;
  const tolerance = under(['tolerance'], () => readTolerance(given, unit));
  return { ...common, kind: 'number' as const, figure, unit, scale, tolerance };
}

function readChoiceTask(written: ScenarioInput, runs: Runs, draws: Draws) {
  const { choices: offered, ...common } = validate(choiceTask, written);
  const withoutIf = offered.filter((choice) => !choice.if).length;
  const isFixed = offered.some(({ right }) => right);
  if (withoutIf !== offered.length && isFixed)
    throw new KeyError(['choices'], 'mark the right choice by "right: true" or by "if", and not by both');
  if (withoutIf > 1 && !isFixed)
    throw new KeyError(['choices'], 'only one choice may be without an "if", unless one has "right: true"');
  const choices = statementsAt(['choices'], offered, [...runs.keys()]).map((choice, i) => ({
    ...choice,
    right: offered[i]!.right,
  }));
  return { ...common, kind: 'choice' as const, choices: draws.shuffled(choices, 'choices') };
}

/** Throws unless the design changes only what the task allows. */
export function checkAllowed(controls: DesignTask['controls'], design: Record<string, Setting>): void {
  for (const [key, value] of Object.entries(design)) {
    if (!Object.hasOwn(controls, key))
      throw new KeyError([key], 'the task does not allow this to be changed');
    if (!allows(controls[key]!, value)) throw new KeyError([key], `the task does not allow ${String(value)}`);
  }
}

function readDesignTask(written: ScenarioInput, runs: Runs) {
  const task = validate(designTask, written);
  const { show, controls, goal, solution } = task;
  if (runs.get(show)!.run.view !== 'lab') throw new KeyError(['show'], 'a design needs a run of the Lab');
  const count = Object.keys(controls).length;
  if (count === 0 || count > ASSIGNMENT_LIMITS.controls)
    throw new KeyError(['controls'], `a design has 1 to ${ASSIGNMENT_LIMITS.controls} controls`);
  const figures = under(['goal'], () =>
    goal.flatMap((one) => figuresOf(readCondition(one, [...runs.keys()]))),
  );
  if (figures.some(({ run }) => run !== show))
    throw new KeyError(['goal'], `a goal may name only ${show}, the run that the student changes`);
  solution.forEach((one, i) =>
    under(['solution', ...(solution.length > 1 ? [i] : [])], () => checkAllowed(controls, one)),
  );
  return { ...task, kind: 'design' as const };
}

function readForgeryTask(written: ScenarioInput, _: Runs, draws: Draws) {
  const { forgery: scheme, ...common } = validate(forgeryTask, written);
  return { ...common, kind: 'forgery' as const, scheme, draws };
}

/** By the key that marks each kind. */
const READERS = {
  number: readNumberTask,
  choices: readChoiceTask,
  goal: readDesignTask,
  forgery: readForgeryTask,
};

export function readTask(written: ScenarioInput, runs: Runs, draws: Draws): Task {
  const names = [...runs.keys()];
  const { show } = written;
  if (typeof show === 'string' && !runs.has(show))
    throw new KeyError(['show'], `there is no run called ${show}; ${hint(show, names)}`);
  const [, read] = Object.entries(READERS).find(([key]) => key in written) ?? [];
  if (!read) throw new InputError(`a task needs one of the keys ${Object.keys(READERS).join(', ')}`);
  const task = read(written, runs, draws);
  return { ...task, text: under(['text'], () => readText(task.text, names)) };
}
