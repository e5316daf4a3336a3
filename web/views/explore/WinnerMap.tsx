// Which scheme is best in each cell. A cell that has yet to run is a paler guess from the nearest that has.
// A region is striped where no scheme wins, and its scheme is only the best sound one.
import { greatest, range } from 'd3-array';
import { useId, useMemo } from 'react';
import { clamp } from '../../../sim/base/math.ts';
import { filledFromNearest } from '../../../sim/features/explore/order.ts';
import type { MapFigure, Region } from '../../../sim/charts/figure.ts';
import { ascending } from '../../../sim/features/sweep/grouping.ts';
import { shortened, textWidth } from '../../ui/charts/labels.ts';
import type { Size } from '../../ui/use-size.ts';
import type { Pointer } from './pointer.ts';
import { BOTTOM_MARGIN, Frame, leftMargin, Target } from './frame.tsx';
import type { Looks } from './picture.ts';

type Cells = MapFigure['cells'];

const KEY_LINE = 18;

/** The stretches of a region's cells along each row. */
function stretchesOf(cells: Cells, region: number) {
  return cells.flatMap((row, y) =>
    row.flatMap((cell, from) => {
      if (cell !== region || row[from - 1] === region) return [];
      const end = row.findIndex((other, x) => x > from && other !== region);
      return { y, from, length: (end < 0 ? row.length : end) - from };
    }),
  );
}

const outlineOf = (cells: Cells, region: number) =>
  stretchesOf(cells, region)
    .map(({ y, from, length }) => `M${from} ${y}h${length}v1h${-length}z`)
    .join('');

/** The middle of a stretch that is wide, and has as much of the region above it as below. */
function heartOf(cells: Cells, region: number) {
  const reach = (x: number, y: number, step: number): number =>
    cells[y]?.[x] === region ? 1 + reach(x, y + step, step) : 0;
  return greatest(stretchesOf(cells, region), ({ y, from, length }) => {
    const x = from + (length >> 1);
    return length * Math.min(reach(x, y, 1), reach(x, y, -1));
  });
}

/** Lays the names out in lines no wider than `width`. */
function keyOf(labels: string[], width: number) {
  let [x, line] = [0, 0];
  return labels.map((label) => {
    const own = Math.min(width, textWidth(label) + 26);
    if (x + own > width) [x, line] = [0, line + 1];
    x += own;
    return { x: x - own, y: line * KEY_LINE + 7 };
  });
}

interface Props extends Size {
  figure: MapFigure;
  looks: Looks;
  pointer: Pointer;
}

export function WinnerMap({ figure, looks, pointer, width, height }: Props) {
  const regions = useMemo(() => {
    const guessed = filledFromNearest(figure.cells);
    return figure.regions.map((region, i) => ({
      ...region,
      known: outlineOf(figure.cells, i),
      guessed: outlineOf(guessed, i),
      stretches: stretchesOf(guessed, i),
      heart: heartOf(guessed, i),
    }));
  }, [figure]);
  const colorOf = ({ lane, style }: Region, i: number) =>
    (lane === undefined ? undefined : looks.get(lane)?.color) ??
    (style < 0 ? 'var(--inset)' : `color-mix(in srgb, var(--muted) ${85 - 14 * (i % 5)}%, var(--card))`);

  const stripes = useId();

  const left = leftMargin(figure.y.names);
  const key = keyOf(
    regions.map(({ label }) => label),
    width - left,
  );
  const box = { left, right: width - 8, top: (key.at(-1)?.y ?? 0) + 14, bottom: height - BOTTOM_MARGIN };
  const [columns, rows] = pointer.axes.map(ascending) as [number[], number[]];
  const cell = { width: (box.right - left) / columns.length, height: (box.bottom - box.top) / rows.length };
  const x = (column: number) => left + column * cell.width;
  const y = (row: number) => box.bottom - row * cell.height;
  // In the chart's own units, since the grid's would stretch the stripes.
  const stripedOf = (stretches: ReturnType<typeof stretchesOf>) =>
    stretches
      .map(
        ({ y: row, from, length }) => `M${x(from)} ${y(row)}H${x(from + length)}V${y(row + 1)}H${x(from)}z`,
      )
      .join('');
  const pick = (order: number[], place: number) => order[clamp(Math.floor(place), 0, order.length - 1)]!;
  const mesh = [
    ...(cell.width > 8 ? range(1, columns.length).map((i) => `M${x(i)} ${box.top}V${box.bottom}`) : []),
    ...(cell.height > 8 ? range(1, rows.length).map((i) => `M${left} ${y(i)}H${box.right}`) : []),
  ];
  const chosen = {
    x: x(columns.indexOf(pointer.at[0]!)),
    y: y(rows.indexOf(pointer.at[1]!) + 1),
    ...cell,
  };

  return (
    <>
      <Frame
        box={box}
        x={{ title: figure.x.title, ticks: figure.x.names.map((label, i) => ({ at: x(i + 0.5), label })) }}
        y={{ title: figure.y.title, ticks: figure.y.names.map((label, i) => ({ at: y(i + 0.5), label })) }}
      />
      <pattern id={stripes} width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={4} height={6} style={{ fill: 'var(--card)' }} />
      </pattern>
      {regions.map((region, i) => (
        <g key={region.label} data-region={region.label} style={{ fill: colorOf(region, i) }}>
          <g
            transform={`translate(${left},${box.bottom}) scale(${cell.width},${-cell.height})`}
            shapeRendering="crispEdges"
          >
            <path d={region.guessed} fillOpacity={0.45} />
            <path d={region.known} />
          </g>
          <rect x={left + key[i]!.x} y={key[i]!.y - 6} width={12} height={12} rx={3} />
          {region.missDeadline && (
            <g fill={`url(#${stripes})`}>
              <path d={stripedOf(region.stretches)} />
              <rect x={left + key[i]!.x} y={key[i]!.y - 6} width={12} height={12} />
            </g>
          )}
          <text className="ink" x={left + key[i]!.x + 16} y={key[i]!.y} dy="0.34em">
            {shortened(region.label, width - left - 16)}
          </text>
        </g>
      ))}
      <path className="explore-mesh" d={mesh.join('')} />
      <path
        className="explore-doubt"
        d={figure.unclear.map(([i, j]) => `M${x(i + 0.5)} ${y(j + 0.5)}h0`).join('')}
      />
      {regions.map(({ label, heart }) => {
        const needed = textWidth(label, 14) + 12;
        if (!heart || needed > heart.length * cell.width) return null;
        return (
          <g key={label} transform={`translate(${x(heart.from + heart.length / 2)},${y(heart.y + 0.5)})`}>
            <rect className="explore-tag" x={-needed / 2} y={-10} width={needed} height={20} rx={5} />
            <text className="strong large" dy="0.34em" textAnchor="middle">
              {label}
            </text>
          </g>
        );
      })}
      <g data-playhead className="explore-chosen">
        <rect {...chosen} />
        <rect {...chosen} />
      </g>
      <Target
        box={box}
        pointer={pointer}
        nearest={(across, down) => [
          pick(columns, (across - left) / cell.width),
          pick(rows, (box.bottom - down) / cell.height),
        ]}
      />
    </>
  );
}
