// Axes and their values, inside sentences.
import { quantity } from '../quantity.ts';
import type { Axis, Value } from './axis.ts';

export const withUnit = ({ unit }: Pick<Axis, 'unit'>, value: Value): string =>
  typeof value === 'number' ? quantity(value, unit) : String(value);

export const valueInWords = (value: Value): string => withUnit({}, value);

/** A title that starts with an abbreviation, or with a scheme's name and a colon, keeps its capital. */
export const midSentence = (title: string): string =>
  title.replace(/^[A-Z](?=[a-z]+(?:[ ,][^:]*)?$)/, (letter) => letter.toLowerCase());

/** Of axes that have one value each. */
export const settingInWords = (fixed: Axis[], opens = true): string =>
  fixed
    .map(
      (axis, i) =>
        `${opens && i === 0 ? axis.title : midSentence(axis.title)} ${withUnit(axis, axis.values[0]!)}`,
    )
    .join('; ');
