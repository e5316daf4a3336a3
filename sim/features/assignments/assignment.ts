// Reads an assignment file, and makes each student's variant of it by putting their numbers and seed in.
import { InputError, KeyError, under, type KeyPath } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { hint, validate } from '../../base/validate.ts';
import { readDocument } from '../../formats/document/document.ts';
import { isScenarioInput, type ScenarioInput } from '../../scenarios/changes.ts';
import { identifier } from '../lessons/format.ts';
import { readRun, type LessonRun } from '../lessons/runs.ts';
import { Draws } from './draw.ts';
import {
  ASSIGNMENT_LIMITS,
  assignmentFile,
  derivedNumber,
  drawnList,
  drawnRange,
  OTHER_COLUMNS,
  type Setting,
} from './format.ts';
import { readTask, rounded, type Task } from './tasks.ts';

/** The file as it was written. */
export interface AssignmentFile {
  name: string;
  text: string;
}

export interface Assignment {
  id: string;
  name: string;
  summary: string;
  file: AssignmentFile;
  tasks: { task: string; points: number }[];
  variant: (draws: Draws) => Variant;
  /** The message of a fault, with the file and line of its key. */
  located: (error: InputError) => string;
}

export interface Variant {
  numbers: ReadonlyMap<string, Setting>;
  /** `written` has the keys of the file, with this student's numbers and seed. */
  runs: Map<string, { written: ScenarioInput; run: LessonRun }>;
  tasks: Task[];
}

function drawNumber(
  written: unknown,
  below: (count: number) => number,
  earlier: Variant['numbers'],
): Setting {
  if (Array.isArray(written)) return validate(drawnList, written)[below(written.length)]!;
  if (isScenarioInput(written) && 'of' in written) {
    const { of, times, plus } = validate(derivedNumber, written);
    const base = earlier.get(of);
    if (typeof base !== 'number')
      throw new KeyError(['of'], `${of} is not a number that stands above this one`);
    return rounded(base * times + plus);
  }
  const { from, to, step } = validate(drawnRange, written);
  return rounded(from + step * below(Math.floor(rounded((to - from) / step)) + 1));
}

function drawNumbers(written: Record<string, unknown>, draws: Draws): Variant['numbers'] {
  const numbers = new Map<string, Setting>();
  for (const [name, one] of Object.entries(written)) {
    under(['numbers', name], () => {
      if (!/^[a-z][a-z\d]*$/i.test(name))
        throw new InputError('a name has only letters and digits, a letter first');
      numbers.set(
        name,
        drawNumber(one, (count) => draws.within('numbers').below(count, name), numbers),
      );
    });
  }
  return numbers;
}

/** Replaces each `$name`. Where that is a whole value, a number stays a number. */
function filledIn(value: unknown, numbers: Variant['numbers'], path: KeyPath): unknown {
  if (Array.isArray(value)) return value.map((item, i) => filledIn(item, numbers, [...path, i]));
  if (isScenarioInput(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, filledIn(item, numbers, [...path, key])]),
    );
  if (typeof value !== 'string') return value;
  function named(name: string): Setting {
    if (numbers.has(name)) return numbers.get(name)!;
    throw new KeyError(path, `$${name} is not among the numbers; ${hint(name, [...numbers.keys()])}`);
  }
  if (/^\$[a-z][a-z\d]*$/i.test(value)) return named(value.slice(1));
  return value.replace(/\$([a-z][a-z\d]*)/gi, (_, name: string) => String(named(name)));
}

/** A run that names a seed keeps it. Inside takes none. */
function seeded(written: ScenarioInput, seed: number): ScenarioInput {
  if ('attack' in written) return { seed, ...written };
  const { scenario = {} } = written;
  return 'inside' in written || !isScenarioInput(scenario)
    ? written
    : { ...written, scenario: { seed, ...scenario } };
}

function checkHead({ runs, tasks }: Pick<Assignment, 'tasks'> & { runs: object }): void {
  if (Object.keys(runs).length > ASSIGNMENT_LIMITS.runs)
    throw new KeyError(['runs'], `has more than the limit of ${ASSIGNMENT_LIMITS.runs}`);
  const columns = [...OTHER_COLUMNS];
  for (const [i, { task }] of tasks.entries()) {
    if (columns.includes(task))
      throw new KeyError(['tasks', i, 'task'], `the marks already have a column called ${task}`);
    columns.push(task);
  }
}

/** Finds every error that can be found without running anything, in one variant. */
export function readAssignment(file: AssignmentFile): Assignment {
  const document = readDocument(file.name, file.text);
  function located(error: InputError): string {
    try {
      return document.read(() => {
        throw error;
      });
    } catch (withLine) {
      return messageOf(withLine);
    }
  }
  return document.read((value) => {
    const written = validate(assignmentFile, value);
    checkHead(written);

    function variant(draws: Draws): Variant {
      const numbers = drawNumbers(written.numbers, draws);
      const seed = draws.below(2 ** 32, 'seed');
      const runs: Variant['runs'] = new Map();
      for (const [name, given] of Object.entries(written.runs)) {
        const own = seeded(filledIn(given, numbers, ['runs', name]) as ScenarioInput, seed);
        under(['runs', name], () =>
          runs.set(validate(identifier, name), { written: own, run: readRun(own) }),
        );
      }
      const tasks = written.tasks.map((given, i) => {
        const own = filledIn(given, numbers, ['tasks', i]) as ScenarioInput;
        return under(['tasks', i], () => readTask(own, runs, draws.within('task', given.task)));
      });
      return { numbers, runs, tasks };
    }

    variant(new Draws('00', []));
    const { assignment: id, name, summary, tasks } = written;
    return { id, name, summary, file, tasks, variant, located };
  });
}
