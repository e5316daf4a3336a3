import type { Figure, FigureTable, Scale } from './figure.ts';

export const titled = (title: string, unit?: string): string => (unit ? `${title} (${unit})` : title);

const titleOf = ({ title, unit }: Pick<Scale, 'title' | 'unit'>): string => titled(title, unit);

type Column<Row> = [title: string, cell: (row: Row) => string | number | null | undefined];

/** Leaves out each column that is undefined in every row. */
export function tableFrom<Row>(rows: Row[], columns: Column<Row>[]): FigureTable {
  const used = columns.filter(([, cell], i) => i === 0 || rows.some((row) => cell(row) !== undefined));
  return {
    columns: used.map(([title]) => title),
    rows: rows.map((row) => used.map(([, cell]) => cell(row) ?? null)),
  };
}

export function tableOf(figure: Figure): FigureTable {
  if (figure.table) return figure.table;
  if (figure.type === 'map') {
    const { x, y, cells, regions } = figure;
    const rows = cells.flatMap((row, up) =>
      row.flatMap((cell, across) =>
        cell === null ? [] : [[x.names[across]!, y.names[up]!, regions[cell]!.label]],
      ),
    );
    return { columns: [x.title, y.title, 'Best'], rows };
  }
  const { x, highTitle } = figure;
  if (figure.type === 'bars') {
    return tableFrom(figure.bars, [
      ['Name', ({ label }) => label],
      [titleOf(x), ({ parts }) => parts[0]?.value ?? null],
      [titled(highTitle ?? '', x.unit), ({ high }) => high],
    ]);
  }
  const points = figure.series.flatMap(({ label, points, cannotWin }) =>
    points.map((point) => ({ label, cannotWin, ...point })),
  );
  return tableFrom(points, [
    ['Name', ({ label }) => label],
    [titleOf(x), (point) => x.names?.[point.x] ?? point.x],
    [titleOf(figure.y), ({ y }) => y],
    ['95% interval from', ({ low }) => low],
    [titled(highTitle ?? 'to', figure.y.unit), ({ high }) => high],
    ['Cannot win', ({ cannotWin }) => cannotWin],
  ]);
}
