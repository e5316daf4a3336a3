// A table's times: numbers, times of day, or dates with times.
import { quoted } from '../../base/wording.ts';
import { MOVEMENT_LIMITS } from '../movement/limits.ts';
import type { Numbers } from './numbers.ts';
import { faultIn, type TableRow } from './rows.ts';

const CLOCK =
  /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d{1,4}):([0-5]\d):((?:[0-5]\d|60)(?:[.,]\d+)?) ?(Z|[-+]\d\d:?\d\d)?$/i;
const HALF_A_DAY_S = 43_200;
/** Past this many seconds a double no longer holds nanoseconds, but it holds microseconds for two centuries. */
const EXACT_NS_UNTIL_S = 4e6;

function clockIn({ time = '' }: TableRow): { timeS: number; dated: boolean } | undefined {
  const found = CLOCK.exec(time);
  if (!found) return undefined;
  const [, date, hours, minutes, seconds, zone = 'Z'] = found;
  const dayMs = Date.parse(
    `${date ?? '1970-01-01'}T00:00${zone.replace(/(\d\d)(\d\d)/, '$1:$2').toUpperCase()}`,
  );
  const timeS =
    dayMs / 1000 + 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds!.replace(',', '.'));
  return Number.isNaN(timeS) ? undefined : { timeS, dated: date !== undefined };
}

/** Times of day alone would put the rows of a second day among those of the first. */
function secondsOf(rows: TableRow[], numbers: Numbers): number[] {
  let before: { timeS: number; date: string | undefined } | undefined;
  return rows.map((row) => {
    const clock = clockIn(row);
    if (!clock) return numbers.read(row, 'time');
    const { timeS, dated } = clock;
    if (dated) return timeS;
    const date = row.date === '' ? before?.date : row.date;
    if (before && (date !== before.date || before.timeS - timeS > HALF_A_DAY_S))
      throw faultIn(
        row,
        `the time ${quoted(row.time!)} seems to be on another day; write each time with its date, as in 2026-01-31 12:00:01`,
      );
    before = { timeS, date };
    return timeS;
  });
}

/** Whole nanoseconds from the earliest row, whose own time is `startS`. */
export function timesOf(rows: TableRow[], numbers: Numbers): { startS: number; atNs: number[] } {
  const seconds = secondsOf(rows, numbers);
  const startS = seconds.reduce((a, b) => Math.min(a, b));
  const late = seconds.findIndex((time) => time - startS > MOVEMENT_LIMITS.durationS);
  if (late >= 0) throw faultIn(rows[late]!, 'its time is more than the limit of 30 days after the earliest');
  const grainNs = Math.abs(startS) > EXACT_NS_UNTIL_S ? 1000 : 1;
  return { startS, atNs: seconds.map((time) => grainNs * Math.round(((time - startS) * 1e9) / grainNs)) };
}
