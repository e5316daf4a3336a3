// Places ASes in rows by tier, each near its providers. Both coordinates run from 0 to 1.
import { group, mean, range } from 'd3-array';
import type { GraphScene } from '../../../../../sim/kinds/bgpsec/scene.ts';
import type { CanvasPoint } from '../pen.ts';

/** A row with more ASes than this is scattered over a band. */
const MOST_IN_LINE = 40;
const BAND = 0.6;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface AsPosition extends CanvasPoint {
  row: number;
}

export interface AsGraphLayout {
  places: AsPosition[];
  rows: number;
  widest: number;
}

export function layOut({ tiers, links }: GraphScene): AsGraphLayout {
  const byTier = group(range(tiers.length), (node) => tiers[node]!);
  const rows = [...byTier].sort(([a], [b]) => a - b).map(([, nodes]) => nodes);
  const providers = group(
    links.filter(({ peers }) => !peers),
    ({ b }) => b,
  );
  const places: AsPosition[] = [];
  rows.forEach((nodes, row) => {
    // The best connected ASes come first, and steps of the golden ratio spread them evenly among the rest.
    const preferredX = (node: number, i: number) =>
      mean(providers.get(node) ?? [], ({ a }) => places[a]?.x) ?? (0.5 + i * GOLDEN) % 1;
    const ordered = nodes.map((node, i) => ({ node, x: preferredX(node, i) })).sort((a, b) => a.x - b.x);
    ordered.forEach(({ node }, i) => {
      const scatter = nodes.length > MOST_IN_LINE ? BAND * (((i * GOLDEN) % 1) - 0.5) : 0;
      places[node] = { x: (i + 0.5) / nodes.length, y: (row + 0.5 + scatter) / rows.length, row };
    });
  });
  return { places, rows: rows.length, widest: Math.max(...rows.map(({ length }) => length)) };
}
