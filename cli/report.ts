// Formats a run's result as text for a terminal.
import { durationOrDash as time, listed, numberOrDash } from '../sim/base/wording.ts';
import { PHASES } from '../sim/engine/delivery.ts';
import {
  deliveriesTable,
  kindTables,
  laneTable,
  standingsTable,
  type TextTable,
} from '../sim/features/report/tables.ts';
import { priceOrigins, withBadges } from '../sim/run/badges.ts';
import type { LaneTable } from '../sim/run/kind.ts';
import type { LaneResult, Result } from '../sim/run/result.ts';
import { table } from './output.ts';

const MOST_STREAMS_SHOWN = 16;

const SIZES: LaneTable['columns'] = {
  'auth bytes': (lane) => numberOrDash(lane.authBytesPerMessage),
  frames: (lane) => numberOrDash(lane.framesPerMessage, 2),
  'bits covered': (lane) => String(lane.coveredBits),
};

const MEAN_PHASES: LaneTable = {
  caption: 'Mean phases',
  columns: Object.fromEntries(PHASES.map((phase) => [phase, `phasesUs.${phase}`])),
};

function margins(lanes: LaneResult[]): string[] {
  const { streams } = lanes[0]!;
  if (streams.length > MOST_STREAMS_SHOWN)
    return [`--json gives the margin of each of the ${streams.length} streams.`];
  return table([
    ['Margin to the deadline', ...lanes.map(({ label }) => label)],
    ...streams.map(({ id }, i) => [id, ...lanes.map((lane) => time(lane.streams[i]!.marginUs))]),
  ]);
}

function warningsOn({ label, caution, coveredBits }: LaneResult): string[] {
  return [
    ...(caution ? [`${label} is ${caution.level}. ${caution.reason}`] : []),
    ...(coveredBits === 'all' || coveredBits === 0
      ? []
      : [`${label} covers as few as ${coveredBits} bits of a message; the rest can be changed unnoticed.`]),
  ];
}

function conditions({ lanes, scenario, digest }: Result): string {
  const devices = [...new Set(lanes.flatMap(({ prices }) => prices.map(({ device }) => device)))];
  const on = devices.length > 0 ? ` on ${listed(devices)}` : '';
  return `Simulated${on}, with ${scenario.crypto} cryptography and seed ${scenario.seed}; digest ${digest}.`;
}

const textTable = ({ caption, columns, rows }: TextTable, textColumns = 1) =>
  table([[caption, ...columns.slice(1)], ...rows], textColumns);

export function report(plain: Result): string[] {
  const result = withBadges(plain);
  const { verdict, notes, lanes } = result;
  const prices = lanes
    .filter((lane) => lane.prices.length > 0)
    .map((lane) => `  ${lane.label}: ${priceOrigins(lane.prices)}`);
  const sections = [
    [verdict.headline, verdict.detail, conditions(result)].filter(Boolean),
    notes.map((note) => `Note: ${note}`),
    plain.lanes.flatMap(warningsOn),
    textTable(standingsTable(result), 2),
    textTable({ ...deliveriesTable(result, SIZES), caption: '' }),
    textTable(laneTable(result, MEAN_PHASES)),
    ...kindTables(result).map((own) => textTable(own)),
    margins(lanes),
    prices.length > 0 ? ['Processor prices', ...prices] : [],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, i) => (i > 0 ? ['', ...lines] : lines));
}
