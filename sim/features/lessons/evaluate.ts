// A lesson's figures, answers and claims, from those of its runs that have finished.
import { InputError } from '../../base/input-error.ts';
import { figuresOf, holds } from './condition.ts';
import { inWords, valueOf, type MetricRef } from './metric-ref.ts';
import type { Statement } from './lesson.ts';
import type { Evidence } from './runs.ts';

/** Each run's result by its name. It is undefined while the run is being computed, and an error if the run failed. */
export type LessonFindings = ReadonlyMap<string, Evidence | Error | undefined>;

/** `unknown` is for a run that failed, or has been changed so much that it lacks the figure. */
export type Truth = 'true' | 'false' | 'pending' | 'unknown';

const PENDING = '…';
const ABSENT = '(not in this run)';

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
  return typeof found === 'object' ? found.answer : found === 'pending' ? PENDING : ABSENT;
}

/**
 * What a figure has become since the user changed its run, if it differs. A sentence is true only of the lesson's own
 * figures, so it keeps those and gives the new ones beside them.
 */
export function changeOf(figure: MetricRef, own: LessonFindings, now: LessonFindings): string | undefined {
  const [before, after] = [figureText(figure, own), figureText(figure, now)];
  if (after === before || [before, after].includes(PENDING)) return undefined;
  if (after === ABSENT) return after;
  return `(now ${after === 'none' && /dryAtS$/i.test(figure.field) ? 'never' : after})`;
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
