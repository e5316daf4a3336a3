const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

/** With a little to spare, since the font may not have loaded yet. */
export function textWidth(text: string, size = 12): number {
  ruler.font = `600 ${size}px "Inter Variable", sans-serif`;
  return 1.06 * ruler.measureText(text).width;
}

export function shortened(text: string, room: number, size = 12): string {
  if (textWidth(text, size) <= room) return text;
  let kept = text;
  while (kept.length > 1 && textWidth(`${kept}…`, size) > room) kept = kept.slice(0, -1);
  return `${kept}…`;
}

/** Moves positions apart to at least `gap`, keeping their order and staying within the range if they can. */
export function spread(wanted: number[], gap: number, [low, high]: [number, number]): number[] {
  const order = [...wanted.keys()].sort((a, b) => wanted[a]! - wanted[b]!);
  const step = Math.min(gap, (high - low) / Math.max(1, wanted.length - 1));
  const placed = [...wanted];
  order.reduce((floor, i) => (placed[i] = Math.max(floor, placed[i]!)) + step, low);
  order.reduceRight((ceiling, i) => (placed[i] = Math.min(ceiling, placed[i]!)) - step, high);
  return placed;
}

/** The unit in which times up to `largestUs` read best. */
export function timeUnit(largestUs: number): { name: string; us: number } {
  if (largestUs >= 2e6) return { name: 's', us: 1e6 };
  return largestUs >= 1e3 ? { name: 'ms', us: 1e3 } : { name: 'µs', us: 1 };
}
