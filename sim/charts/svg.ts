import { rounded, type PathShape, type TextShape } from './drawing.ts';
import { MARGIN, POINTS_PER_PIXEL, PRINT, type Sheet } from './print.ts';
import { BASELINE } from './text.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => ENTITIES[mark]!);

function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  inner?: string,
): string {
  const given = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined || value === '' ? [] : ` ${key}="${escaped(String(value))}"`,
  );
  return `<${name}${given.join('')}${inner === undefined ? '/>' : `>${inner}</${name}>`}`;
}

function shapeElement(shape: PathShape | TextShape): string {
  if ('d' in shape) {
    const { d, fill = 'none', stroke, width, dash, opacity } = shape;
    const attributes = {
      d,
      fill,
      stroke,
      'stroke-width': width,
      'stroke-dasharray': dash?.join(' '),
      opacity,
    };
    return element('path', attributes);
  }
  const { text, at, size, color, anchor, turn } = shape;
  const [x, y] = at.map(rounded) as [number, number];
  const transform = turn === undefined ? undefined : `rotate(${-turn} ${x} ${y})`;
  // A viewer that has none of the fonts must still keep the text to the width that it was given.
  const length = { textLength: rounded(PRINT.textWidth(text, shape)), lengthAdjust: 'spacingAndGlyphs' };
  return element(
    'text',
    {
      x,
      y: rounded(y + BASELINE * size),
      fill: color,
      'font-size': size,
      'text-anchor': anchor,
      transform,
      ...length,
    },
    escaped(text),
  );
}

export function toSvg({ title, width, height, shapes }: Sheet): string {
  const inner = [
    element('title', {}, escaped(title)),
    element('rect', { x: -MARGIN, y: -MARGIN, width, height, fill: '#ffffff' }),
    ...shapes.map(shapeElement),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: `${rounded(width * POINTS_PER_PIXEL)}pt`,
    height: `${rounded(height * POINTS_PER_PIXEL)}pt`,
    viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
    role: 'img',
    'font-family': 'Arimo, Helvetica, Arial, sans-serif',
    'stroke-linejoin': 'round',
  };
  return `${element('svg', root, `\n${inner.join('\n')}\n`)}\n`;
}
