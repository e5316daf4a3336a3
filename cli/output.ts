import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { plainText, UNPRINTABLE } from '../sim/base/plain-text.ts';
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

/** Resolves once all that was printed has left the process. */
export async function flushed(): Promise<void> {
  if (process.stdout.writableLength > 0) await new Promise((resolve) => writeToStream('', resolve));
  if (process.stderr.writableLength > 0) await new Promise((resolve) => process.stderr.write('', resolve));
}

/** Labels are made plain as they are read, but a line may also hold a path or a value as it was typed. */
export function print(...lines: string[]): void {
  output.writeOut(`${lines.map(plainText).join('\n')}\n`);
}

export function printError(line: string): void {
  output.writeErr(`${plainText(line)}\n`);
}

const escaped = (character: string) =>
  character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Unprintable characters are escaped, so a program reads the same values and a terminal obeys none of them. */
export const jsonText = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(UNPRINTABLE, escaped)}\n`;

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

/** Reports on standard error once a task has gone on for a while: in place on a terminal, else by tenths. */
export function progress(task: string): (share: number) => void {
  const { stderr } = process;
  const since = performance.now();
  const grain = stderr.isTTY ? 1 : 10;
  let shown = -1;
  return (share) => {
    const percent = grain * Math.floor((100 * share) / grain);
    if (percent === shown || performance.now() - since < QUIET_MS) return;
    shown = percent;
    const line = percent < 100 ? `${plainText(task)}: ${percent}%` : '';
    stderr.write(stderr.isTTY ? `\r\x1b[K${line}` : line && `${line}\n`);
  };
}
