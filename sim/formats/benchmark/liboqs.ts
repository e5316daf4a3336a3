// The output of liboqs's `speed_sig`. A row that names a scheme precedes the rows of its operations.
import { stepOf, type Line, type Timing } from './timing.ts';

export function liboqsTimings(lines: Line[]): Timing[] {
  let library = 'liboqs';
  let column = -1;
  let name = '';
  return lines.flatMap(({ line, text }): Timing[] => {
    const version = /^OQS version: +(\S+)/.exec(text)?.[1];
    if (version) library = `liboqs ${version}`;
    const cells = text
      .replace(/^\|/, '')
      .split('|')
      .map((cell) => cell.trim());
    const [title = '', iterations] = cells;
    if (cells.includes('Time (us): mean')) column = cells.indexOf('Time (us): mean');
    if (column < 0 || iterations === undefined) return [];
    if (iterations === '') name = title;
    if (!/^\d+$/.test(iterations) || name === '') return [];
    // Further columns follow the mean, so a row that ends with it has been cut short.
    return [
      {
        line,
        library,
        name,
        step: stepOf(title),
        us: cells.length > column + 1 ? Number(cells[column]) : NaN,
      },
    ];
  });
}
