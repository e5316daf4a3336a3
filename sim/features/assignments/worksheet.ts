// What a student gets and gives back. The link holds a worksheet, which has only what the student may know. The
// answers are kept in the browser, and handed in, as one JSON document.
import { z } from 'zod';
import { InputError, under } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { packJson, unpackJson } from '../../formats/packed.ts';
import { conditions, identifier, words } from '../lessons/format.ts';
import { readRun } from '../lessons/runs.ts';
import { allowedValues, ASSIGNMENT_LIMITS, forgeableScheme, setting } from './format.ts';

const LINK_VERSION = 1;

const line = z.string().max(200).overwrite(plainText);
const hexText = z.string().regex(/^([0-9a-f]{2})*$/, 'is not hexadecimal');

const challenge = z.strictObject({
  scheme: forgeableScheme,
  params: z.record(z.string(), z.number()),
  publicKey: z.record(line, z.union([hexText, z.number()])),
  seen: z
    .array(z.strictObject({ message: line, signature: hexText }))
    .min(1)
    .max(20),
});
export type Challenge = z.output<typeof challenge>;

const control = z.strictObject({
  key: line,
  title: line,
  unit: line.optional(),
  whole: z.boolean(),
  allowed: allowedValues,
  start: setting,
});
export type DesignControl = z.output<typeof control>;

const common = {
  task: identifier,
  title: words(60),
  text: words(2000),
  points: z.number(),
  /** The run that the task shows, with the keys of a lesson's run. */
  run: z.record(z.string(), z.unknown()).optional(),
};

const worksheetTask = z.discriminatedUnion('kind', [
  z.strictObject({ ...common, kind: z.literal('number'), unit: line, within: line }),
  z.strictObject({ ...common, kind: z.literal('choice'), choices: z.array(words(200)).max(20) }),
  z.strictObject({
    ...common,
    kind: z.literal('design'),
    run: common.run.unwrap(),
    /** The run's name in the goal. */
    show: identifier,
    controls: z.array(control).max(ASSIGNMENT_LIMITS.controls),
    goal: conditions,
  }),
  z.strictObject({ ...common, kind: z.literal('forgery'), challenge }),
]);
export type WorksheetTask<Kind = string> = Extract<z.output<typeof worksheetTask>, { kind: Kind }>;

export const worksheetSchema = z.strictObject({
  assignment: identifier,
  name: words(60),
  summary: words(700),
  student: z.strictObject({ id: line, name: line }),
  /** Only this student's link has it, and an answer file must repeat it. */
  ticket: hexText.length(32),
  tasks: z.array(worksheetTask).max(ASSIGNMENT_LIMITS.tasks),
});
export type Worksheet = z.output<typeof worksheetSchema>;

/** The part of a student's link that follows the site's address. */
export function worksheetAddress(worksheet: Worksheet): string {
  const packed = packJson(validate(worksheetSchema, worksheet), LINK_VERSION);
  if (!packed) throw new InputError('the tasks are too large for a link; split the assignment in two');
  return `#lessons/assignment?tasks=${packed}`;
}

export function unpackWorksheet(packed: string): Worksheet {
  const worksheet = validate(worksheetSchema, unpackJson(packed, LINK_VERSION, 'assignment'));
  for (const [i, { run }] of worksheet.tasks.entries())
    if (run) under(['tasks', i, 'run'], () => readRun(run));
  return worksheet;
}

/** The answer to each kind of task. A choice is counted from 1, in the student's own order. */
export const ANSWERS = {
  number: z.number(),
  choice: z.int().min(1),
  design: z.record(z.string(), setting),
  /** The formula is kept for the student. Only the signature that it gave is marked. */
  forgery: z.object({
    message: z.string().max(1000),
    formula: z.string().default(''),
    signature: z.string(),
  }),
};
export type Answer<Kind extends keyof typeof ANSWERS> = z.output<(typeof ANSWERS)[Kind]>;

/** Each answer is checked as its task is marked, so that a damaged one costs only its own points. */
export const answerFile = z.object({
  version: formatVersion,
  assignment: line,
  student: line,
  ticket: line,
  answers: z.record(z.string(), z.unknown()),
});
export type AnswerFile = z.output<typeof answerFile>;

export const answerTo = (answers: AnswerFile['answers'], task: string): unknown =>
  Object.hasOwn(answers, task) ? answers[task] : undefined;

export const blankAnswers = ({ assignment, student, ticket }: Worksheet): AnswerFile => ({
  version: 1,
  assignment,
  student: student.id,
  ticket,
  answers: {},
});
