// Formats a run's result as text for a terminal.
import {
  conditionsOf,
  deliveriesTable,
  kindTables,
  marginInWords,
  phasesTable,
  SIZES,
  standingsTable,
  warningsOn,
  type TextTable,
} from '../sim/features/report/tables.ts';
import { priceOrigins, withBadges } from '../sim/run/badges.ts';
import type { LaneResult, Result } from '../sim/run/result.ts';
import { table } from './output.ts';

const MOST_STREAMS_SHOWN = 16;

function margins(lanes: LaneResult[]): string[] {
  const { streams } = lanes[0]!;
  if (streams.length > MOST_STREAMS_SHOWN)
    return [`--json gives the margin of each of the ${streams.length} streams.`];
  return table([
    ['Margin to the deadline', ...lanes.map(({ label }) => label)],
    ...streams.map(({ id }, i) => [id, ...lanes.map((lane) => marginInWords(lane.streams[i]!))]),
  ]);
}

const textTable = ({ caption, columns, rows, words }: TextTable) =>
  table([[caption, ...columns.slice(1)], ...rows], words?.length);

export function report(plain: Result): string[] {
  const result = withBadges(plain);
  const { verdict, notes, lanes } = result;
  const prices = lanes
    .filter((lane) => lane.prices.length > 0)
    .map((lane) => `  ${lane.label}: ${priceOrigins(lane.prices)}`);
  const sections = [
    [verdict.headline, verdict.detail, conditionsOf(result)].filter(Boolean),
    notes.map((note) => `Note: ${note}`),
    plain.lanes.flatMap(warningsOn),
    textTable(standingsTable(result)),
    textTable({ ...deliveriesTable(result, SIZES), caption: '' }),
    textTable(phasesTable(result)),
    ...kindTables(result).map((own) => textTable(own)),
    margins(lanes),
    prices.length > 0 ? ['Processor prices', ...prices] : [],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, i) => (i > 0 ? ['', ...lines] : lines));
}
