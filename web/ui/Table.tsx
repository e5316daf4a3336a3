import type { ReactNode } from 'react';

interface Props {
  caption?: string;
  columns: string[];
  rows: ReactNode[][];
  /** The columns that hold words, and so are aligned left. */
  words?: number[];
}

export function Table({ caption, columns, rows, words = [0] }: Props) {
  const kind = (column: number) => (words.includes(column) ? 'words' : undefined);
  return (
    <table>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {columns.map((column, i) => (
            <th key={i} scope="col" className={kind(i)}>
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>
            {row.map((cell, j) => (
              <td key={j} className={kind(j)}>
                {cell ?? '–'}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
