import type { ReactNode } from 'react';
import { usePlace } from '../platform/router.ts';
import { useKey } from './keys.ts';

interface Props {
  /** The index of the current step. */
  at: number;
  count: number;
  onStep: (index: number) => void;
  /** Stands between the two buttons. */
  children: ReactNode;
}

/** Back and Next. The arrow keys step too, and so does a presenter's clicker unless a lesson is using it. */
export function Stepper({ at, count, onStep, children }: Props) {
  const back = () => at > 0 && onStep(at - 1);
  const next = () => at < count - 1 && onStep(at + 1);
  const noLesson = usePlace().params.lesson === undefined;
  useKey('ArrowLeft', 'Previous step', back);
  useKey('ArrowRight', 'Next step', next);
  useKey('PageUp', 'Previous step', back, noLesson);
  useKey('PageDown', 'Next step', next, noLesson);
  return (
    <>
      <button aria-disabled={at === 0} onClick={back}>
        ‹ Back
      </button>
      {children}
      <button className="primary" aria-disabled={at === count - 1} onClick={next}>
        Next ›
      </button>
    </>
  );
}
