// results.csv and summary.csv. Both are written a point at a time, so that neither need be held whole.
import { csvFormatRows } from 'd3-dsv';
import type { Axis, Value } from './axis.ts';
import { isMain, metricNamed } from './metrics.ts';
import { settingsOf } from './points.ts';
import { byLane } from './ranking.ts';
import { LANE_COLUMNS, type Row } from './row.ts';
import { differenceOf, meanOf, type Estimate } from './statistics.ts';

/** What a spreadsheet would run as a formula, or pandas take for a missing value, goes behind an apostrophe. */
const MISREAD = /^\s*[=+\-@]|^['\t\r]|^(None|NA|N\/A|n\/a|NULL|null|NaN|nan|<NA>|#N\/A|#NA)$/;

const VERSION = 1;

export const unguarded = (cell: string): string => cell.replace(/^'/, '');

type Cell = Value | null | undefined;

const cellText = (cell: Cell) =>
  typeof cell === 'string' && MISREAD.test(cell) ? `'${cell}` : String(cell ?? '');

export const csvLines = (rows: Cell[][]) =>
  rows.length > 0 ? `${csvFormatRows(rows.map((row) => row.map(cellText)))}\n` : '';

export interface Table {
  header: string;
  /** The lines for all the rows of one point. */
  linesOf: (rows: Row[]) => string;
}

export function resultsTable(axes: Axis[], metrics: string[]): Table {
  const keys = Object.keys(settingsOf(axes, 0));
  const metricNames = metrics.map((id) => (keys.includes(id) ? `result.${id}` : id));
  return {
    header: csvLines([['point', ...keys, ...LANE_COLUMNS, ...metricNames, 'version']]),
    linesOf: (rows) =>
      csvLines(
        rows.map((row) => [
          row.point,
          ...keys.map((key) => row.settings[key]),
          ...LANE_COLUMNS.map((column) => row[column]),
          ...metrics.map((id) => row.metrics[id]),
          VERSION,
        ]),
      ),
  };
}

/** A line with `versus` holds the same-seed difference, `label` less `versus`. */
export function summaryTable(axes: Axis[], metrics: string[]): Table {
  const keys = Object.keys(settingsOf(axes, 0));
  const ranked = metrics
    .filter((id) => !id.startsWith('cdfUs.'))
    .map(metricNamed)
    .filter(({ better }) => better !== null);
  const compared = ranked.filter(({ id }) => isMain(id));
  function linesOf(rows: Row[]): string {
    const lanes = [...byLane(rows).values()];
    const block = (
      lane: Row[],
      versus: string,
      which: typeof ranked,
      of: (id: string) => Estimate | undefined,
    ) => {
      const { point, settings, scheme, label } = lane[0]!;
      const place = [point, ...keys.map((key) => settings[key]), scheme, label, versus];
      return which.flatMap(({ id, unit }): Cell[][] => {
        const found = of(id);
        return found ? [[...place, id, unit, found.seeds, found.mean, found.low, found.high, VERSION]] : [];
      });
    };
    return csvLines(
      lanes.flatMap((lane, i) => [
        ...block(lane, '', ranked, (id) => meanOf(lane, id)),
        ...lanes
          .slice(0, i)
          .flatMap((other) => block(lane, other[0]!.label, compared, (id) => differenceOf(lane, other, id))),
      ]),
    );
  }
  const columns = ['scheme', 'label', 'versus', 'metric', 'unit', 'seeds', 'mean', 'low', 'high', 'version'];
  return { header: csvLines([['point', ...keys, ...columns]]), linesOf };
}
