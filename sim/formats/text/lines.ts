import { pastLimit } from './faults.ts';

/** Splits text that arrives in pieces into lines, which may end in LF, CRLF or CR. */
export class Lines {
  /** The number of the line being read. */
  number = 1;
  /** The text after the last line end. */
  partial = '';
  private afterCr = false;

  constructor(
    private readonly mostCharacters: number,
    private readonly onLine: (text: string) => void,
  ) {}

  write(text: string): void {
    if (!text) return;
    const lines = text.slice(Number(this.afterCr && text.startsWith('\n'))).split(/\r\n?|\n/);
    this.afterCr = text.endsWith('\r');
    lines[0] = this.partial + lines[0]!;
    if (lines[0].length > this.mostCharacters)
      throw pastLimit(this.number, this.mostCharacters, 'characters in a line');
    this.partial = lines.pop()!;
    for (const line of lines) {
      this.onLine(line);
      this.number++;
    }
  }
}
