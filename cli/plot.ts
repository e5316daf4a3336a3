import { existsSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../sim/base/input-error.ts';
import { textIn } from '../sim/formats/text/text.ts';
import { cautionsOf } from '../sim/features/sweep/cautions.ts';
import { USUAL_METRIC } from '../sim/features/sweep/metrics.ts';
import { readResults } from '../sim/features/sweep/read-results.ts';
import { fileAt, orExplain } from './files.ts';
import { commaList, jsonOption, numeric } from './options.ts';
import { print, printJson } from './output.ts';
import { plotsOf, type PlotChoice } from './plot/choose.ts';
import { NAMES, savedJob } from './sweep/folder.ts';

type FigureFormat = 'svg' | 'pdf' | 'png';

const FORMATS: FigureFormat[] = ['svg', 'pdf', 'png'];
const MOST_RESULTS_BYTES = 500 * 2 ** 20;

interface Options extends PlotChoice {
  format?: FigureFormat[];
  notes: boolean;
  out?: string;
  json?: boolean;
}

const list = (text: string) => [...new Set(commaList(text))];

function formatOf(text: string): FigureFormat {
  if (FORMATS.includes(text as FigureFormat)) return text as FigureFormat;
  throw new InvalidArgumentError(`Choose from ${FORMATS.join(', ')}.`);
}

/** `given` is a sweep's folder, or its table alone. */
async function readSweep(given: string) {
  const isTable = existsSync(given) && !statSync(given).isDirectory();
  const [folder, path] = isTable ? [dirname(given), given] : [given, join(given, NAMES.results)];
  const job = basename(path) === NAMES.results ? await savedJob(folder) : undefined;
  if (job && !existsSync(path))
    throw new InputError(`${folder}: its sweep has not finished; run the same command again to resume it`);
  const file = await fileAt(path);
  if (file.size > MOST_RESULTS_BYTES)
    throw new InputError(`${path}: the file is over the limit of ${MOST_RESULTS_BYTES / 2 ** 20} MB`);
  const results = readResults(path, await textIn(file), job?.axes);
  if (!results.rows.some(({ status }) => status === 'ok'))
    throw new InputError(`${path}: every point failed`);
  return { folder, results, scenario: job?.scenario };
}

async function plot(given: string, options: Options): Promise<void> {
  const { folder, results, scenario } = await readSweep(given);
  const plots = plotsOf(results, options, scenario);
  const { out = join(folder, 'figures'), format: formats = FORMATS } = options;
  await orExplain(out, () => mkdir(out, { recursive: true }));
  const { sheetOf } = await import('../sim/charts/print.ts');
  const { WRITERS } = await import('./plot/writers.ts');
  const figures = [];
  for (const { name, figure, findings } of plots) {
    const files = formats.map((format) => join(out, `${name}.${format}`));
    const sheet = sheetOf(figure, { bare: !options.notes });
    for (const [i, target] of files.entries())
      await orExplain(target, async () => writeFile(target, await WRITERS[formats[i]!](sheet)));
    figures.push({ type: figure.type, title: figure.title, files, findings, notes: figure.notes });
    const lines = options.notes ? findings : [...findings, `Caption: ${figure.notes.join(' ')}`];
    if (!options.json)
      print(`${join(out, name)}.${formats.join(', .')}`, ...lines.map((line) => `  ${line}`));
  }
  const cautions = cautionsOf(results);
  if (options.json) printJson({ version: 1, figures, cautions });
  else print('All figures are simulated.', ...cautions);
}

export function addPlot(program: Command): void {
  program
    .command('plot')
    .description(
      'draw a sweep’s lines, maps of winners, latency CDFs and curves by distance, at column width',
    )
    .argument('<dir|file>', 'the folder that sweep wrote, or a results.csv')
    .option('--metric <a,b>', `columns of results.csv (default: ${USUAL_METRIC})`, list)
    .option('--format <a,b>', `any of ${FORMATS.join(', ')} (default: all)`, (text) =>
      list(text).map(formatOf),
    )
    .option('--x <key>', 'the axis that runs across (default: the first)')
    .option('--y <key>', 'the axis that runs up a map (default: the next)')
    .option(
      '--point <a,b>',
      'the points that get a CDF and curves by distance, by their numbers in results.csv (default: the first and last)',
      (text) => list(text).map(numeric),
    )
    .option('--no-notes', 'print each figure’s notes, for your caption, and draw neither them nor the title')
    .option('--out <dir>', 'the folder for the figures (default: figures, in the sweep’s)')
    .addOption(jsonOption())
    .action(plot);
}
