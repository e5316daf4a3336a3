import type { ReactNode } from 'react';

export interface SortOrder {
  column: number;
  ascending: boolean;
}

interface Props {
  caption?: string;
  className?: string;
  columns: ReactNode[];
  rows?: ReactNode[][];
  /** Rows as `<tr>` elements, for a table whose cells need attributes of their own. */
  children?: ReactNode;
  /** The columns that hold words, and so are aligned left. */
  words?: number[];
  /** Whether the first cell of each row is its heading. */
  rowHeadings?: boolean;
  sortedBy?: SortOrder;
}

export function Table({
  caption,
  className,
  columns,
  rows = [],
  children,
  words = [0],
  rowHeadings,
  sortedBy,
}: Props) {
  const alignment = (column: number) => (words.includes(column) ? 'words' : undefined);
  const direction = sortedBy?.ascending ? 'ascending' : 'descending';
  return (
    <table className={className}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {columns.map((column, i) =>
            column === '' ? (
              <td key={i} />
            ) : (
              <th
                key={i}
                scope="col"
                className={alignment(i)}
                aria-sort={sortedBy?.column === i ? direction : undefined}
              >
                {column}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            {row.map((cell, j) =>
              rowHeadings && j === 0 ? (
                <th key={j} scope="row" className={alignment(j)}>
                  {cell}
                </th>
              ) : (
                <td key={j} className={alignment(j)}>
                  {cell ?? '–'}
                </td>
              ),
            )}
          </tr>
        ))}
        {children}
      </tbody>
    </table>
  );
}
