// A name from a file stays text in whatever is written from it. Slurm's scripts are in tests/long/sweep.test.ts.
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { csvText } from '../../sim/base/csv.ts';
import { plainText } from '../../sim/base/plain-text.ts';
import { sheetOf } from '../../sim/charts/print.ts';
import { lineFigure } from '../../sim/features/sweep/figures/line-figure.ts';
import { toSvg } from '../../sim/charts/svg.ts';
import { resultsTable, summaryTable } from '../../sim/features/sweep/csv.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';
import { csvOf, madeUp } from '../sweep/support.ts';

const FORMULAS = ['=1+1', '+A1', '-A1', '@SUM(A1)', ' =1+1', '\t=1+1', '\r=1+1'];

test('no cell of a CSV file opens as a formula', () => {
  const lanes = Object.fromEntries(FORMULAS.map((label) => [label, () => ({ latency: 1, cause: label })]));
  const results = madeUp([{ key: '=key', title: 'X', scale: 'category', values: FORMULAS }], lanes);
  for (const text of [csvOf(results, resultsTable), csvOf(results, summaryTable), csvText([FORMULAS])]) {
    const cells = Papa.parse<string[]>(text, { delimiter: ',' }).data.flat();
    // A sweep's tables write a tab or a line break as a space.
    const guarded = FORMULAS.map((formula) => plainText(`'${formula}`));
    expect(cells.map(plainText)).toEqual(expect.arrayContaining(guarded));
    expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
  }
});

test('markup and control characters in labels leave an SVG well formed, with no new element', () => {
  const axis = { key: 'x', title: '</title><i>', unit: '"&', scale: 'category', values: ['<u>', ']]>'] };
  const results = madeUp([axis], { '<script/>': () => 1, 'a\0\x1bb': () => 2 });
  const parser = new SaxesParser();
  const [elements, texts] = [new Set(), []];
  parser.on('opentag', ({ name }) => elements.add(name));
  parser.on('text', (text) => texts.push(text));
  parser.write(toSvg(sheetOf(lineFigure(results, metricNamed('latencyUs.p99'), {})))).close();
  expect([...elements].sort()).toEqual(['path', 'rect', 'svg', 'text', 'title']);
  expect(texts).toEqual(expect.arrayContaining(['<script/>', '<u>']));
});
