// A sweep's rows, kept small: a row's seventy or so figures are one array of numbers, and rows share the names.
import { range, sort } from 'd3-array';
import type { Metric } from '../../run/metrics.ts';
import type { Axis } from '../sweep/axis.ts';
import { metricsIn } from '../sweep/metrics.ts';
import { coordinatesOf, pointAt, pointCount } from '../sweep/points.ts';
import type { Slice } from '../sweep/grouping.ts';
import type { SweepRow } from '../sweep/row.ts';

/** At about 800 bytes each. */
export const MOST_ROWS = 200_000;

/** What ranking a lane takes, besides the metric itself. */
const FOR_RANKING = ['expected', 'onTimeRatio', 'deliveryRatio', 'converged', 'runsDryAtS'];

interface Kept {
  row: SweepRow;
  /** Each figure's place in `figures`. */
  places: Map<string, number>;
  /** NaN stands for null. */
  figures: number[];
}

const NO_METRICS = {};

function unpacked({ row, places, figures }: Kept, ids: Iterable<string> = places.keys()): SweepRow {
  const metrics: SweepRow['metrics'] = {};
  for (const id of ids) {
    const figure = figures[places.get(id) ?? -1];
    if (figure !== undefined) metrics[id] = Number.isNaN(figure) ? null : figure;
  }
  return { ...row, metrics };
}

export class SweepTable {
  /** The first row that had each list of figures. */
  private readonly firsts = new Map<string, Kept>();
  private readonly kept = new Map<number, Kept[]>();
  /** By label, in the order of the lanes. */
  readonly schemes = new Map<string, string>();
  size = 0;

  constructor(readonly axes: Axis[]) {}

  add(rows: SweepRow[]): void {
    for (const row of rows) {
      const ids = Object.keys(row.metrics);
      const first = this.firsts.get(ids.join());
      const own = this.kept.get(row.point) ?? [];
      const kept = {
        row: { ...row, settings: own[0]?.row.settings ?? row.settings, metrics: NO_METRICS },
        places: first?.places ?? new Map(ids.map((id, place) => [id, place])),
        figures: ids.map((id) => row.metrics[id] ?? NaN),
      };
      if (!first) this.firsts.set(ids.join(), kept);
      own.splice(own.findLastIndex((other) => other.row.seed <= row.seed) + 1, 0, kept);
      this.kept.set(row.point, own);
      this.schemes.set(row.label, row.scheme);
      this.size++;
    }
  }

  /** Those that have rows, in order. */
  points(): number[] {
    return sort(this.kept.keys());
  }

  metrics(): Metric[] {
    return metricsIn([...this.firsts.values()].map((kept) => unpacked(kept)));
  }

  /** The names of all figures, in the order in which results.csv has them. */
  columns(): string[] {
    const lists = new Set(
      this.points().flatMap((point) => this.kept.get(point)!.map(({ places }) => places)),
    );
    return [...new Set([...lists].flatMap((places) => [...places.keys()]))];
  }

  /** By seed, then by lane. With a metric, they hold only what it takes to draw and rank that one. */
  rowsAt(point: number, metric?: string): SweepRow[] {
    const ids = metric === undefined ? undefined : [metric, ...FOR_RANKING];
    return (this.kept.get(point) ?? []).map((kept) => unpacked(kept, ids));
  }

  /** Along the axes with these numbers, and through the point that has these coordinates. */
  slice(along: number[], through: number[], metric?: string): Slice {
    const axes = along.map((i) => this.axes[i]!);
    const rows = range(pointCount(axes)).flatMap((point) => {
      const own = coordinatesOf(axes, point);
      const coordinates = through.map((at, i) => own[along.indexOf(i)] ?? at);
      return this.rowsAt(pointAt(this.axes, coordinates), metric).map((row) => Object.assign(row, { point }));
    });
    const fixed = this.axes.flatMap((axis, i) =>
      along.includes(i) ? [] : { ...axis, values: [axis.values[through[i]!]!] },
    );
    return { axes, rows, fixed };
  }
}
