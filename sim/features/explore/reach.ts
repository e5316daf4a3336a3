// How far along an axis each scheme keeps every delivery on time.
import { min } from 'd3-array';
import { listed } from '../../base/wording.ts';
import { dryInWords, isSound } from '../../run/eligibility.ts';
import { disqualificationAt } from '../sweep/disqualification.ts';
import { axisValueInWords, midSentence } from '../sweep/in-words.ts';
import { ascending, byLane, byPoint } from '../sweep/grouping.ts';
import type { Results, SweepRow } from '../sweep/row.ts';
import { meanOf } from '../sweep/statistics.ts';

/** Why a lane that is on time at a point cannot win there. If it also runs dry, that is said too. */
function caveatOn(lane: SweepRow[]): string {
  const cannotWin = disqualificationAt(lane);
  if (!cannotWin || isSound(cannotWin.id)) return '';
  const dryAtS = cannotWin.id === 'runs-dry' ? undefined : min(lane, ({ metrics }) => metrics.runsDryAtS);
  return ` (${cannotWin.reason}${dryAtS === undefined ? '' : `, and ${dryInWords(dryAtS)}`})`;
}

/** Describes only the lanes that are on time over one end of a single numeric axis, and nowhere else. */
export function reachInWords({ axes: [axis, ...others], rows }: Results): string[] {
  if (!axis || others.length > 0 || axis.scale === 'category') return [];
  const reaches = [...byLane(rows)].flatMap(([label, own]) => {
    const points = byPoint(own);
    const shareAt = (point: number) => meanOf(points.get(point)!, 'onTimeRatio')?.mean;
    // A point at which no delivery was due shows nothing either way.
    const stops = ascending(axis).filter((point) =>
      points.get(point)?.some(({ metrics }) => metrics.expected !== 0),
    );
    const passes = stops.map((point) => shareAt(point) === 1);
    const change = passes.indexOf(!passes[0]);
    if (change < 0 || passes.includes(passes[0]!, change)) return [];
    const at = passes[0] ? change - 1 : change;
    const word = !passes[0] ? 'from' : at === 0 ? 'only at' : 'up to';
    const caveat = caveatOn(points.get(stops[at]!)!);
    return `${word} ${axisValueInWords(axis, axis.values[stops[at]!]!)} with ${label}${caveat}`;
  });
  return reaches.length > 0
    ? [`As ${midSentence(axis.title)} varies, every delivery is on time ${listed(reaches)}.`]
    : [];
}
