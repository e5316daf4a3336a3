// The lesson that is under way, below whichever view it drives. The address holds the lesson and its slide.
import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { plural } from '../../sim/scenarios/wording.ts';
import { answersTo, truthOf, type Findings } from '../../sim/study/lessons/evaluate.ts';
import type { Lesson, Slide } from '../../sim/study/lessons/lesson.ts';
import type { LabStore } from '../lab/store.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { useKey } from '../ui/keys.ts';
import { resultsHidden } from '../ui/modes.ts';
import { go, setParams, usePlace } from '../views.ts';
import './bar.css';
import { showSlide } from './drive.ts';
import { Claims, letter, PHASES, Words } from './parts.tsx';
import { notHere, useLessons } from './shelf.ts';
import { useLive } from './use-live.ts';

const ENDED = { lesson: undefined, slide: undefined };

/** A question keeps its vote when its answer is shown. */
function Choices({ slide: { choices, phase }, findings }: { slide: Slide; findings: Findings }) {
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

function claimsStatus(lesson: Lesson, findings: Findings): [state: string, words: string] {
  const truths = lesson.claims.map((claim) => truthOf(claim, findings));
  const failing = truths.filter((truth) => truth === 'false' || truth === 'unknown').length;
  if (failing > 0) return ['false', `✕ ${plural(failing, 'claim')} ${failing === 1 ? 'fails' : 'fail'}`];
  return truths.includes('pending') ? ['pending', 'Checking…'] : ['true', '✓ Claims hold'];
}

function Playing({ lab, lesson, index }: { lab: LabStore; lesson: Lesson; index: number }) {
  const { slides } = lesson;
  const slide = slides[index]!;
  const { title, phase, text, notes, choices, path } = slide;
  const { findings, strayed } = useLive(lab, lesson, slide);
  const [dialog, setDialog] = useState<'notes' | 'claims'>();
  const onClose = () => setDialog(undefined);
  const last = index === slides.length - 1;
  const move = (to: number) => slides[to] && showSlide(lab, lesson, to, { from: slide });
  function end(): void {
    lab.showAllControls();
    go('lessons', undefined, ENDED);
  }
  useKey('PageDown', 'Next step of the lesson', () => move(index + 1));
  useKey('PageUp', 'Previous step of the lesson', () => move(index - 1));
  useKey('n', 'Show the speaker notes', () => setDialog('notes'));

  useLayoutEffect(() => {
    resultsHidden.set(slide.phase === 'predict');
    return () => resultsHidden.set(false);
  }, [slide]);

  // A link that was written by hand may name a lesson, and not what its step shows.
  const { view, params } = usePlace();
  const bare =
    params.slide === undefined ||
    (view === 'lab' && params.run === undefined && lesson.runs.get(slide.show)!.view === 'lab');
  const begin = useEffectEvent(() => showSlide(lab, lesson, index, { how: 'replace' }));
  useEffect(() => {
    if (bare) begin();
  }, [bare]);

  const [state, status] = claimsStatus(lesson, findings);
  return (
    <section className="lesson-bar" aria-label={`Lesson: ${lesson.name}`} data-phase={phase}>
      <progress value={index + 1} max={slides.length} aria-label="Progress of the lesson" />
      <header>
        <span className="lesson-phase">{PHASES[phase]}</span>
        <h2>{title}</h2>
      </header>
      <div className="lesson-tools">
        {strayed && (
          <button
            className="quiet"
            title="Show this step as the lesson has it"
            onClick={() => showSlide(lab, lesson, index)}
          >
            Restore
          </button>
        )}
        <button
          className={`quiet ${state === 'false' ? 'spoiler silent' : ''}`}
          data-claims={state}
          aria-live="polite"
          onClick={() => setDialog('claims')}
        >
          Simulated · {status}
        </button>
        <button className="quiet" onClick={() => setDialog('notes')}>
          Notes
        </button>
        <button className="quiet" onClick={end}>
          End
        </button>
      </div>
      <nav aria-label="Steps of the lesson">
        <button
          aria-label="Previous step of the lesson"
          aria-disabled={index === 0}
          onClick={() => move(index - 1)}
        >
          ‹
        </button>
        <span>
          {index + 1} of {slides.length}
        </span>
        <button className="lesson-primary" onClick={last ? end : () => move(index + 1)}>
          {last ? 'Finish' : phase === 'predict' ? 'Run ›' : 'Next ›'}
        </button>
      </nav>
      <p className={phase === 'run' ? 'lesson-text spoiler' : 'lesson-text'} aria-live="polite">
        <Words {...{ text, findings }} />
      </p>
      {choices.length > 0 && <Choices key={String(path[1])} {...{ slide, findings }} />}
      {dialog === 'notes' && (
        <Dialog narrow title={`Notes: ${title}`} onClose={onClose}>
          {notes.some(Boolean) ? <Words text={notes} findings={findings} /> : 'This step has no notes.'}
        </Dialog>
      )}
      {dialog === 'claims' && (
        <Dialog title="What this lesson claims" onClose={onClose}>
          <p>Each claim is checked against the simulated runs, with the one on the screen as it is now.</p>
          <Claims {...{ lesson, findings }} />
        </Dialog>
      )}
    </section>
  );
}

export function LessonBar({ lab }: { lab: LabStore }) {
  const { lesson: id = '', slide = '1' } = usePlace().params;
  const lesson = useLessons().find((one) => one.id === id);
  const index = Number(slide) - 1;
  if (lesson?.slides[index]) return <Playing key={id} {...{ lab, lesson, index }} />;
  return (
    <section className="lesson-missing" aria-label="Lesson">
      <p role="alert">{lesson ? `“${lesson.name}” has no step “${slide.slice(0, 20)}”.` : notHere(id)}</p>
      {lesson && <button onClick={() => showSlide(lab, lesson, 0)}>Start it</button>}
      <button onClick={() => setParams(ENDED, 'push')}>Close</button>
    </section>
  );
}
