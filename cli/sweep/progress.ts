import { number } from '../../sim/base/wording.ts';

const REDRAW_MS = 200;
const LOG_MS = 60_000;

function timeInWords(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${number(seconds / 3600, 2)} h`;
}

/** Hears how many more runs have ended. It reports in place on a terminal, else by tenths or minutes. */
export function sweepProgress(all: number, missing: number): (ended: number) => void {
  const { stderr } = process;
  const since = performance.now();
  const tenth = (done: number) => Math.floor((10 * done) / missing);
  let done = 0;
  let shown = { done: 0, at: since };
  return (ended) => {
    done = Math.min(missing, done + ended);
    const now = performance.now();
    const due = stderr.isTTY
      ? done === missing || now - shown.at > REDRAW_MS
      : tenth(done) > tenth(shown.done) || now - shown.at > LOG_MS;
    if (!due || done === shown.done) return;
    shown = { done, at: now };
    const left = timeInWords(((now - since) / 1000) * (missing / done - 1));
    const line =
      done < missing ? `${number(all - missing + done)} of ${number(all)} runs, about ${left} left` : '';
    stderr.write(stderr.isTTY ? `\r\x1b[K${line}` : line && `${line}\n`);
  };
}
