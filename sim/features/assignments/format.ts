// The keys of an assignment file. docs/reference/assignments.md explains them.
import { z } from 'zod';
import { formatVersion } from '../../base/validate.ts';
import { conditions, identifier, LESSON_LIMITS, words } from '../lessons/format.ts';

export const ASSIGNMENT_LIMITS = {
  bytes: LESSON_LIMITS.bytes,
  runs: LESSON_LIMITS.runs,
  tasks: 20,
  controls: 8,
  solutions: 20,
  students: 2000,
  /** How often a student's numbers are drawn before the assignment is refused as unsolvable. */
  draws: 20,
  setBytes: 64 * 2 ** 20,
  answerBytes: 100_000,
  zipBytes: 256 * 2 ** 20,
};

/** The columns of the marks that are not tasks. */
export const OTHER_COLUMNS = ['id', 'name', 'total', 'feedback'];

export const setting = z.union(
  [z.number(), words(60), z.boolean()],
  'expected a number, text, true or false',
);
export type Setting = z.output<typeof setting>;

const settings = z.array(setting).min(1).max(1000);
const ends = { from: z.number(), to: z.number() };
const rises = [
  ({ from, to }: { from: number; to: number }) => from < to,
  '"from" must be below "to"',
] as const;

export const drawnRange = z
  .strictObject({ ...ends, step: z.number().positive().default(1) })
  .refine(...rises);
export const derivedNumber = z.strictObject({
  of: z.string(),
  times: z.number().default(1),
  plus: z.number().default(0),
});
export const drawnList = settings;

/** The values that a control of a design may take. */
export const allowedValues = z.union(
  [settings, z.strictObject(ends).refine(...rises)],
  'expected a list of values, or a range such as { from: 10, to: 100 }',
);
export type AllowedValues = z.output<typeof allowedValues>;

export const allows = (allowed: AllowedValues, value: Setting): boolean =>
  Array.isArray(allowed)
    ? allowed.includes(value)
    : typeof value === 'number' && value >= allowed.from && value <= allowed.to;

/** The keys of a task that are the same for every student. */
const taskHead = { task: identifier, points: z.number().positive().max(1000).default(1) };

export const assignmentFile = z.strictObject({
  version: formatVersion,
  assignment: identifier,
  name: words(60),
  summary: words(700),
  numbers: z.record(z.string(), z.unknown()).default({}),
  runs: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  tasks: z.array(z.looseObject(taskHead)).min(1).max(ASSIGNMENT_LIMITS.tasks),
});

const common = { ...taskHead, title: words(60), text: words(700), show: identifier.optional() };

export const numberTask = z.strictObject({
  ...common,
  number: words(200),
  unit: z.enum(['us', 'µs', 'ms', 's']).optional(),
  tolerance: z.union([z.number().min(0), words(20)], 'expected a number, or a share such as 2%'),
});

export const choiceTask = z.strictObject({
  ...common,
  choices: z
    .array(z.strictObject({ text: words(200), if: conditions.optional(), right: z.boolean().optional() }))
    .min(2)
    .max(LESSON_LIMITS.choices),
});

export const designTask = z.strictObject({
  ...common,
  show: identifier,
  controls: z.record(words(100), allowedValues),
  goal: conditions,
  solution: z.preprocess(
    (given): unknown => (given === undefined || Array.isArray(given) ? given : [given]),
    z.array(z.record(z.string(), setting)).min(1).max(ASSIGNMENT_LIMITS.solutions),
  ),
});

export const forgeableScheme = z.enum(['ra', 'condensed-rsa', 'hash-list']);
export type ForgeableScheme = z.output<typeof forgeableScheme>;

export const forgeryTask = z.strictObject({ ...common, forgery: forgeableScheme });
