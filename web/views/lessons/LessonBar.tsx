// The lesson that is under way, below whichever view it drives. The address holds the lesson and its slide.
import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { plural } from '../../../sim/base/wording.ts';
import {
  answersTo,
  figureText,
  truthOf,
  type LessonFindings,
} from '../../../sim/features/lessons/evaluate.ts';
import type { Lesson, Slide } from '../../../sim/features/lessons/lesson.ts';
import type { LabStore } from '../../state/store.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { useKey } from '../../ui/keys.ts';
import { resultsHidden } from '../../ui/modes.ts';
import { addressOf, go, setParams, usePlace } from '../../platform/router.ts';
import './bar.css';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { keptOverReload } from '../../platform/kept.ts';
import { isPacked } from '../../platform/links/lesson-link.ts';
import { slideHeadline } from '../../ui/slide-headline.tsx';
import { useComputed } from '../../ui/use-computed.ts';
import { openLinked } from './opening.ts';
import { useClicker } from './use-clicker.ts';
import { showSlide, useCue } from './show-slide.ts';
import { Claims, PHASES, Words, letter } from './parts.tsx';
import { useLeading } from './speaker-notes.ts';
import { notHere, useLessons, useShared } from './lesson-store.ts';
import { useLive, withChange } from './use-live.ts';

const ENDED = { lesson: undefined, slide: undefined };

function claimsStatus(lesson: Lesson, findings: LessonFindings): [state: string, words: string] {
  const truths = lesson.claims.map((claim) => truthOf(claim, findings));
  const failing = truths.filter((truth) => truth === 'false' || truth === 'unknown').length;
  if (failing > 0) return ['false', `✕ ${plural(failing, 'claim')} ${failing === 1 ? 'fails' : 'fail'}`];
  return truths.includes('pending') ? ['pending', 'Checking…'] : ['true', '✓ Claims hold'];
}

/** The choice that the class picked for each question of the lesson under way, by the lesson and the question. */
const votes: StoreApi<Partial<Record<string, number>>> = createStore(
  () => keptOverReload('votes', () => votes.getState()) ?? {},
);

