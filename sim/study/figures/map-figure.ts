import { rollups } from 'd3-array';
import { InputError } from '../../engine/input-error.ts';
import type { Axis } from '../sweep/axis.ts';
import { midSentence } from '../sweep/in-words.ts';
import type { Metric } from '../sweep/metrics.ts';
import { pointAt } from '../sweep/points.ts';
import { ascending, byPoint, hasBaseline, winnersOf } from '../sweep/ranking.ts';
import type { Results } from '../sweep/row.ts';
import type { MapFigure } from './figure.ts';
import { lanesOf, namesOf, notesOn, titled, type Context } from './describe.ts';

const NOBODY = 'No scheme';
const MOST_TIES = 4;

/** Which lane is best over the two axes of `results`; the first runs across. */
export function mapFigure({ axes, rows }: Results, metric: Metric, context: Context = {}): MapFigure {
  if (metric.better === null)
    throw new InputError(`${metric.id} is no better high than low, so it has no map of winners`);
  const [across, up] = axes as [Axis, Axis];
  const lanes = lanesOf(rows);
  const nameOf = (winners: string[]) => {
    const best = lanes.map(({ label }) => label).filter((label) => winners.includes(label));
    return best.length > 1 ? `Tie: ${best.join(', ')}` : (best[0] ?? NOBODY);
  };
  const ranked = new Map([...byPoint(rows)].map(([point, own]) => [point, winnersOf(own, metric)]));
  const winners = new Map([...ranked].map(([point, { labels }]) => [point, nameOf(labels)]));
  const columns = ascending(across);
  const points = ascending(up).map((y) => columns.map((x) => pointAt(axes, [x, y])));
  const unclear = points.flatMap((row, y) =>
    row.flatMap((point, x): MapFigure['unclear'] => (ranked.get(point)?.clear === false ? [[x, y]] : [])),
  );
  const found = rollups(winners.values(), ({ length }) => length, String).sort(([, a], [, b]) => b - a);
  const others = found.map(([name]) => name).filter((name) => !lanes.some(({ label }) => label === name));
  const ties = others.filter((name) => name !== NOBODY);
  const regions = [
    ...lanes.filter(({ label }) => found.some(([name]) => name === label)),
    ...[...ties.slice(0, MOST_TIES), ...(ties.length > MOST_TIES ? ['Other ties'] : [])].map((label) => ({
      label,
      color: '#777777',
    })),
  ].map(({ label, color }, i, all) => {
    const lane = lanes.findIndex((one) => one.label === label);
    return { label, color, style: lane >= 0 ? lane : lanes.length + all.length - 1 - i };
  });
  const regionOf = (name: string) => regions.findIndex(({ label }) => label === name);
  if (ties.length < others.length) regions.push({ label: NOBODY, color: '#ffffff', style: -1 });

  return {
    type: 'map',
    title: `Best scheme by ${midSentence(across.title)} and ${midSentence(up.title)}`,
    x: { title: titled(across.title, across.unit), names: namesOf(across) },
    y: { title: titled(up.title, up.unit), names: namesOf(up) },
    regions,
    unclear,
    cells: points.map((row) =>
      row.map((point) => {
        const name = winners.get(point);
        return name === undefined ? null : regionOf(regionOf(name) < 0 ? 'Other ties' : name);
      }),
    ),
    notes: [
      `The best ${hasBaseline(rows) ? 'secure ' : ''}scheme by ${midSentence(metric.title)}.`,
      ...notesOn(
        rows,
        context,
        'the best mean',
        ...(unclear.length > 0 ? ['A dot marks a lead that is within its 95% interval.'] : []),
      ),
    ],
  };
}
