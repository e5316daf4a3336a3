// The components that the lesson bar and the printed sheets share.
import { figuresOf } from '../../../sim/features/lessons/condition.ts';
import {
  changeOf,
  figureText,
  truthOf,
  type LessonFindings,
  type Truth,
} from '../../../sim/features/lessons/evaluate.ts';
import type { LessonText } from '../../../sim/features/lessons/metric-ref.ts';
import type { Lesson } from '../../../sim/features/lessons/lesson.ts';
import './parts.css';

export const PHASES = { predict: 'Predict', run: 'Run', explain: 'Explain' };

const MARKS: Record<Truth, string> = {
  true: '✓ Holds',
  false: '✕ False',
  pending: 'Computing…',
  unknown: '✕ Cannot be checked',
};

export const letter = (index: number): string => String.fromCharCode(65 + index);

interface WordsProps {
  text: LessonText;
  findings: LessonFindings;
  /** The findings after the user's changes. */
  now?: LessonFindings;
}

export const Words = ({ text, findings, now = findings }: WordsProps) =>
  text.map((part, i) =>
    typeof part === 'string' ? (
      part
    ) : (
      <b key={i} className="lesson-figure" title={`Simulated: ${part.field}`}>
        {figureText(part, findings)}
        {changeOf(part, findings, now) && <ins> {changeOf(part, findings, now)}</ins>}
      </b>
    ),
  );

export function Claims({ lesson, findings }: { lesson: Lesson; findings: LessonFindings }) {
  return (
    <ul className="lesson-claims">
      {lesson.claims.map((claim, i) => {
        const truth = truthOf(claim, findings);
        return (
          <li key={i} data-truth={truth}>
            <b>{MARKS[truth]}</b>
            <div>
              {claim.text}
              {claim.conditions.map((condition, j) => (
                <small key={j}>
                  <code>{condition.source}</code> (
                  {figuresOf(condition)
                    .map((figure) => figureText(figure, findings))
                    .join(' against ')}
                  )
                </small>
              ))}
            </div>
          </li>
        );
      })}
      {[...findings].map(
        ([name, found]) =>
          found instanceof Error && (
            <li key={name} className="bad">
              The run {name} failed: {found.message}
            </li>
          ),
      )}
    </ul>
  );
}
