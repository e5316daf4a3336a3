// A student's answers so far. The browser keeps them under the link's ticket, in the form in which they are handed in.
import { createStore, useStore } from 'zustand';
import { InputError } from '../../../../sim/base/input-error.ts';
import { validate } from '../../../../sim/base/validate.ts';
import { answersIn } from '../../../../sim/features/assignments/hand-ins.ts';
import {
  answerFile,
  blankAnswers,
  type AnswerFile,
  type Worksheet,
} from '../../../../sim/features/assignments/worksheet.ts';
import { keep, keptItems } from '../../../platform/kept.ts';

const STORED = 'sigscope.answers.';

const stored = () =>
  Object.fromEntries(
    keptItems(STORED, (value) => validate(answerFile, value)).map((file) => [file.ticket, file]),
  );

/** `loads` counts the times that answers came from elsewhere, after which the fields must show them afresh. */
export const work = createStore<{
  byTicket: Partial<Record<string, AnswerFile>>;
  isKept: boolean;
  loads: number;
}>(() => ({ byTicket: stored(), isKept: true, loads: 0 }));

// The same link may be open in another tab.
addEventListener('storage', ({ key }) => {
  if (key?.startsWith(STORED)) work.setState(({ loads }) => ({ byTicket: stored(), loads: loads + 1 }));
});

export const answersOf = (worksheet: Worksheet): AnswerFile =>
  work.getState().byTicket[worksheet.ticket] ?? blankAnswers(worksheet);

export const useAnswers = ({ ticket }: Worksheet): AnswerFile['answers'] =>
  useStore(work, ({ byTicket }) => byTicket[ticket]?.answers) ?? {};

function store(file: AnswerFile): void {
  const isKept = keep(STORED + file.ticket, file);
  work.setState(({ byTicket }) => ({ byTicket: { ...byTicket, [file.ticket]: file }, isKept }));
}

/** Without an answer, it takes the task's answer back. */
export function giveAnswer(worksheet: Worksheet, task: string, answer: unknown): void {
  const file = answersOf(worksheet);
  store({ ...file, answers: { ...file.answers, [task]: answer } });
}

/** Takes the answers of a file that was saved earlier, perhaps on another computer. */
export async function continueFrom(worksheet: Worksheet, saved: File): Promise<void> {
  const { ticket, answers } = await answersIn(saved);
  if (ticket !== worksheet.ticket) throw new InputError(`${saved.name} was not saved from this link`);
  store({ ...blankAnswers(worksheet), answers: { ...answersOf(worksheet).answers, ...answers } });
  work.setState(({ loads }) => ({ loads: loads + 1 }));
}
