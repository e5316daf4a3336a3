import { BASELINE, INK, PAPER, short, WIDTH, type Drawing, type Shape } from './drawing.ts';

const escaped = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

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

function shapeElement(shape: Shape): string {
  if ('d' in shape) {
    const { d, fill = 'none', stroke, width, dash, opacity } = shape;
    return element('path', {
      d,
      fill,
      stroke,
      'stroke-width': width,
      'stroke-dasharray': dash?.join(' '),
      opacity,
    });
  }
  const { text, at, size, anchor, turn } = shape;
  const [x, y] = at.map(short) as [number, number];
  const transform = turn === undefined ? undefined : `rotate(${-turn} ${x} ${y})`;
  return element(
    'text',
    { x, y: short(y + BASELINE * size), 'font-size': size, 'text-anchor': anchor, transform },
    escaped(text),
  );
}

export function toSvg({ title, height, shapes }: Drawing): string {
  const inner = [
    element('title', {}, escaped(title)),
    element('rect', { width: WIDTH, height, fill: PAPER }),
    ...shapes.map(shapeElement),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: `${WIDTH}pt`,
    height: `${height}pt`,
    viewBox: `0 0 ${WIDTH} ${height}`,
    role: 'img',
    'font-family': 'Arimo, Helvetica, Arial, sans-serif',
    fill: INK,
  };
  return `${element('svg', root, `\n${inner.join('\n')}\n`)}\n`;
}
