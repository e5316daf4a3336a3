// Axes and their values, inside sentences.
import { plainText } from '../../base/plain-text.ts';
import { plural, withUnit } from '../../base/wording.ts';
import type { Axis, AxisValue } from './axis.ts';
import { ascending, byPoint } from './grouping.ts';
import type { Results } from './row.ts';

export const axisValueInWords = ({ unit }: Pick<Axis, 'unit'>, value: AxisValue): string =>
  typeof value === 'number' ? withUnit(value, unit) : plainText(String(value));

export const valueInWords = (value: AxisValue): string => axisValueInWords({}, value);

export const stretchInWords = (axis: Axis, from: AxisValue, to: AxisValue): string =>
  from === to
    ? `at ${axisValueInWords(axis, to)}`
    : `from ${valueInWords(from)} to ${axisValueInWords(axis, to)}`;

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
