import { schemeById } from '../../sim/auth/registry.ts';

/** What is mixed into a scheme's colour for its second, third and later lanes. */
const SHADES = ['#bfeaff 52%', '#1a0033 42%', '#ff5fd0 50%', '#d6d600 50%'];

/** A scheme's own colour, and for further lanes of the same scheme its relatives. */
export function laneColors(lanes: readonly { scheme: string }[]): string[] {
  return lanes.map(({ scheme }, i) => {
    const copies = lanes.slice(0, i).filter((earlier) => earlier.scheme === scheme).length;
    const { color } = schemeById(scheme);
    const shade =
      copies === 0 ? color : `color-mix(in oklab, ${color}, ${SHADES[(copies - 1) % SHADES.length]!})`;
    return `color-mix(in srgb, ${shade}, white var(--lift))`;
  });
}

/** Dark enough, or light enough, to be read as small text. */
export const asText = (color: string): string => `color-mix(in srgb, ${color} 60%, var(--ink))`;
