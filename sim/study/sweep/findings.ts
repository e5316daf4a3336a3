// What a sweep shows, in words.
import { rollups, sum } from 'd3-array';
import { listed, number, plural } from '../../scenarios/wording.ts';
import type { Axis, Value } from './axis.ts';
import type { Metric } from './metrics.ts';
import { ascending, byLane, byPoint, crossoversOf, hasBaseline, winnersOf } from './ranking.ts';
import type { Results, Row } from './row.ts';

const MOST_STRETCHES = 5;
const MOST_CROSSOVERS = 6;

export const valueInWords = (value: Value): string =>
  typeof value === 'number' ? number(value, 4) : String(value);

/** Such as "2 ms". */
export const withUnit = ({ unit }: Axis, value: Value): string =>
  unit === undefined || typeof value !== 'number' ? valueInWords(value) : `${valueInWords(value)} ${unit}`;

/** Of axes that have one value each. */
export const settingInWords = (fixed: Axis[]): string =>
  fixed.map((axis) => `${axis.title} ${withUnit(axis, axis.values[0]!)}`).join('; ');

const named = (winners: string[]) =>
  winners.length === 0
    ? 'no scheme'
    : winners.length === 1
      ? winners[0]!
      : `${listed(winners.toSorted())} (tied)`;

/** Who is best over each stretch of one axis, unless there are too many stretches to read. */
function stretches(axis: Axis, winners: Map<number, string>): string | undefined {
  const runs: { who: string; from: Value; to: Value }[] = [];
  for (const point of ascending(axis).filter((one) => winners.has(one))) {
    const [who, value, last] = [winners.get(point)!, axis.values[point]!, runs.at(-1)];
    if (last?.who === who && axis.scale !== 'category') last.to = value;
    else runs.push({ who, from: value, to: value });
  }
  if (runs.length > MOST_STRETCHES) return undefined;
  const where = ({ from, to }: (typeof runs)[number]) =>
    from === to ? `at ${withUnit(axis, to)}` : `from ${valueInWords(from)} to ${withUnit(axis, to)}`;
  return runs.map((run) => `${run.who} ${where(run)}`).join('; ');
}

function winnersInWords(results: Results, metric: Metric): string {
  const points = [...byPoint(results.rows)];
  const winners = new Map(points.map(([point, rows]) => [point, named(winnersOf(rows, metric).labels)]));
  const counts = rollups(winners.values(), ({ length }) => length, String).sort(([, a], [, b]) => b - a);
  const among = hasBaseline(results.rows) ? ', among secure schemes,' : '';
  const best = `${metric.title} is ${metric.better === 'lower' ? 'lowest' : 'highest'}${among} with`;
  if (counts.length === 1) {
    const [who] = counts[0]!;
    return `${best} ${who}${points.length > 1 ? ` at all ${plural(points.length, 'point')}` : ''}.`;
  }
  const shares = counts.slice(0, MOST_STRETCHES).map(([who, count]) => `${who} at ${number(count)}`);
  const rest = sum(counts.slice(MOST_STRETCHES), ([, count]) => count);
  if (rest > 0) shares.push(`others at ${number(rest)}`);
  const tally = `${best} ${shares.join('; ')} of ${plural(points.length, 'point')}.`;
  const [axis, ...others] = results.axes;
  if (!axis || others.length > 0) return tally;
  const along = stretches(axis, winners);
  return along === undefined ? tally : `${best} ${along}${axis.unit ? '' : ` (${axis.title})`}.`;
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

/** What makes a comparison of these rows less than fair. */
export function cautionsOf(rows: Row[]): string[] {
  const secure = rows.filter(({ status, securityBits }) => status === 'ok' && securityBits !== 0);
  const cautions: string[] = [];
  const levels = (own: Row[]) => [...new Set(own.flatMap(({ securityBits }) => securityBits ?? []))];
  if ([...byPoint(secure).values()].some((own) => levels(own).length > 1)) {
    const lanes = [...byLane(secure)].flatMap(([label, own]) => {
      const bits = levels(own).sort((a, b) => a - b);
      return bits.length === 0 ? [] : `${label} ${bits.length > 1 ? `${bits[0]!}–` : ''}${bits.at(-1)!}`;
    });
    cautions.push(`Unequal security, in bits: ${lanes.join(', ')}.`);
  }
  const origins = new Set(secure.flatMap(({ timings }) => (timings ? timings.split('+') : [])));
  if (origins.size > 1) cautions.push(`Mixed timing sources: ${listed([...origins])}.`);
  return cautions;
}
