import { schemeById } from '../../sim/auth/registry.ts';

/** A scheme's own colour; each further lane of the same scheme is a step nearer to the text's. */
export function laneColors(lanes: readonly { scheme: string }[]): string[] {
  return lanes.map(({ scheme }, i) => {
    const copies = lanes.slice(0, i).filter((earlier) => earlier.scheme === scheme).length;
    const own = `color-mix(in srgb, ${schemeById(scheme).color}, white var(--lift))`;
    return copies === 0 ? own : `color-mix(in srgb, ${own}, var(--ink) ${Math.min(80, 35 * copies)}%)`;
  });
}

/** Dark enough, or light enough, to be read as small text. */
export const asText = (color: string): string => `color-mix(in srgb, ${color} 80%, var(--ink))`;
