// Sets and marks one student's tasks, and tries a student's design or forgery. Both front ends do so in workers.
import { loadCore } from '../../../wasm/index.ts';
import { InputError, KeyError, under } from '../../base/input-error.ts';
import { validate } from '../../base/validate.ts';
import { number } from '../../base/wording.ts';
import type { Student } from '../../formats/table/roster.ts';
import { checkCondition, figuresOf, holds, readCondition } from '../lessons/condition.ts';
import { figuresIn, inWords, valueOf, type MetricRef } from '../lessons/metric-ref.ts';
import type { Evidence } from '../lessons/runs.ts';
import { evidenceOf } from '../lessons/service.ts';
import { readAssignment, type Variant } from './assignment.ts';
import { stageForgery, whyNoForgery } from './challenges.ts';
import { controlsFor, designedRun, inPlainWords } from './design.ts';
import { Draws } from './draw.ts';
import { evaluateFormula } from './forging.ts';
import { ASSIGNMENT_LIMITS } from './format.ts';
import type { StudentMarks } from './marks.ts';
import type { SetEntry, SetSource } from './set.ts';
import {
  checkAllowed,
  isWithin,
  rounded,
  type RightNumber,
  type Solved,
  type ChoiceTask,
  type NumberTask,
  type Task,
} from './tasks.ts';
import {
  ANSWERS,
  answerTo,
  worksheetAddress,
  type Answer,
  type AnswerFile,
  type Challenge,
  type WorksheetTask,
} from './worksheet.ts';

/** Like `under`, for work that is awaited. */
async function underAwaited<T>(path: KeyError['path'], work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) =>
    under(path, () => {
      throw error;
    }),
  );
}

/** One student's runs, each computed when it is first needed. */
class StudentRuns {
  private readonly found = new Map<string, Evidence>();

  constructor(readonly runs: Variant['runs']) {}

  readonly of = (name: string): Evidence => this.found.get(name)!;

  async compute(figures: Pick<MetricRef, 'run'>[]): Promise<void> {
    for (const { run } of figures)
      if (!this.found.has(run))
        this.found.set(run, await underAwaited(['runs', run], evidenceOf(this.runs.get(run)!.run)));
  }

  digests = (): Record<string, string> =>
    Object.fromEntries([...this.found].map(([name, { digest = '' }]) => [name, digest]));
}

/** The figures on which a number or a choice depends. */
function figuresDeciding(task: Task): MetricRef[] {
  if (task.kind === 'number') return [task.figure];
  return task.kind === 'choice'
    ? task.choices.flatMap(({ conditions }) => conditions.flatMap(figuresOf))
    : [];
}

function rightNumber({ figure, scale, tolerance }: NumberTask, runs: StudentRuns): RightNumber | undefined {
  const found = under(['number'], () => valueOf(figure, runs.of(figure.run)));
  if (typeof found !== 'number' || !Number.isFinite(found)) return undefined;
  const value = rounded(found * scale);
  return { value, margin: tolerance.amount * (tolerance.isPercent ? Math.abs(value) / 100 : 1) };
}

function rightChoices({ choices }: ChoiceTask, runs: StudentRuns): boolean[] {
  if (choices.some(({ right }) => right)) return choices.map(({ right = false }) => right);
  const held = choices.map(({ conditions }) =>
    conditions.length > 0 ? conditions.every((one) => holds(one, runs.of)) : undefined,
  );
  return held.map((one) => one ?? !held.includes(true));
}

/** Runs a design, and says of each condition of the goal whether it holds, and what its figure is. */
export async function tryDesign(
  { run, show, goal }: Pick<WorksheetTask<'design'>, 'run' | 'show' | 'goal'>,
  design: Answer<'design'>,
): Promise<{ goal: string; met: boolean; found: string }[]> {
  const evidence = await evidenceOf(designedRun(run, design));
  return goal.map((source) => {
    const condition = readCondition(source, [show]);
    const found = inWords(condition.left.field, valueOf(condition.left, evidence));
    return { goal: inPlainWords(condition, evidence), met: holds(condition, () => evidence), found };
  });
}

