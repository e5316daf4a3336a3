// What a sweep shows, in words.
import { rollups } from 'd3-array';
import { listed, number, plural } from '../../base/wording.ts';
import { isSound } from '../../run/eligibility.ts';
import type { Metric } from '../../run/metrics.ts';
import type { Axis, AxisValue } from './axis.ts';
import { crossoversOf } from './crossovers.ts';
import { midSentence, stretchInWords, valueInWords, axisValueInWords } from './in-words.ts';
import { ascending, byLane, byPoint } from './grouping.ts';
import { bestOf, type Best } from './ranking.ts';
import type { Results } from './row.ts';

const MOST_STRETCHES = 5;
const MOST_CROSSOVERS = 6;

const NO_WINNER = 'none wins';

function outcomeOf({ labels, missDeadline }: Best): string {
  if (labels.length === 0) return NO_WINNER;
  const names = listed(labels.toSorted());
  if (labels.length > 1) return `${names} tie${missDeadline ? ' but miss the deadline' : ''}`;
  return `${names} ${missDeadline ? 'is best but misses the deadline' : 'wins'}`;
}

/** Who is best over each stretch of one axis, unless there are too many stretches to read. */
function stretches(axis: Axis, best: Map<number, Best>): string | undefined {
  const runs: { who: string; from: AxisValue; to: AxisValue }[] = [];
  for (const point of ascending(axis).filter((one) => best.has(one))) {
    const [who, value, last] = [outcomeOf(best.get(point)!), axis.values[point]!, runs.at(-1)];
    if (last?.who === who && axis.scale !== 'category') last.to = value;
    else runs.push({ who, from: value, to: value });
  }
  if (runs.length > MOST_STRETCHES) return undefined;
  const name = axis.unit ? '' : ` (${midSentence(axis.title)})`;
  return runs.map(({ who, from, to }) => `${who} ${stretchInWords(axis, from, to)}`).join('; ') + name;
}

function tally(best: Best[]): string {
  const winners = best.map(({ labels, missDeadline }) => (missDeadline ? [] : labels));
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

function winnersInWords({ axes, rows }: Results, metric: Metric, best: Map<number, Best>): string {
  const [outcome, ...others] = new Set([...best.values()].map(outcomeOf));
  const points = `${outcome === NO_WINNER ? 'any of the' : 'all'} ${plural(best.size, 'point')}`;
  const everywhere = best.size > 1 ? `${outcome!} at ${points}` : outcome!;
  const who =
    others.length === 0
      ? everywhere
      : ((axes.length === 1 ? stretches(axes[0]!, best) : undefined) ?? tally([...best.values()]));
  const sound = new Set(rows.map(({ cannotWin }) => isSound(cannotWin?.id)));
  return `By ${midSentence(metric.title)}${sound.size > 1 ? ', among sound schemes' : ''}, ${who}.`;
}

function doubtInWords(best: Map<number, Best>): string[] {
  const unclear = [...best.values()].filter(({ clear }) => !clear).length;
  return unclear === 0
    ? []
    : [`At ${plural(unclear, 'point')} the lead is within its 95% interval; more seeds may settle it.`];
}

export function crossoversInWords(results: Results, metric: Metric): string[] {
  const [axis, ...others] = results.axes;
  if (!axis || others.length > 0) return [];
  return crossoversOf(results, metric)
    .slice(0, MOST_CROSSOVERS)
    .map(({ before, after, at, between: [from, to], mayWin }) => {
      // Between neighbouring counts, such as hops, there is nothing to estimate.
      const where =
        Number.isInteger(from) && to === from + 1
          ? `between ${valueInWords(axis, from)} and ${axisValueInWords(axis, to)}`
          : `at about ${axisValueInWords(axis, Number(at.toPrecision(2)))} (between ${valueInWords(axis, from)} and ${valueInWords(axis, to)})`;
      return `${after} overtakes ${before} ${where}${mayWin ? '' : ', but cannot win there'}.`;
    });
}

/** Sentences on the winners and then, if there is only one axis, on the crossovers. */
export function findingsOf(results: Results, metric: Metric): string[] {
  if (metric.better === null || byLane(results.rows).size < 2) return [];
  const best = new Map([...byPoint(results.rows)].map(([point, own]) => [point, bestOf(own, metric)]));
  return [
    winnersInWords(results, metric, best),
    ...doubtInWords(best),
    ...crossoversInWords(results, metric),
  ];
}
