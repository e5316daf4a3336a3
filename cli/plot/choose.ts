// Chooses the figures to draw for a sweep's results.
import { InputError } from '../../sim/base/input-error.ts';
import { hint } from '../../sim/base/validate.ts';
import { capacityInWords } from '../../sim/features/explore/capacity.ts';
import { cdfFigure } from '../../sim/features/sweep/figures/cdf-figure.ts';
import { contextOf } from '../../sim/features/sweep/figures/describe.ts';
import type { Figure } from '../../sim/charts/figure.ts';
import { BAND_METRICS } from '../../sim/kinds/vehicular/bands.ts';
import { distanceFigure } from '../../sim/features/sweep/figures/distance-figure.ts';
import { lineFigure } from '../../sim/features/sweep/figures/line-figure.ts';
import { mapFigure } from '../../sim/features/sweep/figures/map-figure.ts';
import { findingsOf } from '../../sim/features/sweep/findings.ts';
import { settingInWords } from '../../sim/features/sweep/in-words.ts';
import { metricIn, USUAL_METRIC } from '../../sim/features/sweep/metrics.ts';
import { pointCount } from '../../sim/features/sweep/points.ts';
import { slicesAlong, type Slice } from '../../sim/features/sweep/grouping.ts';
import type { Results } from '../../sim/features/sweep/row.ts';
import type { Study } from '../../sim/features/sweep/study.ts';

/** The most figures of one type and metric. If there are more slices, evenly spaced ones are drawn. */
const MOST_SLICES = 6;

export interface PlotChoice {
  metric?: string[];
  x?: string;
  y?: string;
  point?: number[];
}

interface Plot {
  /** It has no dot, because older LaTeX takes a dot for the start of the extension. */
  name: string;
  figure: Figure;
  findings: string[];
}

const placeOf = ({ fixed }: Slice) => (fixed.length > 0 ? [`${settingInWords(fixed)}.`] : []);

/** The keys of the horizontal and vertical axes. */
function drawnKeys({ axes }: Results, { x, y }: PlotChoice): string[] {
  const keys = axes.map(({ key }) => key);
  for (const [flag, key] of Object.entries({ x, y })) {
    if (key !== undefined && !keys.includes(key))
      throw new InputError(`--${flag}: ${key} is not an axis of this study; ${hint(key, keys)}`);
  }
  if (x !== undefined && x === y) throw new InputError('--x and --y name the same axis');
  const free = axes
    .filter(({ key }) => key !== x && key !== y)
    .sort((a, b) => Number(b.values.length > 1) - Number(a.values.length > 1));
  return [x ?? free.shift()?.key, y ?? free.find(({ values }) => values.length > 1)?.key].flatMap(
    (key) => key ?? [],
  );
}

export function plotsOf(results: Results, options: PlotChoice, scenario?: Study['scenario']): Plot[] {
  const { axes, rows } = results;
  const keys = drawnKeys(results, options);
  const plots: Plot[] = [];
  for (const metric of (options.metric ?? [USUAL_METRIC]).map((id) => metricIn(rows, id))) {
    const types = [
      { type: 'map', along: keys, figure: mapFigure, wanted: keys.length === 2 && metric.better !== null },
      { type: 'lines', along: keys.slice(0, 1), figure: lineFigure, wanted: keys.length > 0 },
    ];
    for (const { type, along, figure } of types.filter(({ wanted }) => wanted)) {
      const slices = slicesAlong(results, along);
      const count = Math.min(slices.length, MOST_SLICES);
      if (count < slices.length) console.error(`Drawing ${count} of the ${slices.length} slices as ${type}.`);
      for (let i = 0; i < count; i++) {
        const at = count === 1 ? 0 : Math.round((i * (slices.length - 1)) / (count - 1));
        const slice = slices[at]!;
        plots.push({
          name: `${type}-${metric.id.replace(/\W/g, '-')}${count > 1 ? `-${at}` : ''}`,
          figure: figure(slice, metric, contextOf(slice, scenario)),
          findings: [...placeOf(slice), ...capacityInWords(slice, metric), ...findingsOf(slice, metric)],
        });
      }
    }
  }
  const ran = rows.filter(({ status }) => status === 'ok');
  for (const point of new Set(options.point ?? [ran[0]!.point, ran.at(-1)!.point])) {
    const [slice] = slicesAlong({ axes, rows: rows.filter((row) => row.point === point) }, []);
    if (!slice)
      throw new InputError(`--point: there is no point ${point}; they run from 0 to ${pointCount(axes) - 1}`);
    const [context, findings] = [contextOf(slice, scenario), placeOf(slice)];
    plots.push({ name: `cdf-${point}`, figure: cdfFigure(slice.rows, context), findings });
    for (const metric of BAND_METRICS) {
      const figure = distanceFigure(slice.rows, metric, context);
      if (figure) plots.push({ name: `distance-${metric.id}-${point}`, figure, findings });
    }
  }
  return plots;
}
