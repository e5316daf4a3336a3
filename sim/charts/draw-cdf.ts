// Distributions of latency, each named beside its own curve.
import { least, pairs } from 'd3-array';
import { clamp } from '../base/math.ts';
import { known, limitLine } from './draw-lines.ts';
import { fitted, SIZE, tag, textWidth, through, type Shape, type Spot } from './drawing.ts';
import type { LineFigure } from './figure.ts';
import { frameFor, rulerFor } from './frame.ts';
import { nearLimit, spread } from './layout.ts';
import { dashOf, marker } from './styles.ts';

const MOST_LABEL = 100;

/** Where a rising curve first reaches a height, or else its top. */
function crossing(spots: Spot[], height: number): Spot {
  const [from, to] = pairs(spots).find(([a, b]) => a[1] >= height && b[1] < height) ?? [];
  if (!from || !to) return spots.at(-1)!;
  return [from[0] + ((to[0] - from[0]) * (from[1] - height)) / (from[1] - to[1]), height];
}

export function drawCdf(figure: LineFigure): { shapes: Shape[]; end: number } {
  const latencies = figure.series.flatMap(known).map(({ x }) => x);
  const limit = nearLimit(figure, latencies, figure.x.scale === 'log');
  const frame = frameFor(
    rulerFor(figure.x, [...latencies, ...(limit ? [limit.value] : [])], true),
    rulerFor(figure.y, [], true),
    0,
  );
  const curves = figure.series
    .map((lane, style) => ({
      ...lane,
      style,
      spots: known(lane).map(({ x, y }): Spot => [frame.x(x), frame.y(y)]),
    }))
    .filter(({ spots }) => spots.length > 0);
  const shapes: Shape[] = [...frame.grid];
  if (limit) {
    const across = frame.x(limit.value);
    shapes.push(limitLine([across, frame.top], [across, frame.bottom]), {
      text: limit.label,
      at: [Math.min(across, frame.right - textWidth(limit.label, SIZE.note) / 2), frame.top - 4.5],
      size: SIZE.note,
      anchor: 'middle',
    });
  }
  for (const { spots, color, style } of curves)
    shapes.push({
      d: through([...spots, [frame.right, spots.at(-1)![1]]]),
      stroke: color,
      width: 1,
      dash: dashOf(style),
    });

  // Each name has a row of its own, and lies on the side of its curve where it covers the fewest others.
  const [top, bottom] = [frame.y(94), frame.y(14)];
  const rows = curves.map(({ spots }, i) =>
    Math.max(spots.at(-1)![1], top + ((bottom - top) * (i + 0.5)) / curves.length),
  );
  const heights = spread(rows, 9.5, [top, frame.y(4)]);
  const names = curves.map(({ label, spots, color, style }, i) => {
    const text = fitted(label, MOST_LABEL, SIZE.label);
    const [height, half] = [heights[i]!, textWidth(text, SIZE.label) / 2 + 1.5];
    const on = crossing(spots, height);
    const others = curves.map((other) => crossing(other.spots, height)[0]);
    const cost = (middle: number) =>
      (middle - half < frame.left || middle + half > frame.right ? 100 : 0) +
      others.filter((across) => Math.abs(across - middle) < half).length;
    const middle = least([on[0] + half + 3.5, on[0] - half - 3.5], cost)!;
    return {
      tag: tag(text, [clamp(middle, frame.left + half, frame.right - half), height]),
      marker: marker(style, color, on),
    };
  });
  return {
    shapes: [
      ...shapes,
      ...names.flatMap((name) => name.tag),
      ...names.map((name) => name.marker),
      ...frame.axes,
    ],
    end: frame.end,
  };
}
