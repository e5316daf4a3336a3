// Lists the lessons. At #lessons/ID?sheet=NAME it shows one lesson's printable sheets instead.
import { useEffect } from 'react';
import { z } from 'zod';
import { useStore } from 'zustand';
import { plural } from '../../../sim/base/wording.ts';
import { truthOf } from '../../../sim/features/lessons/evaluate.ts';
import type { Lesson } from '../../../sim/features/lessons/lesson.ts';
import type { LabStore } from '../../state/store.ts';
import { download } from '../../platform/download.ts';
import { pageDialog } from '../../ui/page-dialog.ts';
import { FileButton } from '../../ui/FileButton.tsx';
import { addressOf, go, setParams } from '../../platform/router.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { showSlide } from './show-slide.ts';
import { useFindings } from './findings.ts';
import './lessons.css';
import { opening, openLessons } from './opening.ts';
import { Sheet, SHEETS, type SheetName } from './Sheet.tsx';
import './sheet.css';
import { addLesson, isLinked, isOwn, notHere, removeLesson, useLessons, useShared } from './lesson-store.ts';

const Assignments = onDemand(async () => (await import('./assignments/Assignments.tsx')).Assignments);

interface Props {
  lab: LabStore;
  lesson: Lesson;
}

const Start = ({ lab, lesson }: Props) => (
  <button className="primary" aria-label={`Start: ${lesson.name}`} onClick={() => showSlide(lab, lesson, 0)}>
    Start
  </button>
);

function Card({ lab, lesson }: Props) {
  const { id, name, summary, source, slides, file } = lesson;
  const questions = slides.filter(({ phase }) => phase === 'predict').length;
  return (
    <li className="card">
      <h2>{name}</h2>
      <p>{summary}</p>
      <small>
        {isLinked(lesson) ? 'From a link' : isOwn(lesson) ? `Your own, from ${file.name}` : source}
      </small>
      <small>
        {plural(slides.length, 'step')}, {plural(questions, 'vote')}
      </small>
      <footer>
        <Start {...{ lab, lesson }} />
        <a href={addressOf('lessons', id)} aria-label={`Questions and notes: ${name}`}>
          Questions and notes
        </a>
      </footer>
    </li>
  );
}

function LessonList({ lab, lessons }: { lab: LabStore; lessons: readonly Lesson[] }) {
  return (
    <>
      <header>
        <div>
          <h1>Predict, run, explain</h1>
          <p>
            Each lesson takes a few minutes, and drives the real views. <kbd>PageDown</kbd>steps it, and{' '}
            <kbd>P</kbd>fits it to a projector. To write your own, download one under “Questions and notes”
            and edit it.
          </p>
        </div>
        <a href={addressOf('lessons', 'set')}>Set an assignment</a>
        <a href={addressOf('lessons', 'mark')}>Mark the answers</a>
        <FileButton label="Open a lesson file" onFiles={(files) => void openLessons(files)} />
      </header>
      <ul className="lessons-list">
        {lessons.map((lesson) => (
          <Card key={lesson.id} {...{ lab, lesson }} />
        ))}
      </ul>
    </>
  );
}

function Undo({ lesson, how }: { lesson: Lesson; how: string }) {
  function undo(): void {
    addLesson(lesson);
    opening.setState({ lost: undefined });
  }
  return (
    <p className="lessons-status">
      <span role="status">
        “{lesson.name}” was {how}.
      </span>{' '}
      <button onClick={undo}>Undo</button>
    </p>
  );
}

function Sheets({ lab, lesson, name }: Props & { name: SheetName }) {
  const findings = useFindings([...lesson.runs]);
  const computing = [...findings.values()].includes(undefined);
  const failing = computing ? [] : lesson.claims.filter((claim) => truthOf(claim, findings) !== 'true');
  const { file } = lesson;
  useShared(lesson);
  function remove(): void {
    removeLesson(lesson);
    opening.setState({ lost: { lesson, how: 'removed' } });
    go('lessons');
  }
  return (
    <>
      <div className="lessons-toolbar">
        <a href={addressOf('lessons')}>‹ All lessons</a>
        <Start {...{ lab, lesson }} />
        <Tabs label="Sheets" tabs={SHEETS} current={name} onChange={(sheet) => setParams({ sheet })} />
        <button disabled={computing} onClick={() => print()}>
          {computing ? 'Computing…' : 'Print'}
        </button>
        <button onClick={() => download(file.name, 'application/yaml', file.text)}>Download</button>
        {isOwn(lesson) && <button onClick={() => pageDialog.setState('share')}>Get a link</button>}
        {isOwn(lesson) && <button onClick={remove}>Remove</button>}
      </div>
      {failing.map(({ text }, i) => (
        <ErrorMessage key={i}>The runs do not bear out this claim: {text}</ErrorMessage>
      ))}
      <Sheet {...{ lesson, findings, name }} />
    </>
  );
}

export const addressSchema = z.object({
  detail: z.string().optional(),
  sheet: z.enum(SHEETS.map(({ id }) => id)).default('questions'),
  tasks: z.string().optional(),
});

export default function Lessons({
  lab,
  address,
}: {
  lab: LabStore;
  address: z.output<typeof addressSchema>;
}) {
  const { detail, sheet } = address;
  const lessons = useLessons();
  const { checking, faults, lost } = useStore(opening);
  const lesson = lessons.find(({ id }) => id === detail);
  useEffect(() => {
    scrollTo(0, 0);
  }, [detail]);
  if (detail === 'assignment' || detail === 'set' || detail === 'mark')
    return <Assignments page={detail} tasks={address.tasks} />;
  return (
    <main key={detail} className="lessons">
      {checking && (
        <p className="lessons-status">
          <span role="status">Running {checking.name} to check it…</span>{' '}
          <button onClick={checking.stop}>Stop</button>
        </p>
      )}
      {lost && <Undo {...lost} />}
      {faults.length > 0 && (
        <ErrorMessage remedies={[{ label: 'Dismiss', act: () => opening.setState({ faults: [] }) }]}>
          {faults.join('\n')}
        </ErrorMessage>
      )}
      {detail !== undefined && !lesson && (
        <ErrorMessage remedies={[{ label: 'Dismiss', act: () => go('lessons') }]}>
          {notHere(detail)}
        </ErrorMessage>
      )}
      {lesson ? (
        <Sheets key={lesson.id} name={sheet} {...{ lab, lesson }} />
      ) : (
        <LessonList {...{ lab, lessons }} />
      )}
    </main>
  );
}
