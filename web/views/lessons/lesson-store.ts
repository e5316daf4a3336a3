// The built-in lessons, the teacher's own, and those that came in links. This browser keeps the last two as their files.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { useEffect } from 'react';
import { createStore, useStore } from 'zustand';
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { formatVersion, validate } from '../../../sim/base/validate.ts';
import { LESSONS } from '../../../sim/features/lessons/built-in.ts';
import { readLesson, type Lesson } from '../../../sim/features/lessons/lesson.ts';
import { keep, keptItems } from '../../platform/kept.ts';
import { packLesson, sharedLesson, type SharedLesson } from '../../platform/links/lesson-link.ts';

const OWN = 'sigscope.lesson.';
const LINKED = 'sigscope.linked-lesson.';

/** The id gets a prefix, so that an edited copy of a built-in lesson does not replace it. */
export function readOwn({ name, text }: Lesson['file']): Lesson {
  const lesson = readLesson(name, text);
  return { ...lesson, id: `my-${lesson.id}` };
}

/** The id follows from the text, so that a link can replace no other lesson. */
export const readLinked = ({ name, text }: Lesson['file']): Lesson => ({
  ...readLesson(name, text),
  id: `link-${bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16)}`,
});

export const isOwn = (lesson: Lesson): boolean => !LESSONS.includes(lesson);
export const isLinked = ({ id }: Lesson): boolean => id.startsWith('link-');

const keyOf = (lesson: Lesson) => (isLinked(lesson) ? LINKED : OWN) + lesson.id;

function readStored(key: string, value: unknown): Lesson {
  const { version, ...file } = value as Lesson['file'] & { version?: unknown };
  validate(formatVersion, version);
  return key.startsWith(LINKED) ? readLinked(file) : readOwn(file);
}

const keptUnder = (start: string) => keptItems(start, (value) => readStored(start, value));

export const lessonStore = createStore<readonly Lesson[]>(() => [
  ...LESSONS,
  ...keptUnder(OWN),
  ...keptUnder(LINKED),
]);

export const useLessons = (): readonly Lesson[] => useStore(lessonStore);

const without = (key: string) => lessonStore.getState().filter((lesson) => keyOf(lesson) !== key);

/** Follows a change that another window has made, such as the one on the projector. */
export function followStorage({ key }: StorageEvent): void {
  if (key?.startsWith(OWN) !== true && key?.startsWith(LINKED) !== true) return;
  lessonStore.setState([...without(key), ...keptUnder(key).filter((one) => keyOf(one) === key)], true);
}

export const notHere = (id: string): string =>
  `This browser has no lesson called “${id.slice(0, 60)}”. A teacher’s own lesson travels as a file, or in the link that Share makes.`;

export function removeLesson(lesson: Lesson): void {
  keep(keyOf(lesson));
  lessonStore.setState(without(keyOf(lesson)), true);
}

/** Replaces any lesson with the same id. Returns false if the browser will not keep it. */
export function addLesson(lesson: Lesson): boolean {
  lessonStore.setState([...without(keyOf(lesson)), lesson], true);
  return keep(keyOf(lesson), { version: 1, ...lesson.file });
}

/** The id of one of the user's plug-ins that a lesson names, as a lane, as the base of one, or in Inside. */
export function pluginIn({ runs }: Lesson): string | undefined {
  const written = JSON.stringify([...runs.values()]);
  return SCHEMES.find(({ id, own }) => own === 'plug-in' && written.includes(`"${id}"`))?.id;
}

function forLink(lesson: Lesson): SharedLesson {
  const plugin = pluginIn(lesson);
  if (plugin) return { whyNot: `it needs the plug-in ${plugin}` };
  const packed = packLesson(lesson.file);
  return packed ? { packed } : { whyNot: 'it is too large' };
}

/** Lets Share carry the lesson while the component is shown, unless it is built in. */
export function useShared(lesson: Lesson): void {
  useEffect(() => {
    sharedLesson.setState(isOwn(lesson) ? forLink(lesson) : {}, true);
    return () => sharedLesson.setState({}, true);
  }, [lesson]);
}
