// The frame of every chart: its title, and behind it a sentence, a table and the exports.
import { useRef, useState, type ReactNode } from 'react';
import { csvText, type CsvCell } from '../../../sim/base/csv.ts';
import { number } from '../../../sim/base/wording.ts';
import { Dialog } from '../Dialog.tsx';
import { download, svgText } from '../../platform/download.ts';
import { useMagnification } from '../modes.ts';
import { Table } from '../Table.tsx';
import { useSize, type Size } from '../use-size.ts';

export interface ChartData {
  columns: string[];
  rows: CsvCell[][];
}

interface Props {
  /** Names the card's place on the page, and its files. */
  name: string;
  title: string;
  subtitle: string;
  sentence: string;
  /** Where its figures come from. */
  origin?: string;
  data: () => ChartData;
  /** The card scrolls if it has less room than this. */
  minHeight?: number;
  children: (size: Size) => ReactNode;
}

/** A chart is magnified only while that leaves it this much room. */
const LEAST = { width: 280, height: 160 };

export function ChartCard({
  name,
  title,
  subtitle,
  sentence,
  origin = 'All figures are simulated.',
  data,
  minHeight = 0,
  children,
}: Props) {
  const area = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const room = useSize(area);
  const wanted = useMagnification();
  const fitting = room
    ? Math.min(room.width / LEAST.width, room.height / Math.max(LEAST.height, minHeight))
    : 1;
  const scale = Math.max(1, Math.min(wanted, fitting));
  const size = room && {
    width: Math.floor(room.width / scale),
    height: Math.floor(Math.max(room.height / scale, minHeight)),
  };
  const [open, setOpen] = useState(false);
  const table = open ? data() : undefined;
  return (
    <section className={`card ${name}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>{subtitle}</p>
        <button
          className="quiet spoiler silent"
          aria-label={`${title}: table and export`}
          onClick={() => setOpen(true)}
        >
          Data
        </button>
      </header>
      <div className="plot spoiler" ref={area} tabIndex={room && room.height < minHeight ? 0 : undefined}>
        {size && (
          <svg
            ref={svg}
            className="chart"
            width={size.width * scale}
            height={size.height * scale}
            viewBox={`0 0 ${size.width} ${size.height}`}
            role="img"
            aria-label={sentence}
          >
            {children(size)}
          </svg>
        )}
      </div>
      {table && (
        <Dialog
          title={title}
          onClose={() => setOpen(false)}
          actions={
            <>
              <button onClick={() => download(`${name}.svg`, 'image/svg+xml', svgText(svg.current!))}>
                Save SVG
              </button>
              <button
                onClick={() => download(`${name}.csv`, 'text/csv', csvText([table.columns, ...table.rows]))}
              >
                Save CSV
              </button>
            </>
          }
        >
          <p>
            {sentence} {origin}
          </p>
          <Table
            columns={table.columns}
            rows={table.rows.map((row) =>
              row.map((cell) => (typeof cell === 'number' ? number(cell, 4) : cell)),
            )}
          />
        </Dialog>
      )}
    </section>
  );
}
