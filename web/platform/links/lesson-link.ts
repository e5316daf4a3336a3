// The `lesson` parameter of an address is the id of a lesson, or else the whole file of one, packed.
import { z } from 'zod';
import { createStore } from 'zustand';
import { plainText } from '../../../sim/base/plain-text.ts';
import { validate } from '../../../sim/base/validate.ts';
import { packJson, unpackJson } from '../../../sim/formats/packed.ts';

const VERSION = 1;
const LONGEST_NAME = 255;

const fileSchema = z.strictObject({
  name: z.string().max(LONGEST_NAME).overwrite(plainText),
  text: z.string(),
});

type LessonFile = z.output<typeof fileSchema>;

/** Returns undefined if the file is too large for a link. */
export const packLesson = (file: LessonFile): string | undefined => packJson(file, VERSION);

export const unpackLesson = (packed: string): LessonFile =>
  validate(fileSchema, unpackJson(packed, VERSION, 'lesson'));

/** An id starts with a letter. */
export const isPacked = (lesson: string): boolean => /^\d/.test(lesson);

export interface SharedLesson {
  packed?: string;
  /** Why no link can hold it. */
  whyNot?: string;
}

/** The lesson on the screen, if other browsers do not have it. Share puts it into the link. */
export const sharedLesson = createStore<SharedLesson>(() => ({}));
