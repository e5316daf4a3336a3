// Arithmetic of layout that the page's charts share with the figures.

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
