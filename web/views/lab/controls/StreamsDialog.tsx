// The table of a substation's streams: who subscribes to each, across how many switches, and by when.
import { useId } from 'react';
import { MOST_HOPS, type Substation } from '../../../../sim/kinds/substation/params.ts';
import type { StationScene } from '../../../../sim/kinds/substation/station.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Table } from '../../../ui/Table.tsx';
import './streams.css';

interface Props {
  lab: LabStore;
  run: Shown;
  onClose: () => void;
}

const namesIn = (text: string) => text.split(',').flatMap((name) => name.trim() || []);

export function StreamsDialog({ lab, run, onClose }: Props) {
  const form = useId();
  const { devices, routes } = run.scene as StationScene;
  const table = run.scenario.streams as Substation['streams'];
  const streams = run.streams.map(({ name: id, sender }, i) => ({
    ...routes[i]!,
    id,
    publisher: devices[sender]!.name,
    shown: routes[i]!.receivers.map((node) => devices[node]!.name).join(', '),
  }));

  /** A row may name the id that several captured streams share. Each of their names is that id and more, in brackets. */
  const rowOf = (name: string) =>
    table?.find(({ id }) => id === name) ??
    table?.find(({ id }) => name.startsWith(`${id} (`) && !streams.some((stream) => stream.id === id));

  /** Keeps only what differs from the file's own, or was in the table before. */
  function apply(fields: FormData) {
    const rows = streams.flatMap(({ id, shown }, i) => {
      const [typed, hops, deadlineMs] = ['subscribers', 'hops', 'deadline'].map(
        (name) => fields.getAll(name)[i] as string,
      );
      const row = rowOf(id);
      const kept = row?.id === id ? row.subscribers : row?.subscribers && namesIn(shown);
      const subscribers = typed === shown ? kept : namesIn(typed!);
      const set = {
        ...(subscribers?.length && { subscribers }),
        ...(hops && { hops: Number(hops) }),
        ...(deadlineMs && { deadlineMs: Number(deadlineMs) }),
      };
      return Object.keys(set).length > 0 ? { id, ...set } : [];
    });
    lab.change({ streams: rows.length > 0 ? rows : undefined });
  }

  const rows = streams.map(({ id, publisher, shown, hops, deadlineMs }) => [
    <>
      {id} <small>from {publisher}</small>
    </>,
    <input
      key="subscribers"
      name="subscribers"
      aria-label={`Subscribers of ${id}`}
      defaultValue={shown}
      autoComplete="off"
      onChange={({ target }) =>
        target.setCustomValidity(
          namesIn(target.value).includes(publisher) ? `${publisher} publishes this stream.` : '',
        )
      }
    />,
    <input
      key="hops"
      name="hops"
      type="number"
      aria-label={`Switch hops of ${id}`}
      min={1}
      max={MOST_HOPS}
      placeholder="as drawn"
      defaultValue={hops}
    />,
    <input
      key="deadline"
      name="deadline"
      type="number"
      aria-label={`Deadline of ${id}, in ms`}
      min={0.01}
      max={60_000}
      step="any"
      placeholder={String(run.scenario.deadlineMs)}
      defaultValue={deadlineMs}
    />,
  ]);
  return (
    <Dialog title="Streams" onClose={onClose} actions={<button form={form}>Apply</button>}>
      <p>
        Separate subscribers by commas; a new name adds a relay. Hops are the switches between publisher and
        subscriber. An empty cell goes back to what the file or the scenario says.
      </p>
      <form
        id={form}
        className="streams"
        method="dialog"
        onSubmit={({ currentTarget }) => apply(new FormData(currentTarget))}
      >
        <Table
          columns={['stream', 'subscribers', 'switch hops', 'deadline (ms)']}
          words={[0, 1, 2, 3]}
          rows={rows}
        />
      </form>
    </Dialog>
  );
}

/** The table is offered for a substation that comes from a file, or that has one already. */
export const offersStreams = ({ scenario, scene }: Shown): boolean =>
  scenario.kind === 'substation' && ((scene as StationScene).imported || scenario.streams !== undefined);
