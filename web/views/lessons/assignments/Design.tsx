// A design task: the controls that it allows, and how the student's run does against each condition of the goal.
import type { Parameter } from '../../../../sim/base/parameter.ts';
import { allows, type Setting } from '../../../../sim/features/assignments/format.ts';
import type { DesignControl } from '../../../../sim/features/assignments/worksheet.ts';
import { call } from '../../../platform/client.ts';
import { ParameterControl } from '../../../ui/controls/ParameterControl.tsx';
import { ErrorMessage } from '../../../ui/ErrorMessage.tsx';
import { Table } from '../../../ui/Table.tsx';
import { useComputed } from '../../../ui/use-computed.ts';
import { RunLink, type TaskProps } from './parts.tsx';

function parameterOf({ key, title, unit, whole, allowed, start }: DesignControl): Parameter {
  const described = { key, title, unit, description: '', default: start };
  if (typeof start === 'boolean') return { ...described, type: 'boolean' };
  if (Array.isArray(allowed)) return { ...described, type: 'string', enum: allowed as (string | number)[] };
  return { ...described, type: whole ? 'integer' : 'number', minimum: allowed.from, maximum: allowed.to };
}

export function Design({ task, answer = {}, onAnswer }: TaskProps<'design'>) {
  // A saved file may have been edited.
  const design = Object.fromEntries(
    Object.entries(answer).filter(([key, value]) =>
      task.controls.some((one) => one.key === key && allows(one.allowed, value)),
    ),
  );
  const {
    value: tried = [],
    error,
    busy,
  } = useComputed(
    (signal) => call('assignments.tryDesign', [task, design], { signal }),
    [task, JSON.stringify(design)],
  );
  return (
    <>
      <div className="task-controls">
        {task.controls.map((control) => (
          <ParameterControl
            key={control.key}
            parameter={parameterOf(control)}
            value={design[control.key] ?? control.start}
            onChange={(value) => onAnswer({ ...design, [control.key]: value as Setting })}
          />
        ))}
      </div>
      {error && <ErrorMessage>This design cannot run: {error}</ErrorMessage>}
      <div aria-live="polite" aria-busy={busy}>
        <Table
          columns={['Goal', 'Simulated', 'Result']}
          rows={tried.map(({ goal, met, found }) => [
            goal,
            busy ? '…' : found,
            busy ? 'Running…' : <b className={met ? 'good' : 'bad'}>{met ? '✓ Met' : '✕ Not met'}</b>,
          ])}
        />
      </div>
      {!error && <RunLink written={task.run} design={design} />}
    </>
  );
}
