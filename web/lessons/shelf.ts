// The built-in lessons, and the teacher's own, which this browser keeps as the files that they came in.
import { useSyncExternalStore } from 'react';
import { InputError } from '../../sim/engine/input-error.ts';
import { LESSONS } from '../../sim/study/lessons/built-in.ts';
import { checkLesson } from '../../sim/study/lessons/evaluate.ts';
import { readLesson, withinLimit, type Lesson } from '../../sim/study/lessons/lesson.ts';
import { pack } from '../share/pack.ts';
import { observable } from '../ui/observable.ts';
import { go, place } from '../views.ts';
import { startEngines } from './findings.ts';

const STORED = 'sigscope.lesson.';

/** An edited copy of a built-in lesson stands beside it. */
function readOwn(name: string, text: string): Lesson {
  const lesson = readLesson(name, text);
  return { ...lesson, id: `my-${lesson.id}` };
}

function orNone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** Storage may be forbidden. A lesson that this version cannot read stays there for one that can. */
const stored = (): Lesson[] =>
  orNone(() => Object.keys(localStorage).sort())
    .filter((key) => key.startsWith(STORED))
    .flatMap((key) =>
      orNone(() => {
        const { name, text } = JSON.parse(localStorage.getItem(key)!) as Lesson['file'];
        return [readOwn(name, text)];
      }),
    );

const shelf = observable<readonly Lesson[]>([...LESSONS, ...stored()]);

export const useLessons = (): readonly Lesson[] => useSyncExternalStore(shelf.subscribe, shelf.get);

export const isOwn = (lesson: Lesson): boolean => !LESSONS.includes(lesson);

export const notHere = (id: string): string =>
  `This browser has no lesson called “${id.slice(0, 60)}”. A teacher’s own lesson travels as a file: open that first.`;

/** The file that is being checked, and what went wrong with the others. */
export const opening = observable<{ checking?: { name: string; stop: () => void }; faults: string[] }>({
  faults: [],
});

const without = ({ id }: Lesson) => shelf.get().filter((lesson) => lesson.id !== id);

/** Returns false if the change will last only as long as the page. */
function store(id: string, file?: Lesson['file']): boolean {
  try {
    if (file) localStorage.setItem(STORED + id, JSON.stringify(file));
    else localStorage.removeItem(STORED + id);
    return true;
  } catch {
    return false;
  }
}

export function removeLesson(lesson: Lesson): void {
  store(lesson.id);
  shelf.set(without(lesson));
}

async function textOf(file: File): Promise<string> {
  withinLimit(file.name, file.size);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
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
  const engines = startEngines();
  opening.set({ ...opening.get(), checking: { name: file.name, stop: engines.stop } });
  await checkLesson(lesson, engines).finally(engines.stop);
  return lesson;
}

async function openAll(files: File[]): Promise<void> {
  const faults: string[] = [];
  opening.set({ faults: [] });
  go('lessons');
  let last: string | undefined;
  for (const file of files) {
    try {
      const lesson = await checked(file);
      shelf.set([...without(lesson), lesson]);
      last = lesson.id;
      if (!store(lesson.id, lesson.file))
        faults.push(`${file.name}: the browser would not keep it, so open it again after a reload`);
    } catch (error) {
      faults.push((error as Error).message);
    }
  }
  opening.set({ faults });
  if (last && place.get().view === 'lessons') go('lessons', last);
}

let turn = Promise.resolve();

/** A lesson replaces the one with its id only once all its runs and figures have been found good. */
export const openLessons = (files: File[]): Promise<void> => (turn = turn.then(() => openAll(files)));
