import { useState } from 'react';
import { csvText } from '../../../sim/base/csv.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import type { Figure } from '../../../sim/charts/figure.ts';
import { tableOf } from '../../../sim/charts/table.ts';
import { saveFile } from '../../platform/download.ts';

const FORMATS = ['svg', 'pdf', 'png', 'csv'] as const;

export async function blobOf(figure: Figure, format: (typeof FORMATS)[number]): Promise<Blob> {
  if (format !== 'csv') return (await import('./figure-file.ts')).figureFile(figure, format);
  const { columns, rows } = tableOf(figure);
  return new Blob([csvText([columns, ...rows])], { type: 'text/csv' });
}

export function SaveButtons({ name, figure }: { name: string; figure: Figure }) {
  const [error, setError] = useState<string>();
  async function save(format: (typeof FORMATS)[number]) {
    setError(undefined);
    try {
      const blob = await blobOf(figure, format);
      saveFile(new File([blob], `${name}.${format}`, { type: blob.type }));
    } catch (cause) {
      setError(`The file could not be made: ${messageOf(cause)}`);
    }
  }
  return (
    <div className="save-buttons">
      {FORMATS.map((format) => (
        <button key={format} onClick={() => void save(format)}>
          Save {format.toUpperCase()}
        </button>
      ))}
      {error && (
        <span className="bad" role="alert">
          {error}
        </span>
      )}
    </div>
  );
}
