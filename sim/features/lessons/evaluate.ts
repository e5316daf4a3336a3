// A lesson's figures, answers and claims, from those of its runs that have finished.
import { InputError, KeyError, under } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { readDocument } from '../../formats/document/document.ts';
import { figuresOf, holds } from './condition.ts';
import { figuresIn, inWords, valueOf, type MetricRef } from './metric-ref.ts';
import type { Lesson, Statement } from './lesson.ts';
import type { Evidence, LessonRun } from './runs.ts';

/** Each run's result by its name. It is undefined while the run is being computed, and an error if the run failed. */
export type LessonFindings = ReadonlyMap<string, Evidence | Error | undefined>;

/** `unknown` is for a run that failed, or has been changed so much that it lacks the figure. */
export type Truth = 'true' | 'false' | 'pending' | 'unknown';

function withEvidence<T>(
  figures: MetricRef[],
  findings: LessonFindings,
  ask: (of: (run: string) => Evidence) => T,
) {
  const found = figures.map(({ run }) => findings.get(run));
  if (found.some((one) => one instanceof Error)) return 'unknown';
  if (found.includes(undefined)) return 'pending';
  try {
    return { answer: ask((run) => findings.get(run) as Evidence) };
  } catch (error) {
    if (error instanceof InputError) return 'unknown';
    throw error;
  }
}

export function figureText(figure: MetricRef, findings: LessonFindings): string {
  const found = withEvidence([figure], findings, (of) =>
    inWords(figure.field, valueOf(figure, of(figure.run))),
  );
  return typeof found === 'object' ? found.answer : found === 'pending' ? '…' : '(not in this run)';
}

export function truthOf({ conditions }: Statement, findings: LessonFindings): Truth {
  const found = withEvidence(conditions.flatMap(figuresOf), findings, (of) =>
    conditions.every((condition) => holds(condition, of)),
  );
  return typeof found === 'object' ? (found.answer ? 'true' : 'false') : found;
}

/** Which of a question's choices are right. */
export function answersTo(choices: Statement[], findings: LessonFindings): Truth[] {
  const truths = choices.map((choice) =>
    choice.conditions.length > 0 ? truthOf(choice, findings) : undefined,
  );
  const open = truths.find((truth) => truth === 'pending' || truth === 'unknown');
  return truths.map((truth) => truth ?? (truths.includes('true') ? 'false' : (open ?? 'true')));
}

function lookUpAll({ slides, claims }: Lesson, found: Map<string, Evidence>): void {
  const lookUp = (figures: MetricRef[]) => figures.map((figure) => valueOf(figure, found.get(figure.run)!));
  for (const { path, show, lane, step, text, notes } of slides) {
    under([...path, 'text'], () => lookUp(figuresIn(text)));
    under([...path, 'notes'], () => lookUp(figuresIn(notes)));
    const { lanes, steps = [] } = found.get(show)!;
    if (lane !== undefined && lane > lanes.length)
      throw new KeyError([...path, 'lane'], `${show} has only ${lanes.length}`);
    if (step !== undefined && !steps.some((id, i) => [id, String(i + 1)].includes(String(step))))
      throw new KeyError([...path, 'step'], `${show} has no step ${step}; choose from ${steps.join(', ')}`);
  }
  for (const { path, conditions } of [...slides.flatMap(({ choices }) => choices), ...claims])
    under(path, () => lookUp(conditions.flatMap(figuresOf)));
}

/**
 * Computes every run. A run that is refused or lacks a figure is reported at its line. A false claim is not an
 * error.
 */
export async function checkLesson(
  lesson: Lesson,
  evidenceOf: (run: LessonRun) => Promise<Evidence>,
): Promise<LessonFindings> {
  const traced = (check: () => void) => readDocument(lesson.file.name, lesson.file.text).read(check);
  const found = new Map<string, Evidence>();
  for (const [name, run] of lesson.runs) {
    try {
      found.set(name, await evidenceOf(run));
    } catch (error) {
      traced(() => {
        throw new KeyError(['runs', name], messageOf(error));
      });
    }
  }
  traced(() => lookUpAll(lesson, found));
  return found;
}
