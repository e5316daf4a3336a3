export { spread, timeUnit } from '../../../sim/charts/layout.ts';

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

/** With a little to spare, since the font may not have loaded yet. */
export function textWidth(text: string, size = 12, weight = 600): number {
  ruler.font = `${weight} ${size}px "Inter Variable", sans-serif`;
  return 1.06 * ruler.measureText(text).width;
}

export function shortened(text: string, room: number, size = 12): string {
  if (textWidth(text, size) <= room) return text;
  let kept = text;
  while (kept.length > 1 && textWidth(`${kept}…`, size) > room) kept = kept.slice(0, -1);
  return `${kept}…`;
}

/** Breaks a name that is too wide at the last space or hyphen outside brackets that fits, and shortens it only after that. */
export function wrapped(text: string, room: number, mostLines: 1 | 2, size = 12): string[] {
  const breaks = [...text.matchAll(/[ -](?![^(]*\))/g)].map(({ index }) => index + 1);
  const at = breaks.findLast((end) => textWidth(text.slice(0, end).trimEnd(), size) <= room);
  if (mostLines === 1 || at === undefined || textWidth(text, size) <= room)
    return [shortened(text, room, size)];
  return [text.slice(0, at).trimEnd(), shortened(text.slice(at), room, size)];
}
