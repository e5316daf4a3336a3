// Writes a report as one HTML file for A4 paper. It has no scripts, and loads nothing.
import { plainText } from '../../base/plain-text.ts';
import { sheetOf, type Sheet } from '../../charts/print.ts';
import { escaped, toSvg } from '../../charts/svg.ts';
import type { RunChart } from '../lab/charts/lane-charts.ts';
import style from './report.css?raw';
import type { TextTable } from './tables.ts';

/** A string is a paragraph. A command is the one text that keeps its line breaks. */
export type Block =
  | string
  | { lead: string }
  | { caption?: string; items: string[] }
  | TextTable
  | { charts: RunChart[] }
  | { diagram: Sheet; caption: string }
  | { command: string };

export interface Section {
  heading: string;
  blocks: Block[];
}

export interface Document {
  title: string;
  subtitle: string;
  /** It stands at the foot of each page. Only its letters, digits, spaces, dots and hyphens are written. */
  footer: string;
  sections: Section[];
}

const text = (tag: string, content: string, attributes = '') =>
  `<${tag}${attributes}>${escaped(plainText(content))}</${tag}>`;

/** A longer table may be split between pages. */
const ROWS_KEPT_TOGETHER = 12;
/** A figure stays on one line with its unit. A longer cell may wrap, so that the table fits the page. */
const UNBROKEN_CHARACTERS = 12;

function tableHtml({ caption, columns, rows, words = [0] }: TextTable): string {
  const classOf = (cell: string, column: number) =>
    words.includes(column) ? ' class="words"' : cell.length > UNBROKEN_CHARACTERS ? ' class="long"' : '';
  const row = (tag: string, cells: string[]) =>
    `<tr>${cells.map((cell, i) => text(tag, cell, classOf(cell, i))).join('')}</tr>`;
  return [
    rows.length > ROWS_KEPT_TOGETHER ? '<table>' : '<table class="short">',
    text('caption', caption),
    `<thead>${row('th', columns)}</thead>`,
    ...rows.map((cells) => row('td', cells)),
    '</table>',
  ].join('\n');
}

const chartHtml = ({ figure, sentence }: RunChart) =>
  `<figure>${toSvg(sheetOf(figure))}${text('figcaption', sentence)}</figure>`;

function blockHtml(block: Block): string {
  if (typeof block === 'string') return block && text('p', block);
  if ('lead' in block) return text('p', block.lead, ' class="lead"');
  if ('command' in block) return `<pre>${escaped(block.command)}</pre>`;
  if ('charts' in block) return `<div class="charts">${block.charts.map(chartHtml).join('\n')}</div>`;
  if ('diagram' in block)
    return `<figure>${toSvg(block.diagram)}${text('figcaption', block.caption)}</figure>`;
  if ('rows' in block) return block.rows.length > 0 ? tableHtml(block) : '';
  const { caption, items } = block;
  if (items.length === 0) return '';
  return `${caption ? text('h3', caption) : ''}<ul>${items.map((item) => text('li', item)).join('\n')}</ul>`;
}

export const toHtml = ({ title, subtitle, footer, sections }: Document): string =>
  [
    '<!doctype html>',
    '<html lang="en">',
    '<head>',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="generator" content="Sigscope report, version 1">',
    text('title', title),
    `<style>\n${style}@page { @bottom-left { content: '${footer.replace(/[^\w .·-]/g, '')}'; } }\n</style>`,
    '</head>',
    '<body><main>',
    text('h1', title),
    text('p', subtitle, ' class="subtitle"'),
    ...sections.flatMap(({ heading, blocks }) => [text('h2', heading), ...blocks.map(blockHtml)]),
    '</main></body>',
    '</html>\n',
  ]
    .filter(Boolean)
    .join('\n');
