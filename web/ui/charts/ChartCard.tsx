// The frame of every chart: its title, and a button that opens its sentence, its table and its files.
import { useState } from 'react';
import { createPortal } from 'react-dom';
import { tableOf } from '../../../sim/charts/table.ts';
import { number } from '../../../sim/base/wording.ts';
import { Dialog } from '../Dialog.tsx';
import { Table } from '../Table.tsx';
import { Plot, type PlotProps } from './Plot.tsx';
import { SaveButtons } from './SaveButtons.tsx';

export interface Chart extends PlotProps {
  /** The card's class, and the name of its files. */
  name: string;
}

export function DataButton({ name, figure, sentence }: Chart) {
  const [open, setOpen] = useState(false);
  const table = open ? tableOf(figure) : undefined;
  return (
    <>
      <button
        className="quiet spoiler silent"
        aria-label={`${figure.title}: table and export`}
        onClick={() => setOpen(true)}
      >
        Data
      </button>
      {/* The dialog lies outside the card, so that it does not inherit the styles of the card's header. */}
      {table &&
        createPortal(
          <Dialog title={figure.title} onClose={() => setOpen(false)}>
            <p>{[...new Set([sentence, figure.notes.join(' ')])].join(' ')}</p>
            <SaveButtons {...{ name, figure }} />
            <Table
              columns={table.columns}
              rows={table.rows.map((row) =>
                row.map((cell) => (typeof cell === 'number' ? number(cell, 4) : cell)),
              )}
            />
          </Dialog>,
          document.body,
        )}
    </>
  );
}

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
