// Reads and checks a teacher's lesson files, and adds them to the lesson store.
import { createStore } from 'zustand';
import { InputError } from '../../../sim/base/input-error.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { decoderFor } from '../../../sim/formats/text/text.ts';
import { checkLesson } from '../../../sim/features/lessons/check.ts';
import { withinLimit, type Lesson } from '../../../sim/features/lessons/lesson.ts';
import { call } from '../../platform/client.ts';
import { pack } from '../../platform/links/pack.ts';
import { go, place } from '../../platform/router.ts';
import { addLesson, readOwn } from './lesson-store.ts';

/** The file that is being checked, and what went wrong with the others. */
export const opening = createStore<{ checking?: { name: string; stop: () => void }; faults: string[] }>(
  () => ({
    faults: [],
  }),
);

async function textOf(file: File): Promise<string> {
  withinLimit(file.name, file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decoderFor(bytes, true).decode(bytes);
  } catch {
    throw new InputError(`${file.name}: it is not UTF-8 text`);
  }
}

async function checked(file: File): Promise<Lesson> {
  const lesson = readOwn(file.name, await textOf(file));
  for (const [name, run] of lesson.runs) {
    if (run.view === 'lab' && !pack({ scenario: run.scenario, hidden: run.hidden }))
      throw new InputError(`${file.name}: the run ${name} is too large for a link`);
  }
  const controller = new AbortController();
  const stop = () => controller.abort(new Error('the check was stopped'));
  opening.setState({ checking: { name: file.name, stop } });
  await checkLesson(lesson, (run) => call('lessons.evidenceOf', [run], { signal: controller.signal }));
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