export const tryForgery = async (
  challenge: Challenge,
  answer: Omit<Answer<'forgery'>, 'formula'>,
): Promise<string | undefined> => whyNoForgery(await loadCore(), challenge, answer);

/** Returns the task as the student sees it, or says why these numbers make it unsolvable. */
async function setTask(
  task: Task,
  runs: StudentRuns,
): Promise<{ shown: WorksheetTask; solved?: Solved } | string> {
  const text = under(['text'], () =>
    task.text.map((part) =>
      typeof part === 'string' ? part : inWords(part.field, valueOf(part, runs.of(part.run))),
    ),
  ).join('');
  const run = task.show === undefined ? undefined : runs.runs.get(task.show)!.written;
  const common = { task: task.task, title: task.title, text, points: task.points, ...(run && { run }) };
  switch (task.kind) {
    case 'number': {
      const { unit, tolerance } = task;
      const solved = rightNumber(task, runs);
      const measure = tolerance.isPercent ? '%' : ` ${unit === '%' ? 'percentage points' : unit}`;
      const within = `${tolerance.amount}${measure}`.trim();
      return solved
        ? { shown: { ...common, kind: 'number', unit, within }, solved }
        : 'its figure is not a number';
    }
    case 'choice': {
      for (const { path, conditions } of task.choices)
        under(path, () => conditions.forEach((one) => checkCondition(one, runs.of)));
      const right = rightChoices(task, runs);
      if (new Set(right).size === 1) return right[0] ? 'every choice is right' : 'no choice is right';
      return { shown: { ...common, kind: 'choice', choices: task.choices.map((choice) => choice.text) } };
    }
    case 'design': {
      const { show, goal } = task;
      const controls = controlsFor(task.controls, runs.of(show));
      const shown = { ...common, kind: 'design' as const, run: run!, show, controls, goal };
      const conditions = goal.map((source) => readCondition(source, [show]));
      under(['goal'], () => conditions.forEach((one) => checkCondition(one, runs.of)));
      if (conditions.every((one) => holds(one, runs.of))) return 'its goal is met before any change';
      let missed = '';
      for (const design of task.solution) {
        const failed = (await underAwaited(['solution'], tryDesign(shown, design))).find(({ met }) => !met);
        if (!failed) return { shown, solved: JSON.stringify(design) };
        missed = `"${failed.goal}" fails with ${failed.found}`;
      }
      return `no solution meets its goal; ${missed}`;
    }
    case 'forgery': {
      const { challenge, solution } = stageForgery(await loadCore(), task);
      const signature = evaluateFormula(solution.formula, challenge);
      return (
        (await tryForgery(challenge, { ...solution, signature })) ?? {
          shown: { ...common, kind: 'forgery', challenge },
        }
      );
    }
  }
}

async function setVariant(variant: Variant) {
  const runs = new StudentRuns(variant.runs);
  const tasks = [];
  for (const [i, task] of variant.tasks.entries()) {
    // An attack was checked as it was read, and staging it for each student would take most of the time.
    const isStaged = task.show === undefined || variant.runs.get(task.show)!.run.view === 'attacks';
    const shown = isStaged ? [] : [{ run: task.show! }];
    await runs.compute([...shown, ...figuresIn(task.text), ...figuresDeciding(task)]);
    const one = await underAwaited(['tasks', i], setTask(task, runs));
    if (typeof one === 'string') return { unsolvable: { at: i, why: one } };
    tasks.push(one);
  }
  return { tasks, digests: runs.digests() };
}

const numbersInWords = ({ numbers }: Variant) =>
  numbers.size > 0 ? ` (${[...numbers].map(([name, value]) => `${name} ${String(value)}`).join(', ')})` : '';

