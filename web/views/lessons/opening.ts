// Reads and checks lessons from files and links, and adds them to the lesson store.
import { createStore } from 'zustand';
import { InputError } from '../../../sim/base/input-error.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { decoderFor } from '../../../sim/formats/text/text.ts';
import { checkLesson } from '../../../sim/features/lessons/check.ts';
import { withinLimit, type Lesson } from '../../../sim/features/lessons/lesson.ts';
import { call } from '../../platform/client.ts';
import { unpackLesson } from '../../platform/links/lesson-link.ts';
import { pack } from '../../platform/links/pack.ts';
import { go, place } from '../../platform/router.ts';
import { addLesson, followStorage, lessonStore, pluginIn, readLinked, readOwn } from './lesson-store.ts';

interface Opening {
  checking?: { name: string; stop: () => void };
  faults: string[];
  /** The lesson that was last removed or replaced, which can be brought back. */
  lost?: { lesson: Lesson; how: 'removed' | 'replaced' };
}

export const opening = createStore<Opening>(() => ({ faults: [] }));

addEventListener('storage', followStorage);

async function textOf(file: File): Promise<string> {
  withinLimit(file.name, file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decoderFor(bytes, true).decode(bytes);
  } catch {
    throw new InputError(`${file.name}: it is not UTF-8 text`);
  }
}

async function check(lesson: Lesson, signal: AbortSignal): Promise<void> {
  for (const [name, run] of lesson.runs) {
    if (run.view === 'lab' && !pack({ scenario: run.scenario, hidden: run.hidden }))
      throw new InputError(`${lesson.file.name}: the run ${name} is too large for a link`);
  }
  await checkLesson(lesson, (run) => call('lessons.evidenceOf', [run], { signal }));
}

async function checked(file: File): Promise<Lesson> {
  const lesson = readOwn({ name: file.name, text: await textOf(file) });
  const controller = new AbortController();
  const stop = () => controller.abort(new Error('the check was stopped'));
  opening.setState({ checking: { name: file.name, stop } });
  await check(lesson, controller.signal);
  return lesson;
}

/** A link is checked as a file is. It may come from anyone, so it cannot start one of the user's plug-ins either. */
export async function openLinked(packed: string, signal: AbortSignal): Promise<Lesson> {
  const file = unpackLesson(packed);
  const known = lessonStore.getState().find((one) => one.file.text === file.text);
  const lesson = known ?? readLinked(file);
  const plugin = pluginIn(lesson);
  if (plugin) throw new InputError(`it names the plug-in ${plugin}, and a link runs no plug-ins`);
  if (known) return known;
  await check(lesson, signal);
  addLesson(lesson);
  return lesson;
}

async function openAll(files: File[]): Promise<void> {
  const faults: string[] = [];
  opening.setState({ faults: [] });
  go('lessons');
  let last: string | undefined;
  for (const file of files) {
    try {
      const lesson = await checked(file);
      last = lesson.id;
      const old = lessonStore.getState().find(({ id }) => id === lesson.id);
      if (old && old.file.text !== lesson.file.text)
        opening.setState({ lost: { lesson: old, how: 'replaced' } });
      if (!addLesson(lesson))
        faults.push(`${file.name}: the browser would not keep it, so open it again after a reload`);
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  opening.setState({ checking: undefined, faults });
  if (last && place.getState().view === 'lessons') go('lessons', last);
}

let queue = Promise.resolve();

/** A lesson replaces the one with the same id only after all its runs and figures have passed the check. */
export const openLessons = (files: File[]): Promise<void> => (queue = queue.then(() => openAll(files)));
