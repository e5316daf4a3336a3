// The lecturer's two pages: one sets an assignment for a class, and the other marks what was handed in.
import { useMemo } from 'react';
import { useStore } from 'zustand';
import { isLocal } from '../../../../sim/base/is-local.ts';
import { printableJson } from '../../../../sim/base/plain-text.ts';
import { number, plural } from '../../../../sim/base/wording.ts';
import { marksCsv, marksSummary, type Marks } from '../../../../sim/features/assignments/marks.ts';
import { linksCsv, linksOf, readSite, type AssignmentSet } from '../../../../sim/features/assignments/set.ts';
import { download } from '../../../platform/download.ts';
import { addressOf, go } from '../../../platform/router.ts';
import { ErrorMessage } from '../../../ui/ErrorMessage.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { FileButton } from '../../../ui/FileButton.tsx';
import { Table } from '../../../ui/Table.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { chooseAnswers, chooseAssignment, chooseRoster, chooseSet, course, setTasks } from './course.ts';

const PAGES = [
  { id: 'set', name: 'Set an assignment' },
  { id: 'mark', name: 'Mark the answers' },
] as const;

const EXAMPLES = Object.entries(
  import.meta.glob<string>('../../../../examples/*-assignment.yaml', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
).map(([path, text]) => new File([text], path.split('/').at(-1)!));

function Progress() {
  const { progress } = useStore(course);
  return (
    progress && (
      <div className="assignment-actions">
        <progress
          aria-label="Progress"
          value={progress.total ? progress.done : undefined}
          max={progress.total || 1}
        />
        {progress.total > 0 && `${number(progress.done)} of ${plural(progress.total, 'student')}`}
        <button onClick={progress.stop}>Stop</button>
      </div>
    )
  );
}

const Notes = ({ label, notes }: { label: string; notes: string[] }) =>
  notes.length > 0 && (
    <ul aria-label={label}>
      {notes.map((note, i) => (
        <li key={i}>{note}</li>
      ))}
    </ul>
  );

function Links({ set, isSaved }: { set: AssignmentSet; isSaved?: boolean }) {
  const here = location.origin + location.pathname;
  // Links to the lecturer's own computer are dead for a class, so that address is never assumed.
  const { site = isLocal(here) ? '' : here } = useStore(course);
  const links = useMemo(() => (isSaved ? linksOf(set, site || here) : []), [set, site, here, isSaved]);
  const { assignment } = set.students[0]!.worksheet;
  function saveSet(): void {
    download(`${assignment}-set.json`, 'application/json', `${printableJson(set, 2)}\n`);
    course.setState({ isSaved: true });
  }
  return (
    <section className="card" aria-label="Links">
      <h2>3. Save the set, and send each student their link</h2>
      <p>
        The set has {plural(set.students.length, 'student')}, and each can solve every task. Keep its file to
        yourself: it holds the secret, marking needs it, and this browser does not keep it.
      </p>
      <TextField
        label="Where the students reach Sigscope"
        live
        value={site}
        onChange={(text) => course.setState({ site: readSite(text) })}
      />
      {!site && (
        <p className="hint">
          The links need an address, and this page is on your own computer. Give the web host that has
          Sigscope, or {here} if every student runs it themselves.
        </p>
      )}
      {isLocal(site) && (
        <p className="hint">This address works only for students who run Sigscope themselves.</p>
      )}
      <div className="assignment-actions">
        <button className={isSaved ? undefined : 'primary'} onClick={saveSet}>
          Save the set
        </button>
        <button
          className={isSaved && site ? 'primary' : undefined}
          disabled={!isSaved || !site}
          onClick={() => download('links.csv', 'text/csv', linksCsv(set, site))}
        >
          Save the links
        </button>
      </div>
      {isSaved && (
        <Table
          columns={['Id', 'Name', 'Link']}
          words={[0, 1]}
          rows={links.map(({ id, name, link }) => [
            id,
            name,
            <a href={link} target="_blank" aria-label={`Tasks of ${name}`}>
              Their tasks ↗
            </a>,
          ])}
        />
      )}
    </section>
  );
}

function Setting() {
  const { assignment, roster, set, isSaved, notes, progress } = useStore(course);
  return (
    <>
      <section className="card">
        <h2>1. The assignment</h2>
        <div className="assignment-actions">
          <FileButton label="Open an assignment" onFiles={([file]) => void chooseAssignment(file!)} />
          or try
          {EXAMPLES.map((file) => (
            <button key={file.name} className="link" onClick={() => void chooseAssignment(file)}>
              {file.name}
            </button>
          ))}
        </div>
        {assignment && (
          <p>
            <b>{assignment.name}</b> has {plural(assignment.tasks.length, 'task')}.{' '}
            <button
              className="link"
              onClick={() =>
                download(
                  assignment.file.name.split(/[/\\]/).at(-1)!,
                  'application/yaml',
                  assignment.file.text,
                )
              }
            >
              Download it to edit
            </button>
          </p>
        )}
      </section>
      <section className="card">
        <h2>2. The class</h2>
        <p>
          {roster
            ? `${roster.name}: ${roster.notes.join(' ')}`
            : 'A CSV file with an id and a name for each student, as a spreadsheet or your course system saves it.'}
        </p>
        <div className="assignment-actions">
          <FileButton label="Open a roster" onFiles={([file]) => void chooseRoster(file!)} />
          <button
            className={notes ? undefined : 'primary'}
            disabled={!assignment || !roster || !!progress}
            onClick={() => void setTasks()}
          >
            {set ? 'Update the set' : 'Set the tasks'}
          </button>
          {set ? (
            <button
              className="link"
              disabled={!!progress}
              onClick={() =>
                course.setState({ set: undefined, notes: undefined, marks: undefined, fault: undefined })
              }
            >
              Start a new set instead
            </button>
          ) : (
            <FileButton
              className="link"
              label="Add them to an earlier set"
              onFiles={([file]) => void chooseSet(file!)}
            />
          )}
        </div>
        <Progress />
        <Notes label="Notes" notes={notes ?? []} />
      </section>
      {set && <Links {...{ set, isSaved }} />}
    </>
  );
}

const MarksTable = ({ marks }: { marks: Marks }) => (
  <section className="card" aria-label="Marks">
    <div className="assignment-actions">
      <h2>{marksSummary(marks)}</h2>
      <button
        className="primary"
        onClick={() => download(`${marks.assignment}-marks.csv`, 'text/csv', marksCsv(marks))}
      >
        Save the marks
      </button>
    </div>
    <Notes label="Problems" notes={marks.problems} />
    <div className="assignment-marks" tabIndex={0}>
      <Table
        columns={['Id', 'Name', ...marks.tasks.map(({ task }) => task), 'Total', 'Feedback']}
        words={[0, 1, marks.tasks.length + 3]}
        rows={marks.students.map(({ id, name, points, total, feedback }) => [
          id,
          name,
          ...points,
          <b>{total ?? '–'}</b>,
          feedback,
        ])}
      />
    </div>
  </section>
);

function Marking() {
  const { set, answers, marks } = useStore(course);
  const choose = (files: File[]) => void chooseAnswers(files);
  return (
    <>
      <section className="card">
        <h2>1. The set</h2>
        <div className="assignment-actions">
          <FileButton label="Open a set" onFiles={([file]) => void chooseSet(file!)} />
          {set
            ? `${set.students[0]!.worksheet.name}, for ${plural(set.students.length, 'student')}`
            : 'The file that was saved when the assignment was set.'}
        </div>
      </section>
      <section className="card">
        <h2>2. The answers</h2>
        <div className="assignment-actions">
          <FileButton label="Open a folder" folder onFiles={choose} />
          <FileButton label="Open files or a zip" onFiles={choose} />
          {answers
            ? plural(answers.length, 'file')
            : 'All that was handed in, as your course system downloads it.'}
        </div>
        <Progress />
      </section>
      {marks && <MarksTable marks={marks} />}
    </>
  );
}

export function LecturerView({ page }: { page: 'set' | 'mark' }) {
  const { fault } = useStore(course);
  return (
    <>
      <header className="assignment-actions">
        <h1>Assignments</h1>
        <a href={addressOf('lessons')}>‹ All lessons</a>
        <Tabs label="Assignments" tabs={PAGES} current={page} onChange={(id) => go('lessons', id)} />
      </header>
      {fault && (
        <ErrorMessage remedies={[{ label: 'Dismiss', act: () => course.setState({ fault: undefined }) }]}>
          {fault}
        </ErrorMessage>
      )}
      {page === 'set' ? <Setting /> : <Marking />}
    </>
  );
}
