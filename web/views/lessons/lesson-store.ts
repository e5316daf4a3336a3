// The built-in lessons, and the teacher's own, which this browser keeps as the files that they came in.
import { createStore, useStore } from 'zustand';
import { LESSONS } from '../../../sim/features/lessons/built-in.ts';
import { readLesson, type Lesson } from '../../../sim/features/lessons/lesson.ts';
import { keep, keptItems } from '../../platform/kept.ts';

const STORED = 'sigscope.lesson.';

/** The id gets a prefix, so that an edited copy of a built-in lesson does not replace it. */
export function readOwn(name: string, text: string): Lesson {
  const lesson = readLesson(name, text);
  return { ...lesson, id: `my-${lesson.id}` };
}

function readStored(value: unknown): Lesson {
  const { name, text } = value as Lesson['file'];
  return readOwn(name, text);
}

const lessonStore = createStore<readonly Lesson[]>(() => [...LESSONS, ...keptItems(STORED, readStored)]);

export const useLessons = (): readonly Lesson[] => useStore(lessonStore);

export const isOwn = (lesson: Lesson): boolean => !LESSONS.includes(lesson);

export const notHere = (id: string): string =>
  `This browser has no lesson called “${id.slice(0, 60)}”. A teacher’s own lesson travels as a file: open that first.`;

const without = ({ id }: Lesson) => lessonStore.getState().filter((lesson) => lesson.id !== id);

export function removeLesson(lesson: Lesson): void {
  keep(STORED + lesson.id);
  lessonStore.setState(without(lesson), true);
}

/** Replaces any lesson with the same id. Returns false if the browser will not keep it. */
export function addLesson(lesson: Lesson): boolean {
  lessonStore.setState([...without(lesson), lesson], true);
  return keep(STORED + lesson.id, lesson.file);
}
