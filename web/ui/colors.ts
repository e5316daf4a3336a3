import { lanePaints } from '../../sim/charts/colors.ts';
import type { Paint } from '../../sim/charts/figure.ts';

/** A figure's colour in the current theme. The dark theme lightens the colours of schemes. */
export const cssColor = (paint: Paint): string =>
  paint.startsWith('#') ? `color-mix(in srgb, ${paint}, white var(--lift))` : `var(--${paint})`;

export const laneColors = (lanes: readonly { scheme: string }[]): string[] => lanePaints(lanes).map(cssColor);

/** Makes a colour dark enough, or light enough, to be read as small text. */
export const asText = (color: string): string => `color-mix(in srgb, ${color} 60%, var(--ink))`;
