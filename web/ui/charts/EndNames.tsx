// The names at the right-hand ends of a chart's lines.
import { asText } from '../colors.ts';
import { spread, wrapped } from './labels.ts';

export interface EndName {
  label: string;
  /** Where its line ends. */
  y: number;
  /** A rule has none. */
  color?: string;
  faint?: boolean;
}

interface Props {
  names: EndName[];
  x: number;
  room: number;
  between: [number, number];
}

const LINE_HEIGHT = 14;

export function EndNames({ names, x, room, between: [top, bottom] }: Props) {
  const rowsOf = (mostLines: 1 | 2) =>
    names.flatMap((name) => wrapped(name.label, room, mostLines).map((text) => ({ ...name, text })));
  const rows = rowsOf((rowsOf(2).length - 1) * LINE_HEIGHT <= bottom - top ? 2 : 1);
  const ys = spread(
    rows.map(({ y }) => y),
    LINE_HEIGHT,
    [top, bottom],
  );
  return rows.map(({ text, color, faint }, i) => (
    <text
      key={i}
      x={x}
      y={ys[i]}
      dy="0.34em"
      className={color && !faint ? 'strong' : undefined}
      style={color ? { fill: asText(color) } : {}}
    >
      {text}
    </text>
  ));
}
