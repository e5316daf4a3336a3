// Reads single values of a movement file, with clear errors for bad ones.
import { number, plural, quoted } from '../../base/wording.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { leftOut, type FileNote } from '../file-notes.ts';
import { MOVEMENT_LIMITS } from './limits.ts';

/** Number() alone would also take blanks, hexadecimal and Infinity. */
const DECIMAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

export function decimal(text: string, name: string, line: number): number {
  if (!DECIMAL.test(text)) {
    const advice = /\d,\d/.test(text) ? '; write it with a decimal point and no commas' : '';
    throw faultAt(line, `${name} is ${quoted(text)}, which is not a number${advice}`);
  }
  const value = Number(text);
  if (Math.abs(value) > MOVEMENT_LIMITS.magnitude) {
    throw faultAt(
      line,
      `${name} is ${quoted(text)}, beyond the limit of ±${number(MOVEMENT_LIMITS.magnitude)}`,
    );
  }
  return value;
}

/** The note for a file that gives some nodes a height other than 0. */
export const heightNote = (nodes: number): FileNote | false =>
  nodes > 0 &&
  leftOut(`Left out the height of ${plural(nodes, 'node')}, so distances are measured on a flat map.`);

/** With --human-readable-time, SUMO writes [days:]hours:minutes:seconds. */
export function clockSeconds(text: string): number | undefined {
  const clock = /^(?:(\d{1,4}):)?(\d{1,4}):(\d\d):(\d\d(?:\.\d+)?)$/.exec(text);
  if (!clock) return undefined;
  const [, days = 0, hours, minutes, seconds] = clock;
  return ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
}

/** Speeds only check the positions, so one that cannot be read counts as not given. */
export function speedOf(text = ''): number | undefined {
  const speed = Math.abs(parseFloat(text));
  return Number.isFinite(speed) ? speed : undefined;
}

export function checkedId(id: string, line: number): string {
  const { idLength } = MOVEMENT_LIMITS;
  if (id.length > idLength) throw pastLimit(line, idLength, 'characters in an id');
  return id;
}
