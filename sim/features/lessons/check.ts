// Runs a teacher's lesson before it is added, and refuses the mistakes that a class would otherwise find.
import { KeyError, under, type KeyPath } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { readDocument } from '../../formats/document/document.ts';
import { checkCondition } from './condition.ts';
import type { LessonFindings } from './evaluate.ts';
import { TEXTS, type Lesson, type Slide } from './lesson.ts';
import { figuresIn, valueOf } from './metric-ref.ts';
import type { Evidence, LessonRun } from './runs.ts';

function checkBraces({ runs, slides, claims }: Lesson): void {
  // Other braces are ordinary text, so this finds only the start or the end of a figure.
  const run = `(${[...runs.keys()].join('|')})/`;
  const partOfFigure = new RegExp(`\\{\\s*${run}[^\\s{}]*\\}?|\\b${run}[^{}]{1,200}\\}`);
  function refuseFigure(path: KeyPath, words: string, fault: string): void {
    const [found] = partOfFigure.exec(words) ?? [];
    if (found) throw new KeyError(path, `"${found}" ${fault}`);
  }
  const misplaced = 'would be shown as it is; a figure can stand only in a step’s headline, text and notes';
  for (const slide of slides) {
    if (slide.phase !== 'run') refuseFigure([...slide.path, 'title'], slide.title, misplaced);
    for (const key of TEXTS) {
      for (const part of slide[key] ?? [])
        if (typeof part === 'string') refuseFigure([...slide.path, key], part, 'lacks one of its braces');
    }
  }
  for (const { path, text } of [...slides.flatMap(({ choices }) => choices), ...claims])
    refuseFigure([...path.slice(0, -1), 'text'], text, misplaced);
}

function checkScene({ path, show, lane, chart, step }: Slide, { lanes, charts, steps = [] }: Evidence): void {
  if (lane !== undefined && lane > lanes.length)
    throw new KeyError([...path, 'lane'], `${show} has only ${lanes.length}`);
  if (chart !== undefined && chart > charts!)
    throw new KeyError([...path, 'chart'], `${show} has only ${charts!}`);
  if (step !== undefined && !steps.some((id, i) => [id, String(i + 1)].includes(String(step))))
    throw new KeyError([...path, 'step'], `${show} has no step ${step}; choose from ${steps.join(', ')}`);
}

function lookUpAll({ slides, claims }: Lesson, evidence: (run: string) => Evidence): void {
  for (const slide of slides) {
    for (const key of TEXTS) {
      for (const figure of figuresIn(slide[key] ?? []))
        under([...slide.path, key], () => valueOf(figure, evidence(figure.run)));
    }
    checkScene(slide, evidence(slide.show));
  }
  for (const { path, conditions } of [...slides.flatMap(({ choices }) => choices), ...claims]) {
    conditions.forEach((condition, i) =>
      under(conditions.length > 1 ? [...path, i] : path, () => checkCondition(condition, evidence)),
    );
  }
}

/** Computes every run. Each fault is reported at its line. A false claim is not a fault. */
export async function checkLesson(
  lesson: Lesson,
  evidenceOf: (run: LessonRun) => Promise<Evidence>,
): Promise<LessonFindings> {
  const document = readDocument(lesson.file.name, lesson.file.text);
  document.read(() => checkBraces(lesson));
  const found = new Map<string, Evidence>();
  for (const [name, run] of lesson.runs) {
    try {
      found.set(name, await evidenceOf(run));
    } catch (error) {
      document.read(() => {
        throw new KeyError(['runs', name], messageOf(error));
      });
    }
  }
  document.read(() => lookUpAll(lesson, (run) => found.get(run)!));
  return found;
}
