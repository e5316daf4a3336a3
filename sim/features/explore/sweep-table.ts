// Stores a sweep's rows compactly. A row's seventy or so metrics are one array of numbers, and rows share their names.
import { range, sort } from 'd3-array';
import type { Metric } from '../../run/metrics.ts';
import type { Axis } from '../sweep/axis.ts';
import { metricsIn } from '../sweep/metrics.ts';
import { coordinatesOf, pointAt, pointCount } from '../sweep/points.ts';
import type { Slice } from '../sweep/grouping.ts';
import type { SweepRow } from '../sweep/row.ts';

/** A stored row takes about 800 bytes. */
export const MOST_ROWS = 200_000;

/** The metrics that are needed to rank a lane, besides the chosen one. */
const FOR_RANKING = ['expected', 'onTimeRatio', 'deliveryRatio', 'converged', 'runsDryAtS'];

interface PackedRow {
  row: SweepRow;
  /** Each figure's index in `figures`. */
  indices: Map<string, number>;
  /** NaN stands for null. */
  figures: number[];
}

const NO_METRICS = {};

function unpacked({ row, indices, figures }: PackedRow, ids: Iterable<string> = indices.keys()): SweepRow {
  const metrics: SweepRow['metrics'] = {};
  for (const id of ids) {
    const figure = figures[indices.get(id) ?? -1];
    if (figure !== undefined) metrics[id] = Number.isNaN(figure) ? null : figure;
  }
  return { ...row, metrics };
}

export class SweepTable {
  /** The first row that had each list of figures. */
  private readonly firsts = new Map<string, PackedRow>();
  private readonly byPoint = new Map<number, PackedRow[]>();
  /** Each lane's scheme by the lane's label, in the order of the lanes. */
  readonly schemes = new Map<string, string>();
  size = 0;

  constructor(readonly axes: Axis[]) {}

  add(rows: SweepRow[]): void {
    for (const row of rows) {
      const ids = Object.keys(row.metrics);
      const first = this.firsts.get(ids.join());
      const own = this.byPoint.get(row.point) ?? [];
      const packed = {
        row: { ...row, settings: own[0]?.row.settings ?? row.settings, metrics: NO_METRICS },
        indices: first?.indices ?? new Map(ids.map((id, index) => [id, index])),
        figures: ids.map((id) => row.metrics[id] ?? NaN),
      };
      if (!first) this.firsts.set(ids.join(), packed);
      own.splice(own.findLastIndex((other) => other.row.seed <= row.seed) + 1, 0, packed);
      this.byPoint.set(row.point, own);
      this.schemes.set(row.label, row.scheme);
      this.size++;
    }
  }

  /** The points that have rows, in order. */
  points(): number[] {
    return sort(this.byPoint.keys());
  }

  metrics(): Metric[] {
    return metricsIn([...this.firsts.values()].map((packed) => unpacked(packed)));
  }

  /** The names of all figures, in the order in which results.csv has them. */
  columns(): string[] {
    const lists = new Set(
      this.points().flatMap((point) => this.byPoint.get(point)!.map(({ indices }) => indices)),
    );
    return [...new Set([...lists].flatMap((indices) => [...indices.keys()]))];
  }

  /**
   * A point's rows, sorted by seed and then by lane. Given a metric, they hold only what is needed to draw and
   * rank it.
   */
  rowsAt(point: number, metric?: string): SweepRow[] {
    const ids = metric === undefined ? undefined : [metric, ...FOR_RANKING];
    return (this.byPoint.get(point) ?? []).map((packed) => unpacked(packed, ids));
  }

  /** The rows that lie along the axes with these indices, through the point with these coordinates. */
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
