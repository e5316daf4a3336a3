// Axes and their values, inside sentences.
import { DEVICES } from '../../auth/devices/built-in.ts';
import { plainText } from '../../base/plain-text.ts';
import { plural, withUnit } from '../../base/wording.ts';
import type { Axis, AxisValue } from './axis.ts';
import { ascending, byPoint } from './grouping.ts';
import type { Results } from './row.ts';

/** A built-in device goes by its name, and not by its id. */
export function axisValueInWords(
  { key = '', unit }: Partial<Pick<Axis, 'key' | 'unit'>>,
  value: AxisValue,
): string {
  if (typeof value === 'number') return withUnit(value, unit);
  const device = /(^|\.)device$|^devices\./.test(key) ? DEVICES.find(({ id }) => id === value) : undefined;
  return device?.name ?? plainText(String(value));
}

/** The same without the unit. */
export const valueInWords = ({ key }: Axis, value: AxisValue): string => axisValueInWords({ key }, value);

export const stretchInWords = (axis: Axis, from: AxisValue, to: AxisValue): string =>
  from === to
    ? `at ${axisValueInWords(axis, to)}`
    : `from ${valueInWords(axis, from)} to ${axisValueInWords(axis, to)}`;

/** Where some of a sweep's points lie: as one stretch of its only axis if they make one, or else by their count. */
export function whereInWords({ axes: [axis, ...others], rows }: Results, points: number[]): string {
  const ran = byPoint(rows);
  if (axis && others.length === 0 && (axis.scale !== 'category' || points.length === 1)) {
    const order = ascending(axis).filter((point) => ran.has(point));
    const chosen = new Set(points);
    const first = order.findIndex((point) => chosen.has(point));
    const stretch = order.slice(first, first + points.length);
    if (stretch.every((point) => chosen.has(point)))
      return stretchInWords(axis, axis.values[stretch[0]!]!, axis.values[stretch.at(-1)!]!);
  }
  return `at ${plural(points.length, 'point')}`;
}

/** A title that starts with an abbreviation, or with a scheme's name and a colon, keeps its capital. */
export const midSentence = (title: string): string =>
  title.replace(/^[A-Z](?=[a-z]+(?:[ ,][^:]*)?$)/, (letter) => letter.toLowerCase());

/** Describes axes that have one value each. */
export const settingInWords = (fixed: Axis[], opens = true): string =>
  fixed
    .map(
      (axis, i) =>
        `${opens && i === 0 ? axis.title : midSentence(axis.title)} ${axisValueInWords(axis, axis.values[0]!)}`,
    )
    .join('; ');
