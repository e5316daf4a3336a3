import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../sim/engine/input-error.ts';
import { hint } from '../sim/engine/validate.ts';
import { cdfFigure } from '../sim/study/figures/cdf-figure.ts';
import { lineFigure } from '../sim/study/figures/line-figure.ts';
import { mapFigure } from '../sim/study/figures/map-figure.ts';
import { contextOf } from '../sim/study/figures/describe.ts';
import type { Figure } from '../sim/study/figures/figure.ts';
import { figureFile, MEDIA_TYPES, type Format } from '../sim/study/figures/file.ts';
import { cautionsOf, findingsOf, settingInWords } from '../sim/study/sweep/findings.ts';
import { metricIn, USUAL_METRIC } from '../sim/study/sweep/metrics.ts';
import { pointCount } from '../sim/study/sweep/points.ts';
import { slicesAlong } from '../sim/study/sweep/ranking.ts';
import { readResults } from '../sim/study/sweep/read-results.ts';
import type { Results } from '../sim/study/sweep/row.ts';
import { fileAt, orExplain } from './files.ts';
import { commaList, jsonOption, numeric } from './options.ts';
import { print, printJson } from './output.ts';
import { NAMES, savedJob } from './sweep/folder.ts';

const FORMATS = Object.keys(MEDIA_TYPES) as Format[];
/** Of one type and metric. More than this are thinned out evenly. */
const MOST_SLICES = 6;
const MOST_RESULTS_BYTES = 500 * 2 ** 20;

interface Options {
  metric?: string[];
  format?: Format[];
  x?: string;
  y?: string;
  point?: number[];
  out?: string;
  json?: boolean;
}

interface Plot {
  name: string;
  figure: Figure;
  findings: string[];
}

const list = (text: string) => [...new Set(commaList(text))];

function formatOf(text: string): Format {
  if (FORMATS.includes(text as Format)) return text as Format;
  throw new InvalidArgumentError(`Choose from ${FORMATS.join(', ')}.`);
}

/** The keys of the axes that run across and up. */
function drawnKeys({ axes }: Results, { x, y }: Options): string[] {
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

function plotsOf(results: Results, options: Options, usualDeadlineMs?: number): Plot[] {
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
          name: `${type}-${metric.id.replace(/[^\w.]/g, '_')}${count > 1 ? `-${at}` : ''}`,
          figure: figure(slice, metric, contextOf(slice, usualDeadlineMs)),
          findings: [
            ...(slice.fixed.length > 0 ? [`${settingInWords(slice.fixed)}.`] : []),
            ...findingsOf(slice, metric),
          ],
        });
      }
    }
  }
  const ran = rows.filter(({ status }) => status === 'ok');
  for (const point of new Set(options.point ?? [ran[0]!.point, ran.at(-1)!.point])) {
    const [slice] = slicesAlong({ axes, rows: rows.filter((row) => row.point === point) }, []);
    if (!slice)
      throw new InputError(`--point: there is no point ${point}; they run from 0 to ${pointCount(axes) - 1}`);
    const findings = slice.fixed.length > 0 ? [`${settingInWords(slice.fixed)}.`] : [];
    plots.push({
      name: `cdf-${point}`,
      figure: cdfFigure(slice.rows, contextOf(slice, usualDeadlineMs)),
      findings,
    });
  }
  return plots;
}

async function plot(folder: string, options: Options): Promise<void> {
  const path = join(folder, NAMES.results);
  const job = await savedJob(folder);
  if (job && !existsSync(path))
    throw new InputError(`${folder}: its sweep has not finished; run the same command again to resume it`);
  const file = await fileAt(path);
  if (file.size > MOST_RESULTS_BYTES)
    throw new InputError(`${path}: the file is over the limit of ${MOST_RESULTS_BYTES / 2 ** 20} MB`);
  const results = readResults(path, await file.text(), job?.axes);
  if (!results.rows.some(({ status }) => status === 'ok'))
    throw new InputError(`${path}: every point failed`);
  const { deadlineMs } = (job?.record.filledIn ?? {}) as { deadlineMs?: number };
  const plots = plotsOf(results, options, deadlineMs);

  const { out = join(folder, 'figures'), format: formats = FORMATS } = options;
  await orExplain(out, () => mkdir(out, { recursive: true }));
  const figures = [];
  for (const { name, figure, findings } of plots) {
    const files = formats.map((format) => join(out, `${name}.${format}`));
    for (const [i, target] of files.entries())
      await orExplain(target, async () => writeFile(target, await figureFile(figure, formats[i]!)));
    figures.push({ type: figure.type, title: figure.title, files, findings });
    if (!options.json)
      print(`${join(out, name)}.${formats.join(', .')}`, ...findings.map((line) => `  ${line}`));
  }
  const cautions = cautionsOf(results.rows);
  if (options.json) printJson({ version: 1, figures, cautions });
  else print('All figures are simulated.', ...cautions);
}

export function addPlot(program: Command): void {
  program
    .command('plot')
    .description('draw a sweep’s lines, maps of winners and latency CDFs, at column width')
    .argument('<dir>', 'the folder that sweep wrote')
    .option('--metric <a,b>', `columns of results.csv (default: ${USUAL_METRIC})`, list)
    .option('--format <a,b>', `any of ${FORMATS.join(', ')} (default: all)`, (text) =>
      list(text).map(formatOf),
    )
    .option('--x <key>', 'the axis that runs across (default: the first)')
    .option('--y <key>', 'the axis that runs up a map (default: the next)')
    .option('--point <a,b>', 'the points that get a CDF (default: the first and last)', (text) =>
      list(text).map(numeric),
    )
    .option('--out <dir>', 'the folder for the figures (default: figures, in the sweep’s)')
    .addOption(jsonOption())
    .action(plot);
}
