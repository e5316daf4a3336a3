// From a sweep's results to figures.
import { bisectRight, max, mean, median, rollups } from 'd3-array';
import { SCHEMES } from '../../auth/registry.ts';
import { InputError } from '../../engine/input-error.ts';
import { plural } from '../../scenarios/wording.ts';
import type { Axis } from '../sweep/axis.ts';
import { cautionsOf, settingInWords, valueInWords } from '../sweep/findings.ts';
import { CDF_PERCENTS, cdfColumn, type Metric } from '../sweep/metrics.ts';
import { pointAt } from '../sweep/points.ts';
import { ascending, byLane, byPoint, hasBaseline, winnersOf } from '../sweep/ranking.ts';
import type { Results, Row } from '../sweep/row.ts';
import { meanOf } from '../sweep/statistics.ts';
import type { LineFigure, MapFigure, Series } from './figure.ts';
import { timeUnit } from './layout.ts';

/** For a plug-in that is not loaded, and for a scheme's further lanes. */
const SPARE_COLORS = ['#000000', '#cc79a7', '#e69f00', '#56b4e9', '#882255', '#117733'];
const NOBODY = 'No scheme';
const MOST_TIES = 4;
/** Data that span more than this ratio get a log scale. */
const WIDE = 30;

export interface Context {
  /** The axes that are not drawn, each with its one value. */
  fixed?: Axis[];
  /** Drawn on plots of latency. */
  deadlineMs?: number;
}

const titled = (title: string, unit?: string) => (unit ? `${title} (${unit})` : title);
const namesOf = (axis: Axis) => ascending(axis).map((at) => valueInWords(axis.values[at]!));
const scaleFor = (values: number[]) =>
  values.every((value) => value > 0) && values.some((value) => value * WIDE < max(values)!)
    ? 'log'
    : 'linear';

function lanesOf(rows: Row[]) {
  const seen = new Set<string>();
  let spare = 0;
  return [...byLane(rows)].map(([label, own]) => {
    const { scheme } = own[0]!;
    const usual = seen.has(scheme) ? undefined : SCHEMES.find(({ id }) => id === scheme)?.color;
    seen.add(scheme);
    return { label, rows: own, color: usual ?? SPARE_COLORS[spare++ % SPARE_COLORS.length]! };
  });
}

function notesOn(rows: Row[], { fixed = [] }: Context, ofSeveral: string, ...more: string[]): string[] {
  const seeds = new Set(rows.map(({ seed }) => seed)).size;
  const absent = [...byLane(rows.filter(({ status }) => status !== 'ok')).keys()];
  return [
    `Simulated, with ${plural(seeds, 'seed')}${seeds > 1 ? `: ${ofSeveral}` : ''}.`,
    ...(fixed.length > 0 ? [`${settingInWords(fixed)}.`] : []),
    ...more,
    ...(absent.length > 0 ? [`Left out where it cannot run: ${absent.join(', ')}.`] : []),
    ...cautionsOf(rows),
  ];
}

