// A lesson on paper: its questions, with or without the answers, or all its steps with the speaker's notes.
import { useEffect, useRef } from 'react';
import { answersTo, type LessonFindings } from '../../../sim/features/lessons/evaluate.ts';
import type { Lesson, Slide } from '../../../sim/features/lessons/lesson.ts';
import { useKey } from '../../ui/keys.ts';
import { Claims, letter, PHASES, Words } from './parts.tsx';
import { useFollowing } from './speaker-notes.ts';
import { withChange } from './use-live.ts';

export const SHEETS = [
  { id: 'questions', name: 'Questions' },
  { id: 'answers', name: 'With answers' },
  { id: 'notes', name: 'Speaker notes' },
] as const;

export type SheetName = (typeof SHEETS)[number]['id'];

function Options({ slide, findings }: { slide: Slide; findings?: LessonFindings }) {
  const answers = findings ? answersTo(slide.choices, findings) : [];
  return (
    <ul className="lesson-options">
      {slide.choices.map(({ text }, i) => (
        <li key={i} className={answers[i] === 'true' ? 'right' : undefined}>
          <span className="lesson-box">{answers[i] === 'true' && '✓'}</span> {letter(i)}. {text}
        </li>
      ))}
    </ul>
  );
}

function Questions({
  lesson: { slides },
  findings,
  answered,
}: {
  lesson: Lesson;
  findings: LessonFindings;
  answered: boolean;
}) {
  if (!slides.some(({ phase }) => phase === 'predict')) return <p>This lesson asks no questions.</p>;
  return (
    <ol>
      {slides.map(
        (slide, i) =>
          slide.phase === 'predict' && (
            <li key={i}>
              <h2>{slide.title}</h2>
              <p>
                <Words text={slide.text} findings={findings} />
              </p>
              <Options slide={slide} findings={answered ? findings : undefined} />
              {answered ? (
                <p className="lesson-aside">
                  <Words text={slides[i + 1]!.text} findings={findings} />
                </p>
              ) : (
                <p className="lesson-blank">Because</p>
              )}
            </li>
          ),
      )}
    </ol>
  );
}

function Script({ lesson, findings }: { lesson: Lesson; findings: LessonFindings }) {
  const { index: shown, changed, step } = useFollowing(lesson.id);
  const now = withChange(findings, changed);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current!.querySelector('[aria-current]')?.scrollIntoView({ block: 'center' });
  }, [shown]);
  // A clicker's keys go to whichever window was last clicked.
  useKey('PageDown', 'Next step of the lesson', () => step(1), shown !== undefined);
  useKey('PageUp', 'Previous step of the lesson', () => step(-1), shown !== undefined);
  return (
    <>
      <ol ref={list}>
        {lesson.slides.map((slide, i) => (
          <li key={i} aria-current={i === shown ? 'step' : undefined}>
            <h2>
              {PHASES[slide.phase]}: {slide.title}
            </h2>
            <p>
              <Words text={slide.text} {...{ findings, now }} />
            </p>
            {slide.phase === 'predict' && <Options slide={slide} findings={now} />}
            {slide.notes.some(Boolean) && (
              <p className="lesson-aside">
                <Words text={slide.notes} {...{ findings, now }} />
              </p>
            )}
          </li>
        ))}
      </ol>
      <h2>What this lesson claims</h2>
      <Claims lesson={lesson} findings={now} />
    </>
  );
}

export function Sheet({
  lesson,
  findings,
  name,
}: {
  lesson: Lesson;
  findings: LessonFindings;
  name: SheetName;
}) {
  return (
    <article className="lesson-sheet">
      <header>
        <h1>{lesson.name}</h1>
        <p>{lesson.summary}</p>
        {lesson.source && <p>Source: {lesson.source}.</p>}
        {name === 'questions' && <p className="lesson-blank">Name</p>}
      </header>
      {name === 'notes' ? (
        <Script {...{ lesson, findings }} />
      ) : (
        <Questions {...{ lesson, findings }} answered={name === 'answers'} />
      )}
      <footer>Figures in bold, and the answers, come from Sigscope’s simulated runs of this lesson.</footer>
    </article>
  );
}