function Choices({
  lesson,
  slide: { choices, phase, path },
  findings,
}: {
  lesson: Lesson;
  slide: Slide;
  findings: LessonFindings;
}) {
  // A question and its answer are two slides with one path, so the vote is still there for the answer.
  const question = `${lesson.id}/${String(path[1])}`;
  const picked = useStore(votes)[question];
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
            onClick={() =>
              phase === 'predict' && votes.setState({ [question]: picked === i ? undefined : i })
            }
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

function Playing({ lab, lesson, index }: { lab: LabStore; lesson: Lesson; index: number }) {
  const { slides } = lesson;
  const slide = slides[index]!;
  const { title, phase, text, notes, choices } = slide;
  const { view, params } = usePlace();
  const { own, changed, isElsewhere } = useLive(lab, lesson, slide);
  const findings = withChange(own, changed);
  const differsFromSlide = isElsewhere || changed !== undefined || params.step !== slide.step?.toString();
  const [showsNotes, setShowsNotes] = useState(false);
  const [showsClaims, setShowsClaims] = useState(false);
  const toggleNotes = () => setShowsNotes(!showsNotes);
  const last = index === slides.length - 1;
  function end(): void {
    lab.showAllControls();
    votes.setState({}, true);
    go('lessons', undefined, ENDED);
  }
  function move(to: number): void {
    if (to === slides.length) end();
    else if (to >= 0) showSlide(lab, lesson, to, { from: slide });
  }
  useClicker((by) => move(index + by));
  useKey('n', 'Show or hide the speaker notes', toggleNotes);
  useLeading(lesson.id, index, changed, move);
  useCue(lab, lesson, slide);
  useShared(lesson);

  useLayoutEffect(() => {
    resultsHidden.setState(slide.phase === 'predict');
    return () => resultsHidden.setState(false);
  }, [slide]);

  // A headline states what the slide shows, so the view's own heading returns when it shows something else.
  const isQuestion = phase === 'predict';
  const applies = isQuestion ? !isElsewhere : !differsFromSlide;
  const headline = slide.headline
    ?.map((part) => (typeof part === 'string' ? part : figureText(part, findings)))
    .join('');
  useLayoutEffect(() => {
    slideHeadline.setState({ text: applies ? headline : undefined, isQuestion });
    return () => slideHeadline.setState({ text: undefined });
  }, [applies, headline, isQuestion]);

  // A link that was written by hand may name a lesson, and not what its step shows.
  const runless = view === 'lab' && params.run === undefined;
  const bare = params.slide === undefined || (runless && lesson.runs.get(slide.show)!.view === 'lab');
  const arrive = useEffectEvent(() => (bare || runless) && showSlide(lab, lesson, index, { how: 'replace' }));
  useEffect(() => void arrive(), [bare, index]);

  const [state, status] = claimsStatus(lesson, findings);
  return (
    <section className="lesson-bar" aria-label={`Lesson: ${lesson.name}`} data-phase={phase}>
      <progress value={index + 1} max={slides.length} aria-label="Progress of the lesson" />
      <header>
        <span className="lesson-phase">{PHASES[phase]}</span>
        <h2>{title}</h2>
      </header>
      <div className="lesson-tools">
        {differsFromSlide && (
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
          onClick={() => setShowsClaims(true)}
        >
          Simulated · {status}
        </button>
        <button className="quiet" aria-pressed={showsNotes} onClick={toggleNotes}>
          Notes
        </button>
        <button className="quiet" onClick={end}>
          End
        </button>
      </div>
      <nav className="stepping" aria-label="Steps of the lesson">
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
        <button className="primary" onClick={() => move(index + 1)}>
          {last ? 'Finish' : phase === 'predict' ? 'Run ›' : 'Next ›'}
        </button>
      </nav>
      <p className={phase === 'run' ? 'lesson-text spoiler' : 'lesson-text'} aria-live="polite">
        <Words text={text} findings={own} now={findings} />
      </p>
      {choices.length > 0 && <Choices {...{ lesson, slide, findings }} />}
      {showsNotes && (
        <aside className="lesson-notes" aria-label="Speaker notes" tabIndex={0}>
          <p>
            {notes.some(Boolean) ? (
              <Words text={notes} findings={own} now={findings} />
            ) : (
              'This step has no notes.'
            )}
          </p>
          <a href={addressOf('lessons', lesson.id, { sheet: 'notes' })} target="_blank">
            Follow the notes in another window
          </a>
        </aside>
      )}
      {showsClaims && (
        <Dialog title="What this lesson claims" onClose={() => setShowsClaims(false)}>
          <p>Each claim is checked against the simulated runs, with the one on the screen as it is now.</p>
          <Claims {...{ lesson, findings }} />
        </Dialog>
      )}
    </section>
  );
}

const CLOSE = { label: 'Close', act: () => setParams(ENDED, 'push') };

/** Checks a lesson that came in the address, and then gives the address its id instead. */
function Arriving({ packed }: { packed: string }) {
  const { error } = useComputed(
    async (signal) => {
      const { id } = await openLinked(packed, signal);
      if (!signal.aborted) setParams({ lesson: id });
    },
    [packed],
  );
  // The link may lead to a vote.
  useLayoutEffect(() => {
    resultsHidden.setState(error === undefined);
    return () => resultsHidden.setState(false);
  }, [error]);
  return (
    <section className="lesson-missing" aria-label="Lesson">
      {error === undefined ? (
        <p>
          <span role="status">Running the lesson in this link to check it…</span>{' '}
          <button onClick={CLOSE.act}>Stop</button>
        </p>
      ) : (
        <ErrorMessage remedies={[CLOSE]}>The lesson in this link could not be opened: {error}</ErrorMessage>
      )}
    </section>
  );
}

export function LessonBar({ lab }: { lab: LabStore }) {
  const { lesson: id = '', slide = '1' } = usePlace().params;
  const lesson = useLessons().find((one) => one.id === id);
  const index = Number(slide) - 1;
  if (lesson?.slides[index]) return <Playing key={id} {...{ lab, lesson, index }} />;
  if (isPacked(id)) return <Arriving key={id} packed={id} />;
  return (
    <section className="lesson-missing" aria-label="Lesson">
      <ErrorMessage
        remedies={lesson ? [{ label: 'Start it', act: () => showSlide(lab, lesson, 0) }, CLOSE] : [CLOSE]}
      >
        {lesson ? `“${lesson.name}” has no step “${slide.slice(0, 20)}”.` : notHere(id)}
      </ErrorMessage>
    </section>
  );
}
