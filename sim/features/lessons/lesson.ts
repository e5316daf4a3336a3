// Reads a lesson file into slides. A step with choices makes two slides: the vote, and then the answer.
import { InputError, KeyError, under, type KeyPath } from '../../base/input-error.ts';
import { hint, validate } from '../../base/validate.ts';
import { readDocument } from '../../formats/document/document.ts';
import { readCondition, type Condition } from './condition.ts';
import { readText, type LessonText } from './metric-ref.ts';
import { identifier, LESSON_LIMITS, lessonFile, type WrittenStep } from './format.ts';
import { readRun, type LessonRun } from './runs.ts';

/** A choice or a claim. A choice without conditions is right when no other is. */
export interface Statement {
  path: KeyPath;
  text: string;
  conditions: Condition[];
}

export interface Slide extends Pick<WrittenStep, 'title' | 'show' | 'step' | 'playheadS' | 'lane' | 'chart'> {
  path: KeyPath;
  phase: 'predict' | 'run' | 'explain';
  /** The largest text on the screen. Without it, the view keeps its own heading. */
  headline?: LessonText;
  text: LessonText;
  notes: LessonText;
  choices: Statement[];
}

export interface Lesson {
  id: string;
  name: string;
  summary: string;
  source?: string;
  /** The file as it was written. */
  file: { name: string; text: string };
  runs: Map<string, LessonRun>;
  slides: Slide[];
  claims: Statement[];
}

/** The keys of a slide that may hold figures. */
export const TEXTS = ['headline', 'text', 'notes'] as const;

const LAB_KEYS = ['playheadS', 'lane', 'chart'] as const;

export const statementsAt = (
  path: KeyPath,
  written: { text: string; if?: string[] }[],
  runs: string[],
): Statement[] =>
  written.map(({ text, if: sources = [] }, i) => ({
    path: [...path, i, 'if'],
    text,
    conditions: sources.map((source, j) =>
      under([...path, i, 'if', ...(sources.length > 1 ? [j] : [])], () => readCondition(source, runs)),
    ),
  }));

function slidesOf(written: WrittenStep, path: KeyPath, runs: Lesson['runs']): Slide[] {
  const { choices: offered, answer, ...step } = written;
  const names = [...runs.keys()];
  const run = runs.get(step.show);
  if (!run)
    throw new KeyError([...path, 'show'], `there is no run called ${step.show}; ${hint(step.show, names)}`);
  const choices = statementsAt([...path, 'choices'], offered ?? [], names);

  function slide(at: KeyPath, phase: Slide['phase'], own: NonNullable<WrittenStep['answer']>): Slide {
    const stray = (run!.view === 'lab' ? (['step'] as const) : LAB_KEYS).find((key) => key in own);
    if (stray) throw new KeyError([...at, stray], `${step.show} is shown in a view that has no ${stray}`);
    const text = (key: (typeof TEXTS)[number]) => under([...at, key], () => readText(own[key] ?? '', names));
    // A vote hides the view's own heading, which would give the answer away.
    const headline = own.headline ? text('headline') : phase === 'predict' ? [step.title] : undefined;
    return { ...step, ...own, path: at, phase, headline, text: text('text'), notes: text('notes'), choices };
  }

  if (!offered && !answer) return [slide(path, 'explain', step)];
  if (!offered || !answer) throw new KeyError(path, 'a question needs both choices and an answer');
  if (choices.filter(({ conditions }) => conditions.length === 0).length > 1)
    throw new KeyError([...path, 'choices'], 'only one choice may be without an "if"');
  return [slide(path, 'predict', step), slide([...path, 'answer'], 'run', answer)];
}

export function withinLimit(name: string, bytes: number): void {
  if (bytes > LESSON_LIMITS.bytes)
    throw new InputError(
      `${name}: the file is over the limit of ${LESSON_LIMITS.bytes / 1000} KB for a lesson`,
    );
}

/** Refuses what cannot be shown at all. A stored lesson gets only this check, and a new one `checkLesson` too. */
export function readLesson(name: string, text: string): Lesson {
  withinLimit(name, text.length);
  return readDocument(name, text).read((value) => {
    const { lesson: id, runs: written, steps, claims, ...about } = validate(lessonFile, value);
    const names = Object.keys(written);
    if (names.length > LESSON_LIMITS.runs)
      throw new KeyError(['runs'], `has more than the limit of ${LESSON_LIMITS.runs}`);
    const runs = new Map(
      names.map((run) =>
        under(['runs', run], () => [validate(identifier, run), readRun(written[run]!)] as const),
      ),
    );
    return {
      id,
      ...about,
      file: { name, text },
      runs,
      slides: steps.flatMap((step, i) => slidesOf(step, ['steps', i], runs)),
      claims: statementsAt(['claims'], claims, names),
    };
  });
}
