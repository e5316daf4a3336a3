// results.csv and summary.csv. Both are written a point at a time, so that neither need be held whole.
import { csvText, type CsvCell } from '../../base/csv.ts';
import { metricNamed } from '../../scenarios/metrics.ts';
import type { Axis } from './axis.ts';
import { disqualificationAt } from './disqualification.ts';
import { isMain } from './metrics.ts';
import { settingsOf } from './points.ts';
import { byLane } from './grouping.ts';
import { CANNOT_WIN_COLUMNS, LANE_COLUMNS, type SweepRow } from './row.ts';
import { differenceOf, meanOf } from './statistics.ts';

const VERSION = 1;

/** A summary has these as well as every metric by which lanes are ranked. */
const ALSO_SUMMARIZED = ['runsDryAtS', 'shortFormRatio'];

interface CsvTable {
  header: string;
  /** The lines for all the rows of one point. */
  linesOf: (rows: SweepRow[]) => string;
}

export function resultsTable(axes: Axis[], metrics: string[]): CsvTable {
  const keys = Object.keys(settingsOf(axes, 0));
  const metricNames = metrics.map((id) => (keys.includes(id) ? `result.${id}` : id));
  return {
    header: csvText([['point', ...keys, ...LANE_COLUMNS, ...CANNOT_WIN_COLUMNS, ...metricNames, 'version']]),
    linesOf: (rows) =>
      csvText(
        rows.map((row) => [
          row.point,
          ...keys.map((key) => row.settings[key]),
          ...LANE_COLUMNS.map((column) => row[column]),
          row.cannotWin?.id,
          row.cannotWin?.reason,
          ...metrics.map((id) => row.metrics[id]),
          VERSION,
        ]),
      ),
  };
}

/** A line with `versus` holds the same-seed difference, `label` less `versus`. */
export function summaryTable(axes: Axis[], metrics: string[]): CsvTable {
  const keys = Object.keys(settingsOf(axes, 0));
  const summarized = metrics
    .filter((id) => !id.startsWith('cdfUs.'))
    .map(metricNamed)
    .filter(({ id, better }) => better !== null || ALSO_SUMMARIZED.includes(id));
  const compared = summarized.filter(({ id }) => isMain(id));
  function linesOf(rows: SweepRow[]): string {
    const lanes = [...byLane(rows).values()];
    const block = (lane: SweepRow[], versus?: SweepRow[]) => {
      const { point, settings, scheme, label } = lane[0]!;
      const place = [point, ...keys.map((key) => settings[key]), scheme, label, versus?.[0]!.label];
      const cannotWin = disqualificationAt(lane);
      const ending = [cannotWin?.id, cannotWin?.reason, VERSION];
      return (versus ? compared : summarized).flatMap(({ id, unit }): CsvCell[][] => {
        const found = versus ? differenceOf(lane, versus, id) : meanOf(lane, id);
        return found ? [[...place, id, unit, found.seeds, found.mean, found.low, found.high, ...ending]] : [];
      });
    };
    return csvText(
      lanes.flatMap((lane, i) => [
        ...block(lane),
        ...lanes.slice(0, i).flatMap((other) => block(lane, other)),
      ]),
    );
  }
  const columns = ['scheme', 'label', 'versus', 'metric', 'unit', 'seeds', 'mean', 'low', 'high'];
  return { header: csvText([['point', ...keys, ...columns, ...CANNOT_WIN_COLUMNS, 'version']]), linesOf };
}