/** Along the first axis of `results`, which has no other. */
export function lineFigure({ axes, rows }: Results, metric: Metric, context: Context = {}): LineFigure {
  const axis = axes[0]!;
  const lanes = lanesOf(rows).map((lane) => {
    const points = byPoint(lane.rows);
    // A point that has yet to be run is passed over; one that gave no figure breaks the line.
    const stops = ascending(axis).filter((point) => points.has(point));
    return {
      ...lane,
      stops: stops.map((point) => ({ point, found: meanOf(points.get(point)!, metric.id) })),
    };
  });
  const means = lanes.flatMap(({ stops }) => stops.flatMap(({ found }) => found?.mean ?? []));
  const time = timeUnit(median(means) ?? 0);
  const [unit, size] = { µs: [time.name, time.us] as const, share: ['%', 0.01] as const }[metric.unit] ?? [
    metric.unit,
    1,
  ];
  const series = lanes.map(({ label, color, stops }) => ({
    label,
    color,
    points: stops.map(({ point, found }) => ({
      x: axis.scale === 'category' ? point : Number(axis.values[point]),
      y: found ? found.mean / size : null,
      ...(typeof found?.low === 'number' && { low: found.low / size, high: found.high! / size }),
    })),
  }));
  const isLatency = metric.id.startsWith('latencyUs.');
  const { deadlineMs } = context;
  const scale = metric.unit === 'share' ? 'linear' : scaleFor(means);
  return {
    type: 'lines',
    title: `${metric.title} by ${axis.title}`,
    x: {
      title: titled(axis.title, axis.unit),
      scale: axis.scale,
      ...(axis.scale === 'category' && { names: namesOf(axis) }),
    },
    y: {
      title: titled(metric.title, unit),
      scale,
      reach: metric.unit === 'share' ? [0, 100] : scale === 'log' ? [] : [0],
    },
    series,
    ...(isLatency &&
      deadlineMs !== undefined && { limit: { label: 'deadline', value: (1000 * deadlineMs) / size } }),
    notes: notesOn(
      rows,
      context,
      'means and 95% intervals',
      ...(isLatency ? ['Latency is of verified deliveries.'] : []),
    ),
  };
}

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
    title: `Best scheme by ${across.title} and ${up.title}`,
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
      `${metric.title}: the ${metric.better === 'lower' ? 'lowest' : 'highest'}${hasBaseline(rows) ? ' among secure schemes' : ''}.`,
      ...notesOn(
        rows,
        context,
        'the best mean',
        ...(unclear.length > 0 ? ['A dot marks a lead that is within its 95% interval.'] : []),
      ),
    ],
  };
}

/** The share of a run's deliveries that were verified within `us`, in percent, between its kept percentiles. */
function shareWithin({ metrics }: Row, us: number, justBefore: boolean): number {
  const stops = CDF_PERCENTS.flatMap((percent) => metrics[cdfColumn(percent)] ?? []);
  const above = justBefore ? stops.filter((stop) => stop < us).length : bisectRight(stops, us);
  if (above === 0) return 0;
  const [from, to] = [CDF_PERCENTS[above - 1]!, CDF_PERCENTS[above] ?? 100];
  const part = above < stops.length ? (us - stops[above - 1]!) / (stops[above]! - stops[above - 1]!) : 0;
  return (from + part * (to - from)) * (metrics.deliveryRatio ?? 0);
}

/** Of the rows of one point. A curve ends below 100% by the share of deliveries that were never verified. */
export function cdfFigure(rows: Row[], context: Context = {}): LineFigure {
  const latencies = (own: Row[], percents = CDF_PERCENTS) =>
    own.flatMap(({ metrics }) => percents.flatMap((percent) => metrics[cdfColumn(percent)] ?? []));
  const ends = latencies(rows, [0, 100]);
  const time = timeUnit(median(ends) ?? 0);
  const series = lanesOf(rows).map(({ label, color, rows: own }): Series => {
    const ran = own.filter(({ status, metrics }) => status === 'ok' && metrics.expected !== 0);
    const all = [...new Set(latencies(ran))].sort((a, b) => a - b);
    const every = Math.ceil(all.length / 200);
    const points = all
      .filter((_, i) => i % every === 0 || i === all.length - 1)
      .flatMap((us) =>
        [true, false].map((justBefore) => ({
          x: us / time.us,
          y: mean(ran, (row) => shareWithin(row, us, justBefore))!,
        })),
      );
    return { label, color, points };
  });
  const silent = series.filter(
    ({ label, points }) => points.length === 0 && byLane(rows).get(label)![0]!.status === 'ok',
  );
  const { deadlineMs } = context;
  const scale = scaleFor(ends);
  return {
    type: 'cdf',
    title: 'Distribution of latency',
    x: { title: titled('Latency', time.name), scale, reach: scale === 'log' ? [] : [0] },
    y: { title: 'Deliveries verified by then (%)', scale: 'linear', reach: [0, 100] },
    series,
    ...(deadlineMs !== undefined && { limit: { label: 'deadline', value: (1000 * deadlineMs) / time.us } }),
    notes: notesOn(
      rows,
      context,
      'the mean of their distributions',
      ...(silent.length > 0
        ? [`Nothing was verified with ${silent.map(({ label }) => label).join(', ')}.`]
        : []),
    ),
  };
}
