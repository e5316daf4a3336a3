// How far along an axis each scheme keeps every delivery on time.
import { listed } from '../../scenarios/wording.ts';
import { withUnit } from '../sweep/in-words.ts';
import { ascending, byLane, byPoint } from '../sweep/ranking.ts';
import type { Results } from '../sweep/row.ts';
import { meanOf } from '../sweep/statistics.ts';

/** Of the lanes that do so over one end of a single numeric axis, and nowhere else. */
export function reachInWords({ axes: [axis, ...others], rows }: Results): string[] {
  if (!axis || others.length > 0 || axis.scale === 'category') return [];
  const reaches = [...byLane(rows)].flatMap(([label, own]) => {
    const points = byPoint(own);
    const stops = ascending(axis).filter((point) => points.has(point));
    const passes = stops.map((point) => meanOf(points.get(point)!, 'onTimeRatio')?.mean === 1);
    const turn = passes.indexOf(!passes[0]);
    if (turn < 0 || passes.includes(passes[0]!, turn)) return [];
    const [word, at] = passes[0] ? ['up to', turn - 1] : ['from', turn];
    return `${word} ${withUnit(axis, axis.values[stops[at]!]!)} with ${label}`;
  });
  return reaches.length > 0 ? [`Every delivery is on time ${listed(reaches)}.`] : [];
}
