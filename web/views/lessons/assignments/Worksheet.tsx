// The student's view: the tasks that their link holds, and the file to hand in.
import { useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../../../sim/base/message-of.ts';
import { printableJson } from '../../../../sim/base/plain-text.ts';
import { plural } from '../../../../sim/base/wording.ts';
import {
  ANSWERS,
  answerTo,
  unpackWorksheet,
  type Worksheet,
  type WorksheetTask,
} from '../../../../sim/features/assignments/worksheet.ts';
import { download } from '../../../platform/download.ts';
import { ErrorMessage } from '../../../ui/ErrorMessage.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { FileButton } from '../../../ui/FileButton.tsx';
import { readNumber } from '../../../ui/read-number.ts';
import { useControl } from '../../../ui/use-control.tsx';
import { Design } from './Design.tsx';
import { Forgery } from './Forgery.tsx';
import { RunLink, type TaskProps } from './parts.tsx';
import { answersOf, continueFrom, giveAnswer, useAnswers, work } from './work.ts';

function NumberAnswer({ task: { unit, within }, answer, onAnswer }: TaskProps<'number'>) {
  const [typed, setTyped] = useState(String(answer ?? ''));
  function change(text: string): void {
    onAnswer(text.trim() === '' ? undefined : readNumber(text));
    setTyped(text);
  }
  return (
    <div className="task-number">
      <TextField
        label={unit ? `Your answer, in ${unit}` : 'Your answer'}
        inputMode="decimal"
        live
        value={typed}
        onChange={change}
      />
      <p className="hint">
        It counts if it is within {within} of the simulated value.
        {answer !== undefined && typed.includes(',') && ` It is read as ${answer}.`}
      </p>
    </div>
  );
}

const Choice = ({ task, answer, onAnswer }: TaskProps<'choice'>) => (
  <div role="radiogroup" aria-label={task.title}>
    {task.choices.map((text, i) => (
      <label key={i} className="tick">
        <input type="radio" name={task.task} checked={answer === i + 1} onChange={() => onAnswer(i + 1)} />
        {text}
      </label>
    ))}
  </div>
);

function AnswerField({
  task,
  given,
  onAnswer,
}: {
  task: WorksheetTask;
  given: unknown;
  onAnswer: (answer: unknown) => void;
}) {
  switch (task.kind) {
    case 'number':
      return <NumberAnswer {...{ task, onAnswer }} answer={ANSWERS.number.safeParse(given).data} />;
    case 'choice':
      return <Choice {...{ task, onAnswer }} answer={ANSWERS.choice.safeParse(given).data} />;
    case 'design':
      return <Design {...{ task, onAnswer }} answer={ANSWERS.design.safeParse(given).data} />;
    case 'forgery':
      return <Forgery {...{ task, onAnswer }} answer={ANSWERS.forgery.safeParse(given).data} />;
  }
}

function Tasks({ worksheet }: { worksheet: Worksheet }) {
  const { assignment, name, summary, student, tasks } = worksheet;
  const answers = useAnswers(worksheet);
  const { isKept, loads } = useStore(work);
  const saved = useControl('Saved answers');
  const answered = tasks.filter(({ task }) => answerTo(answers, task) !== undefined).length;
  const fileName = `${assignment}-${student.id.replace(/[^\p{L}\p{N}@.-]+/gu, '_')}.json`;
  const save = () => download(fileName, 'application/json', `${printableJson(answersOf(worksheet), 2)}\n`);
  return (
    <>
      <header>
        <h1>{name}</h1>
        <p>
          For {student.name} ({student.id}). This link is yours alone.
        </p>
      </header>
      <p>{summary}</p>
      {tasks.map((task, i) => (
        <section key={`${i} ${loads}`} className="card" aria-label={task.title}>
          <h2>
            {i + 1}. {task.title} <small>{plural(task.points, 'point')}</small>
          </h2>
          <p>{task.text}</p>
          {task.run && task.kind !== 'design' && <RunLink written={task.run} />}
          <AnswerField
            task={task}
            given={answerTo(answers, task.task)}
            onAnswer={(answer) => giveAnswer(worksheet, task.task, answer)}
          />
        </section>
      ))}
      <section className="card" aria-label="Handing in">
        <p role="status">
          You have answered {answered} of {plural(tasks.length, 'task')}. Nothing is sent from this page: save
          the file, and hand it in as your lecturer asks.
        </p>
        <div className="assignment-actions">
          <button className="primary" onClick={save}>
            Save the file to hand in
          </button>
          <FileButton
            label="Continue from a saved file"
            onFiles={([file]) => saved.attempt(() => continueFrom(worksheet, file!))}
          />
        </div>
        {saved.error}
      </section>
      {!isKept && (
        <ErrorMessage floating>
          This browser will not keep your answers, so save the file before you leave.
        </ErrorMessage>
      )}
    </>
  );
}

export function StudentView({ packed = '' }: { packed?: string }) {
  const opened = useMemo(() => {
    try {
      return unpackWorksheet(packed);
    } catch (error) {
      return messageOf(error);
    }
  }, [packed]);
  if (typeof opened === 'string')
    return <ErrorMessage>This assignment’s link cannot be opened: {opened}.</ErrorMessage>;
  return <Tasks key={opened.ticket} worksheet={opened} />;
}