/** A thread's errors lose their class, so a fault in the assignment is returned. */
export async function setStudent(
  { file, secret }: SetSource,
  student: Student,
): Promise<{ entry: SetEntry; solved: Solved[] } | { fault: string }> {
  const { id, name, summary, variant: variantFor, located } = readAssignment(file);
  const draws = new Draws(secret, [id, student.id]);
  try {
    for (let draw = 0; ; draw++) {
      const variant = variantFor(draws.within(draw));
      const { tasks, digests, unsolvable } = await setVariant(variant);
      if (tasks) {
        const ticket = draws.hex('ticket').slice(0, 32);
        const worksheet = {
          assignment: id,
          name,
          summary,
          student,
          ticket,
          tasks: tasks.map(({ shown }) => shown),
        };
        under(['tasks'], () => worksheetAddress(worksheet));
        return { entry: { draw, digests, worksheet }, solved: tasks.map(({ solved }) => solved) };
      }
      if (draw + 1 === ASSIGNMENT_LIMITS.draws)
        throw new KeyError(
          ['tasks', unsolvable.at],
          `${student.name} cannot solve it with any of ${draw + 1} draws. In the last${numbersInWords(variant)}, ${unsolvable.why}`,
        );
    }
  } catch (error) {
    if (error instanceof InputError) return { fault: located(error) };
    throw error;
  }
}

/** Says why an answer earns nothing, or returns undefined if it is right. */
async function whyWrong(
  task: Task,
  shown: WorksheetTask,
  given: unknown,
  runs: StudentRuns,
): Promise<string | undefined> {
  switch (task.kind) {
    case 'number': {
      const [answer, right] = [validate(ANSWERS.number, given), rightNumber(task, runs)];
      if (right && isWithin(answer, right)) return undefined;
      const inUnit = (value: number) => `${number(value, 4)} ${task.unit}`.trim();
      return `the answer is ${right ? inUnit(right.value) : 'not a number'}, not ${inUnit(answer)}`;
    }
    case 'choice': {
      const right = rightChoices(task, runs);
      if (right[validate(ANSWERS.choice, given) - 1]) return undefined;
      return `the right choice is "${task.choices[right.indexOf(true)]?.text ?? 'none'}"`;
    }
    case 'design': {
      const design = validate(ANSWERS.design, given);
      checkAllowed(task.controls, design);
      const failed = (await tryDesign({ ...task, run: runs.runs.get(task.show)!.written }, design)).find(
        ({ met }) => !met,
      );
      return failed && `the goal "${failed.goal}" fails with ${failed.found}`;
    }
    case 'forgery':
      return tryForgery((shown as WorksheetTask<'forgery'>).challenge, validate(ANSWERS.forgery, given));
  }
}

export async function markStudent(
  { file, secret }: SetSource,
  { draw, digests, worksheet }: SetEntry,
  answers: AnswerFile['answers'],
): Promise<StudentMarks> {
  const assignment = readAssignment(file);
  const variant = assignment.variant(new Draws(secret, [assignment.id, worksheet.student.id, draw]));
  const runs = new StudentRuns(variant.runs);
  const tasks = [];
  let runsDiffer = false;
  for (const [i, task] of variant.tasks.entries()) {
    const given = answerTo(answers, task.task);
    let why: string | undefined = 'not answered';
    if (given !== undefined) {
      await runs.compute(figuresDeciding(task));
      why = await whyWrong(task, worksheet.tasks[i]!, given, runs).catch((error: unknown) => {
        if (error instanceof InputError) return `the answer is not valid (${error.message.slice(0, 200)})`;
        throw error;
      });
      const used = task.kind === 'design' ? [{ run: task.show }] : figuresDeciding(task);
      if (why !== undefined) await runs.compute(used);
      runsDiffer ||= why !== undefined && used.some(({ run }) => runs.digests()[run] !== digests[run]);
    }
    tasks.push({ points: why === undefined ? task.points : 0, whyWrong: why });
  }
  return { tasks, runsDiffer };
}
