import { groups } from 'd3-array';
import { InputError } from '../../../base/input-error.ts';
import type { Metric } from '../../../run/metrics.ts';
import type { Axis } from '../axis.ts';
import { midSentence } from '../in-words.ts';
import { pointAt } from '../points.ts';
import { ascending, byPoint } from '../grouping.ts';
import { bestOf, passedOverInWords, type Best } from '../ranking.ts';
import type { Results } from '../row.ts';
import type { MapFigure, Region } from '../../../charts/figure.ts';
import { titled } from '../../../charts/table.ts';
import { lanesOf, namesOf, notesOn, type FigureContext } from './describe.ts';

const NOBODY = 'No scheme';
const MISSES = 'misses';
const MOST_TIES = 4;

const marked = (name: string, missDeadline: boolean) => (missDeadline ? `${name} (${MISSES})` : name);

/**
 * Makes a region for each outcome that occurs: a lane wins, a lane is best but misses the deadline, lanes tie, or no
 * lane is best. Rare ties share one region.
 */
function regionsFor(outcomes: Best[], lanes: Pick<Region, 'label' | 'color'>[]) {
  const keyOf = ({ labels, missDeadline }: Omit<Best, 'clear'>) =>
    JSON.stringify([lanes.flatMap(({ label }) => (labels.includes(label) ? label : [])), missDeadline]);
  const found = groups(outcomes, keyOf).sort(([, a], [, b]) => b.length - a.length);
  const regions: Region[] = [];
  const numbers = new Map<string, number>();
  function add(keys: string[], region: Region): void {
    const occurring = found.filter(([key]) => keys.includes(key));
    for (const [key] of occurring) numbers.set(key, regions.length);
    if (occurring.length > 0) regions.push(region);
  }

  for (const missDeadline of [false, true]) {
    lanes.forEach(({ label, color }, style) => {
      const region = { label: marked(label, missDeadline), lane: label, color, style, missDeadline };
      add([keyOf({ labels: [label], missDeadline })], region);
    });
  }
  const ties = found.flatMap(([key, [best]]) => (best!.labels.length > 1 ? { key, ...best! } : []));
  const alone = regions.length;
  const addTie = (keys: string[], name: string, missDeadline: boolean) => {
    const style = lanes.length + regions.length - alone;
    add(keys, { label: marked(name, missDeadline), color: 'muted', style, missDeadline });
  };
  for (const { key, labels, missDeadline } of ties.slice(0, MOST_TIES))
    addTie([key], `Tie: ${labels.join(', ')}`, missDeadline);
  for (const missDeadline of [false, true]) {
    const others = ties.slice(MOST_TIES).filter((tie) => tie.missDeadline === missDeadline);
    addTie(
      others.map(({ key }) => key),
      'Other ties',
      missDeadline,
    );
  }
  const nobody: Region = { label: NOBODY, color: 'inset', style: -1, missDeadline: false };
  add([keyOf({ labels: [], missDeadline: false })], nobody);
  return { regions, regionOf: (best: Best) => numbers.get(keyOf(best))! };
}

/** Maps which lane is best at each point. The results have two axes, of which the first is horizontal. */
export function mapFigure({ axes, rows }: Results, metric: Metric, context: FigureContext = {}): MapFigure {
  if (metric.better === null)
    throw new InputError(`${metric.id} is no better high than low, so it has no map of winners`);
  const [across, up] = axes as [Axis, Axis];
  const ranked = new Map([...byPoint(rows)].map(([point, own]) => [point, bestOf(own, metric)]));
  const columns = ascending(across);
  const points = ascending(up).map((y) => columns.map((x) => pointAt(axes, [x, y])));
  const unclear = points.flatMap((row, y) =>
    row.flatMap((point, x): MapFigure['unclear'] => (ranked.get(point)?.clear === false ? [[x, y]] : [])),
  );
  const { regions, regionOf } = regionsFor([...ranked.values()], lanesOf(rows));
  const missing = regions.some(({ missDeadline }) => missDeadline);

  return {
    type: 'map',
    title: `Best scheme by ${midSentence(across.title)} and ${midSentence(up.title)}`,
    x: { title: titled(across.title, across.unit), names: namesOf(across) },
    y: { title: titled(up.title, up.unit), names: namesOf(up) },
    regions,
    unclear,
    cells: points.map((row) => row.map((point) => (ranked.has(point) ? regionOf(ranked.get(point)!) : null))),
    notes: [
      `The best scheme by ${midSentence(metric.title)}, among those that may win.`,
      ...(missing
        ? [`Where none may, “${MISSES}” marks the best sound scheme, which misses the deadline.`]
        : []),
      ...notesOn(
        { axes, rows },
        context,
        'the best mean',
        ...(unclear.length > 0 ? ['A dot marks a lead that is within its 95% interval.'] : []),
        ...passedOverInWords({ axes, rows }, metric),
      ),
    ],
  };
}
