import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { plainText, printableJson } from '../sim/base/plain-text.ts';
import { number } from '../sim/base/wording.ts';
import { explained } from './system-error.ts';

export const EXIT = { done: 0, checkFailed: 1, badInput: 2 } as const;

const writeToStream = process.stdout.write.bind(process.stdout);

export interface Output {
  writeOut: (text: string) => void;
  writeErr: (text: string) => void;
}

export const STANDARD_STREAMS: Output = {
  /** Throws if standard output is a file that cannot take all of the text. */
  writeOut(text) {
    try {
      // Pipes and terminals are sockets. Node's stream for a file does not notice when a write is cut short.
      if (process.stdout instanceof Socket) writeToStream(text);
      else writeFileSync(1, text);
    } catch (error) {
      throw explained('standard output', error);
    }
  },
  writeErr: (text) => console.error(text.trimEnd()),
};

let output = STANDARD_STREAMS;

export function printTo(chosen: Output): void {
  output = chosen;
}

/** Resolves once standard output and standard error have been written out. */
export async function flushed(): Promise<void> {
  if (process.stdout.writableLength > 0) await new Promise((resolve) => writeToStream('', resolve));
  if (process.stderr.writableLength > 0) await new Promise((resolve) => process.stderr.write('', resolve));
}

/** Control characters are removed here too, because a line may contain a path or a value that the user typed. */
export function print(...lines: string[]): void {
  output.writeOut(`${lines.map(plainText).join('\n')}\n`);
}

export function printError(line: string): void {
  output.writeErr(`${plainText(line)}\n`);
}

export const jsonText = (value: unknown): string => `${printableJson(value, 2)}\n`;

export function printJson(value: unknown): void {
  output.writeOut(jsonText(value));
}

/** The first `textColumns` columns are aligned left, and the rest right. */
export function table(rows: string[][], textColumns = 1): string[] {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) =>
        column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!),
      )
      .join('  ')
      .trimEnd(),
  );
}

const QUIET_MS = 2000;
const REDRAW_MS = 200;
const LOG_MS = 60_000;

function timeInWords(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${number(seconds / 3600, 2)} h`;
}

/**
 * Shows on standard error what share of a long task is done, and how long the rest may take. A terminal gets one
 * line that is redrawn. A log gets a line for each tenth of the task, or after a minute.
 */
export function progress(task: string, inWords = (share: number) => `${Math.floor(100 * share)}%`) {
  const { stderr } = process;
  const since = performance.now();
  let shown = { share: 0, atMs: 0 };
  return (share: number): void => {
    const ms = performance.now() - since;
    const due = stderr.isTTY
      ? share === 1 || ms - shown.atMs > REDRAW_MS
      : Math.floor(10 * share) > Math.floor(10 * shown.share) || ms - shown.atMs > LOG_MS;
    if (!due || ms < QUIET_MS || share === shown.share) return;
    shown = { share, atMs: ms };
    const left = timeInWords((ms / 1000) * (1 / share - 1));
    const line = share < 1 ? `${plainText(task)}: ${inWords(share)}, about ${left} left` : '';
    stderr.write(stderr.isTTY ? `\r\x1b[K${line}` : line && `${line}\n`);
  };
}
