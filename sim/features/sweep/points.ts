// The points of a study are not stored. They are numbered in the order of nested loops, with the first axis outermost.
import { changesAt, type Axis, type AxisValue } from './axis.ts';

export const pointCount = (axes: readonly { values: readonly unknown[] }[]): number =>
  axes.reduce((count, { values }) => count * values.length, 1);

/** For each axis, the number of the value that it has at this point. */
export const coordinatesOf = (axes: Axis[], point: number): number[] =>
  axes.map(({ values }, i) => Math.floor(point / pointCount(axes.slice(i + 1))) % values.length);

export const pointAt = (axes: Axis[], coordinates: number[]): number =>
  axes.reduce((point, { values }, i) => point * values.length + coordinates[i]!, 0);

/** The changes that make a point, in the form that `--set` takes. */
export const changesOf = (axes: Axis[], point: number): Record<string, unknown> =>
  Object.fromEntries(coordinatesOf(axes, point).flatMap((at, i) => Object.entries(changesAt(axes[i]!, at))));

/** A point's columns in a table: each axis, then the other keys that it sets. */
export const settingsOf = (axes: Axis[], point: number): Record<string, AxisValue> =>
  Object.fromEntries(
    coordinatesOf(axes, point).flatMap((at, i) => {
      const { key, values } = axes[i]!;
      const others = Object.entries(changesAt(axes[i]!, at)).filter(([one]) => one !== key);
      return [[key, values[at]], ...others].map(([one, value]): [string, AxisValue] => [
        one as string,
        typeof value === 'object' ? JSON.stringify(value) : (value as AxisValue),
      ]);
    }),
  );
