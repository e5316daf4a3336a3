// The table of a substation's streams: who subscribes to each, across how many switches, and by when.
import { Fragment, useId, useState } from 'react';
import { KeyError, under } from '../../../../sim/base/input-error.ts';
import { MOST_HOPS, type Substation } from '../../../../sim/kinds/substation/params.ts';
import type { StationScene } from '../../../../sim/kinds/substation/station.ts';
import { classNamed } from '../../../../sim/kinds/substation/transfer-classes.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { ErrorMessage } from '../../../ui/ErrorMessage.tsx';
import { readNumber, type NumberLimits } from '../../../ui/read-number.ts';
import { Table } from '../../../ui/Table.tsx';
import { keepLabel } from '../../../ui/use-control.tsx';
import './streams.css';

const COLUMNS = ['subscribers', 'hops', 'deadlineMs'] as const;
type Column = (typeof COLUMNS)[number];
type Cells = Record<Column, string>;

const labelsOf = (stream: string): Cells => ({
  subscribers: `Subscribers of ${stream}`,
  hops: `Switch hops of ${stream}`,
  deadlineMs: `Deadline of ${stream}, in ms`,
});

const focus = (input: HTMLElement | null) => input?.focus();

const namesIn = (text: string) => text.split(',').flatMap((name) => name.trim() || []);

export function StreamsDialog({ lab, run, onClose }: { lab: LabStore; run: Shown; onClose: () => void }) {
  const form = useId();
  const [edits, setEdits] = useState<ReadonlyMap<string, Partial<Cells>>>(new Map());
  const [error, setError] = useState<{ stream?: string; column?: Column; message: string }>();
  const { devices, routes } = run.scene as StationScene;
  const table = run.scenario.streams as Substation['streams'];
  const streams = run.streams.map(({ name: id, sender }, i) => {
    const { receivers, hops = '', deadlineMs = '' } = routes[i]!;
    const subscribers = receivers.map((node) => devices[node]!.name).join(', ');
    const current: Cells = { subscribers, hops: String(hops), deadlineMs: String(deadlineMs) };
    return { id, publisher: devices[sender]!.name, current, typed: { ...current, ...edits.get(id) } };
  });

  /** A row may give an id that several captured streams share. Their names are that id, followed by brackets. */
  const rowOf = (name: string) =>
    table?.find(({ id }) => id === name) ??
    table?.find(({ id }) => name.startsWith(`${id} (`) && !streams.some((stream) => stream.id === id));

  /** A stream gets a row only if it differs from the file's own, or was in the table before. */
  const newTable = () =>
    streams.flatMap(({ id, publisher, current, typed }) => {
      const row = rowOf(id);
      const kept = row?.id === id ? row.subscribers : row?.subscribers && namesIn(current.subscribers);
      const subscribers = typed.subscribers === current.subscribers ? kept : namesIn(typed.subscribers);
      if (subscribers?.includes(publisher))
        throw new KeyError([id, 'subscribers'], `${publisher} publishes this stream`);
      const read = (column: Column, limits: NumberLimits) =>
        typed[column].trim() && { [column]: under([id, column], () => readNumber(typed[column], limits)) };
      const named = classNamed(typed.deadlineMs);
      const set = {
        ...(subscribers?.length && { subscribers }),
        ...read('hops', { min: 1, max: MOST_HOPS, whole: true }),
        ...(named ? { deadlineMs: named } : read('deadlineMs', { min: 0.01, max: 60_000 })),
      };
      return Object.keys(set).length > 0 ? { id, ...set } : [];
    });

  async function apply(): Promise<void> {
    try {
      const rows = newTable();
      const refusal = await lab.change({ streams: rows.length > 0 ? rows : undefined });
      if (!refusal) {
        onClose();
        return;
      }
      lab.dismiss('refusal');
      const [key, row, column] = (refusal.path ?? []) as [string?, number?, string?];
      const stream = key === 'streams' ? rows[row!]?.id : undefined;
      setError({ stream, column: COLUMNS.find((one) => one === column), message: refusal.message });
    } catch (thrown) {
      if (!(thrown instanceof KeyError)) throw thrown;
      const [stream, column] = thrown.path as [string, Column];
      setError({ stream, column, message: thrown.fault });
    }
  }

  function edit(stream: string, column: Column, text: string): void {
    setEdits(new Map(edits).set(stream, { ...edits.get(stream), [column]: text }));
    if (error?.column === undefined || (error.stream === stream && error.column === column))
      setError(undefined);
  }

  const placeholders = {
    subscribers: undefined,
    hops: 'as drawn',
    deadlineMs: String(run.scenario.deadlineMs),
  };
  const rows = streams.map(({ id, publisher, current, typed }) => {
    const refused = error?.stream === id ? error.column : undefined;
    return (
      <Fragment key={id}>
        <tr>
          <td className="words">
            {id} <small>from {publisher}</small>
          </td>
          {COLUMNS.map((column) => (
            <td key={column}>
              <input
                ref={column === refused ? focus : undefined}
                aria-label={labelsOf(id)[column]}
                aria-invalid={column === refused}
                inputMode={column === 'hops' ? 'numeric' : 'text'}
                autoComplete="off"
                placeholder={placeholders[column]}
                value={typed[column]}
                onChange={({ target }) => edit(id, column, target.value)}
              />
            </td>
          ))}
        </tr>
        {refused && (
          <tr>
            <td className="words" colSpan={4}>
              <ErrorMessage
                remedies={[
                  { label: keepLabel(current[refused]), act: () => edit(id, refused, current[refused]) },
                ]}
              >
                {labelsOf(id)[refused]}: {error!.message}
              </ErrorMessage>
            </td>
          </tr>
        )}
      </Fragment>
    );
  });
  return (
    <Dialog
      title="Streams"
      onClose={onClose}
      unsaved={streams.some(({ current, typed }) =>
        COLUMNS.some((column) => typed[column] !== current[column]),
      )}
      actions={
        <button className="primary" form={form}>
          Apply
        </button>
      }
    >
      <p>
        Separate subscribers by commas; a new name adds a relay. Hops are the switches between publisher and
        subscriber. A deadline may be a class, such as TT6. An empty cell goes back to what the file or the
        scenario says.
      </p>
      {error && error.column === undefined && (
        <ErrorMessage remedies={[{ label: 'Keep editing', act: () => setError(undefined) }]}>
          These edits cannot be applied: {error.message}
        </ErrorMessage>
      )}
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          void apply();
        }}
      >
        <Table
          className="streams"
          columns={['stream', 'subscribers', 'switch hops', 'deadline (ms)']}
          words={[0, 1, 2, 3]}
        >
          {rows}
        </Table>
      </form>
    </Dialog>
  );
}

/** The table is offered for a substation that comes from a file, or that has one already. */
export const offersStreams = ({ scenario, scene }: Shown): boolean =>
  scenario.kind === 'substation' && ((scene as StationScene).imported || scenario.streams !== undefined);
