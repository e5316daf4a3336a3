import { useState } from 'react';
import { answersTo, type LessonFindings } from '../../../sim/features/lessons/evaluate.ts';
import type { Slide } from '../../../sim/features/lessons/lesson.ts';
import { letter } from './parts.tsx';

/** A question keeps its vote when its answer is shown. */
export function Choices({ slide: { choices, phase }, findings }: { slide: Slide; findings: LessonFindings }) {
  const [picked, setPicked] = useState<number>();
  const answers = phase === 'run' ? answersTo(choices, findings) : [];
  return (
    <div
      className={`lesson-choices ${phase === 'run' ? 'spoiler silent' : ''}`}
      role="group"
      aria-label="Choices"
    >
      {choices.map(({ text }, i) => {
        const mark =
          answers[i] === 'true' ? 'right' : answers[i] === 'false' && picked === i ? 'wrong' : undefined;
        return (
          <button
            key={i}
            aria-pressed={phase === 'predict' ? picked === i : undefined}
            aria-disabled={phase === 'run'}
            data-mark={mark}
            onClick={() => phase === 'predict' && setPicked(picked === i ? undefined : i)}
          >
            <b role={mark && 'img'} aria-label={mark && `The ${mark} answer:`}>
              {mark ? { right: '✓', wrong: '✕' }[mark] : letter(i)}
            </b>{' '}
            {text}
          </button>
        );
      })}
    </div>
  );
}
