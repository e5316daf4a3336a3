// The lecturer's files, and the work on them. None of it is stored, so that the secret is only in the set's file.
import { createStore } from 'zustand';
import { messageOf } from '../../../../sim/base/message-of.ts';
import { readAssignment, type Assignment } from '../../../../sim/features/assignments/assignment.ts';
import { markClass, type Marks } from '../../../../sim/features/assignments/marks.ts';
import {
  openAssignment,
  openSet,
  setAssignment,
  type AssignmentSet,
} from '../../../../sim/features/assignments/set.ts';
import { openRoster, type Roster } from '../../../../sim/formats/table/roster.ts';
import { textIn } from '../../../../sim/formats/text/text.ts';
import { call } from '../../../platform/client.ts';
import { go, place } from '../../../platform/router.ts';

interface Course {
  assignment?: Assignment;
  roster?: Roster & { name: string };
  set?: AssignmentSet;
  /** Links are offered only for a set that the lecturer has as a file, because nothing can be marked without it. */
  isSaved?: boolean;
  /** Where the students reach Sigscope, once the lecturer has said so. */
  site?: string;
  notes?: string[];
  answers?: File[];
  marks?: Marks;
  progress?: { done: number; total: number; stop: () => void };
  fault?: string;
}

export const course = createStore<Course>(() => ({}));

async function attempt(change: () => Promise<Course>): Promise<void> {
  try {
    course.setState({ ...(await change()), fault: undefined });
  } catch (error) {
    course.setState({ fault: messageOf(error) });
  }
}

/** Takes the place of any work that is under way. */
async function withProgress(
  work: (signal: AbortSignal, onProgress: (done: number, total: number) => void) => Promise<Course>,
): Promise<void> {
  course.getState().progress?.stop();
  const controller = new AbortController();
  const { signal } = controller;
  function stop(): void {
    if (!signal.aborted) course.setState({ progress: undefined });
    controller.abort();
  }
  const onProgress = (done: number, total: number) =>
    signal.aborted || course.setState({ progress: { done, total, stop } });
  onProgress(0, 0);
  const outcome = await work(signal, onProgress).catch((error: unknown) => ({ fault: messageOf(error) }));
  if (!signal.aborted) course.setState({ fault: undefined, ...outcome });
  stop();
}

export const setTasks = (): Promise<void> =>
  withProgress(async (signal, onProgress) => {
    const { assignment, roster, set: earlier } = course.getState();
    const made = await setAssignment(
      assignment!,
      roster!.students,
      earlier,
      (...input) => call('assignments.setStudent', input, { signal }),
      onProgress,
    );
    return { ...made, isSaved: false, marks: undefined };
  });

async function markIfReady(): Promise<void> {
  const { set, answers } = course.getState();
  course.setState({ marks: undefined });
  if (!set || !answers) return;
  const files = answers.map((file) => ({
    name: file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name,
    size: file.size,
    content: () => Promise.resolve(file),
  }));
  await withProgress(async (signal, onProgress) => ({
    marks: await markClass(
      set,
      files,
      (...input) => call('assignments.markStudent', input, { signal }),
      onProgress,
    ),
  }));
}

/** Only another version of the open set's assignment goes on with that set. */
export const chooseAssignment = (file: File): Promise<void> =>
  attempt(async () => {
    const assignment = await openAssignment(file);
    course.getState().progress?.stop();
    const isOther = assignment.id !== course.getState().assignment?.id;
    return { assignment, notes: undefined, ...(isOther && { set: undefined, marks: undefined }) };
  });

export const chooseRoster = (file: File): Promise<void> =>
  attempt(async () => ({ roster: { ...(await openRoster(file)), name: file.name }, notes: undefined }));

export async function chooseSet(file: File): Promise<void> {
  await attempt(async () => {
    const set = await openSet(file);
    course.getState().progress?.stop();
    return { set, assignment: readAssignment(set.file), isSaved: true, notes: undefined };
  });
  if (!course.getState().fault) await markIfReady();
}

export function chooseAnswers(answers: File[]): Promise<void> {
  course.setState({ answers });
  return markIfReady();
}

/** Takes dropped files. `own` are assignments, sets and answers, and `others` may be a roster or what else was handed in. */
export async function openDropped(own: File[], others: File[]): Promise<void> {
  const starts = await Promise.all(own.map((file) => textIn(file.slice(0, 1000))));
  const having = (key: string) => own.filter((_, i) => starts[i]!.includes(`"${key}":`));
  const [set] = having('secret');
  const answers = having('ticket').filter((file) => !having('secret').includes(file));
  const assignment = own.find((file) => !having('secret').includes(file) && !answers.includes(file));
  const sets = answers.length === 0 && (assignment !== undefined || place.getState().detail === 'set');
  go('lessons', sets ? 'set' : 'mark');
  course.setState({ fault: undefined });
  const handedIn = [...answers, ...others];
  const steps = [
    set && (() => chooseSet(set)),
    assignment && (() => chooseAssignment(assignment)),
    handedIn[0] && (() => (sets ? chooseRoster(handedIn[0]!) : chooseAnswers(handedIn))),
  ];
  for (const step of steps) if (!course.getState().fault) await step?.();
}
