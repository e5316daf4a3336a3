// The frame of every chart: its title, and a button that opens its sentence, its table and its files.
import { tableOf } from '../../../sim/charts/table.ts';
import { number } from '../../../sim/base/wording.ts';
import { Dialog, DialogButton } from '../Dialog.tsx';
import { Table } from '../Table.tsx';
import { Plot, type PlotProps } from './Plot.tsx';
import { SaveButtons } from './SaveButtons.tsx';

export interface Chart extends PlotProps {
  /** The card's class, and the name of its files. */
  name: string;
}

function DataDialog({ name, figure, sentence, onClose }: Chart & { onClose: () => void }) {
  const { columns, rows } = tableOf(figure);
  return (
    <Dialog title={figure.title} onClose={onClose}>
      <p>{[...new Set([sentence, figure.notes.join(' ')])].join(' ')}</p>
      <SaveButtons {...{ name, figure }} />
      <Table
        columns={columns}
        rows={rows.map((row) => row.map((cell) => (typeof cell === 'number' ? number(cell, 4) : cell)))}
      />
    </Dialog>
  );
}

export const DataButton = (chart: Chart) => (
  <DialogButton
    className="quiet spoiler silent"
    aria-label={`${chart.figure.title}: table and export`}
    dialog={(onClose) => <DataDialog {...chart} onClose={onClose} />}
  >
    Data
  </DialogButton>
);

/** `hint` stands in for the subtitle on the page, and is left out of saved files. */
export function ChartCard({ hint, ...chart }: Chart & { hint?: string }) {
  const { title, subtitle } = chart.figure;
  return (
    <section className={`card ${chart.name}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>{hint ?? subtitle}</p>
        <DataButton {...chart} />
      </header>
      <Plot {...chart} className="spoiler" />
    </section>
  );
}
