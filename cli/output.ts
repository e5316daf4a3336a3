export const EXIT = { done: 0, checkFailed: 1, badInput: 2 } as const;

/** Names from files may hold control characters, which a terminal would obey. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, '\ufffd');

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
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
    const line = percent < 100 ? `${printable(task)}: ${percent}%` : '';
    stderr.write(stderr.isTTY ? `\r\x1b[K${line}` : line && `${line}\n`);
  };
}
