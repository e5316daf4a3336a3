// What a sweep shows, in words.
import { rollups } from 'd3-array';
import { listed, number, plural } from '../../scenarios/wording.ts';
import type { Axis, Value } from './axis.ts';
import { crossoversOf } from './crossovers.ts';
import { midSentence, valueInWords, withUnit } from './in-words.ts';
import type { Metric } from './metrics.ts';
import { ascending, byLane, byPoint, hasBaseline, winnersOf } from './ranking.ts';
import type { Results } from './row.ts';

const MOST_STRETCHES = 5;
const MOST_CROSSOVERS = 6;

const outcomeOf = (winners: string[]) =>
  winners.length > 1 ? `${listed(winners.toSorted())} tie` : `${winners[0] ?? 'none'} wins`;

/** Who is best over each stretch of one axis, unless there are too many stretches to read. */
function stretches(axis: Axis, winners: Map<number, string[]>): string | undefined {
  const runs: { who: string; from: Value; to: Value }[] = [];
  for (const point of ascending(axis).filter((one) => winners.has(one))) {
    const [who, value, last] = [outcomeOf(winners.get(point)!), axis.values[point]!, runs.at(-1)];
    if (last?.who === who && axis.scale !== 'category') last.to = value;
    else runs.push({ who, from: value, to: value });
  }
  if (runs.length > MOST_STRETCHES) return undefined;
  const where = ({ from, to }: (typeof runs)[number]) =>
    from === to ? `at ${withUnit(axis, to)}` : `from ${valueInWords(from)} to ${withUnit(axis, to)}`;
  const name = axis.unit ? '' : ` (${midSentence(axis.title)})`;
  return runs.map((run) => `${run.who} ${where(run)}`).join('; ') + name;
}

function tally(winners: string[][]): string {
  const alone = winners.filter(({ length }) => length === 1).flat();
  const wins = rollups(alone, ({ length }) => length, String).sort(([, a], [, b]) => b - a);
  const ties = winners.filter(({ length }) => length > 1).length;
  const unwon = winners.length - alone.length - ties;
  // Only the first count says what it counts.
  let told = 0;
  const at = (count: number) =>
    `at ${number(count)}${told++ === 0 ? ` of ${plural(winners.length, 'point')}` : ''}`;
  return [
    listed(wins.map(([label, count], i) => `${label} ${i === 0 ? 'wins ' : ''}${at(count)}`)),
    ties > 0 && `there is a tie ${at(ties)}`,
    unwon > 0 && `none wins ${at(unwon)}`,
  ]
    .filter(Boolean)
    .join('; ');
}

function winnersInWords({ axes, rows }: Results, metric: Metric): string {
  const winners = new Map([...byPoint(rows)].map(([point, own]) => [point, winnersOf(own, metric).labels]));
  const [outcome, ...others] = new Set([...winners.values()].map(outcomeOf));
  const everywhere = winners.size > 1 ? `${outcome!} at all ${plural(winners.size, 'point')}` : outcome!;
  const who =
    others.length === 0
      ? everywhere
      : ((axes.length === 1 ? stretches(axes[0]!, winners) : undefined) ?? tally([...winners.values()]));
  return `By ${midSentence(metric.title)}${hasBaseline(rows) ? ', among secure schemes' : ''}, ${who}.`;
}

function doubtInWords({ rows }: Results, metric: Metric): string[] {
  const unclear = [...byPoint(rows).values()].filter((own) => !winnersOf(own, metric).clear).length;
  return unclear === 0
    ? []
    : [`At ${plural(unclear, 'point')} the lead is within its 95% interval; more seeds may settle it.`];
}

export function crossoversInWords(results: Results, metric: Metric): string[] {
  const [axis, ...others] = results.axes;
  if (!axis || others.length > 0) return [];
  return crossoversOf(results, metric)
    .slice(0, MOST_CROSSOVERS)
    .map(({ before, after, at, between: [from, to] }) => {
      // Between neighbouring counts, such as hops, there is nothing to estimate.
      const where =
        Number.isInteger(from) && to === from + 1
          ? `between ${valueInWords(from)} and ${withUnit(axis, to)}`
          : `at about ${withUnit(axis, Number(at.toPrecision(2)))} (between ${valueInWords(from)} and ${valueInWords(to)})`;
      return `${after} overtakes ${before} ${where}.`;
    });
}

/** The winners first; then, along a single axis, the crossovers. */
export const findingsOf = (results: Results, metric: Metric): string[] =>
  metric.better === null || byLane(results.rows).size < 2
    ? []
    : [
        winnersInWords(results, metric),
        ...doubtInWords(results, metric),
        ...crossoversInWords(results, metric),
      ];
