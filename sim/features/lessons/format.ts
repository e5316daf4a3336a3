// The keys of a lesson file. docs/reference/lessons.md explains them.
import { z } from 'zod';
import { plainText } from '../../base/plain-text.ts';
import { sharedRunSchema } from '../../formats/saved-run/shared-run.ts';
import { MOST_LANES } from '../../run/common-params.ts';
import { seedParam } from '../../engine/seed.ts';
import { formatVersion } from '../../base/validate.ts';

export const LESSON_LIMITS = { bytes: 100_000, runs: 12, steps: 40, choices: 6, claims: 40 };

export const words = (most: number) =>
  z
    .string()
    .trim()
    .min(1, 'is empty')
    .max(most, `is longer than the limit of ${most} characters`)
    .overwrite((text) => text.split('\n').map(plainText).join('\n'));

export const identifier = z
  .string()
  .regex(/^[a-z][a-z\d-]{0,39}$/, 'expected up to 40 small letters, digits and hyphens, a letter first');

/** One condition, or several that must all hold. */
export const conditions = z.preprocess(
  (given) => (typeof given === 'string' ? [given] : given),
  z.array(words(200)).min(1).max(12),
);

export const labRun = sharedRunSchema.pick({ preset: true, scenario: true, hidden: true });

export const insideRun = z.strictObject({
  inside: words(60),
  signed: words(64).optional(),
  edit: words(200).optional(),
  toy: z.boolean().default(false),
});

export const attackRun = z.strictObject({
  attack: words(60),
  scheme: words(60),
  defence: z.enum(['off', 'on']),
  seed: seedParam,
});

const scene = {
  headline: words(160).optional(),
  text: words(700),
  notes: words(2000).optional(),
  step: z.union([words(20), z.int().min(1)], { error: 'expected a step’s name or number' }).optional(),
  playheadS: z.number().min(0).optional(),
  lane: z.int().min(1).max(MOST_LANES).optional(),
  chart: z.int().min(1).max(20).optional(),
};

const step = z.strictObject({
  title: words(60),
  show: identifier,
  ...scene,
  choices: z
    .array(z.strictObject({ text: words(60), if: conditions.optional() }))
    .min(2)
    .max(LESSON_LIMITS.choices)
    .optional(),
  answer: z.strictObject(scene).optional(),
});

export const lessonFile = z.strictObject({
  version: formatVersion,
  lesson: identifier,
  name: words(60),
  summary: words(200),
  source: words(200).optional(),
  runs: z.record(z.string(), z.record(z.string(), z.unknown())),
  steps: z.array(step).min(1).max(LESSON_LIMITS.steps),
  claims: z
    .array(z.strictObject({ text: words(200), if: conditions }))
    .min(1)
    .max(LESSON_LIMITS.claims),
});

export type WrittenStep = z.output<typeof step>;
