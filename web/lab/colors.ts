import { schemeById } from '../../sim/auth/registry.ts';

/** How the lightness and hue of a scheme's second, third and later lanes differ from its first. */
const SHADES = [
  [0.2, -25],
  [-0.17, 25],
  [0.08, 55],
  [0.1, -55],
] as const;

/** A scheme's own colour, and for further lanes of the same scheme its relatives. */
export function laneColors(lanes: readonly { scheme: string }[]): string[] {
  return lanes.map(({ scheme }, i) => {
    const copies = lanes.slice(0, i).filter((earlier) => earlier.scheme === scheme).length;
    const { color } = schemeById(scheme);
    const [lighter, turn] = SHADES[(copies - 1) % SHADES.length] ?? [];
    const shade = copies === 0 ? color : `oklch(from ${color} calc(l + ${lighter!}) c calc(h + ${turn!}))`;
    return `color-mix(in srgb, ${shade}, white var(--lift))`;
  });
}

/** Dark enough, or light enough, to be read as small text. */
export const asText = (color: string): string => `color-mix(in srgb, ${color} 80%, var(--ink))`;
