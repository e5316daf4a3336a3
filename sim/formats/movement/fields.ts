// Reads single values of a movement file, and words what is wrong with them.
import { InputError } from '../../engine/input-error.ts';
import { MOVEMENT_LIMITS } from './limits.ts';

export const faultAt = (line: number, cause: string): InputError => new InputError(`line ${line}: ${cause}`);

export const quoted = (text: string): string =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** With commas between thousands, whatever the locale. */
export const grouped = (whole: number): string => String(whole).replace(/\B(?=(\d{3})+$)/g, ',');

export const pastLimit = (line: number, limit: number, what: string): InputError =>
  faultAt(line, `more than the limit of ${grouped(limit)} ${what}`);

/** The start of a file is only a sample of it, so a forecast must be this far past a limit. */
const FORECAST_MARGIN = 1.25;

export function checkForecast(forecast: number, limit: number, what: string): void {
  if (forecast <= FORECAST_MARGIN * limit) return;
  const about = grouped(Number(forecast.toPrecision(2)));
  throw new InputError(
    `to judge by its start it has about ${about} ${what}, and the limit is ${grouped(limit)}`,
  );
}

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
      `${name} is ${quoted(text)}, beyond the limit of ±${grouped(MOVEMENT_LIMITS.magnitude)}`,
    );
  }
  return value;
}

export function checkedId(id: string, line: number): string {
  const { idLength } = MOVEMENT_LIMITS;
  if (id.length > idLength) throw pastLimit(line, idLength, 'characters in an id');
  return id;
}
