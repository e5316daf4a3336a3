import type { Maker } from '../../../sim/auth/supply/machine.ts';

/** All of it is RA, so WebAssembly has RA's blue; the GPU has a colour that is told from it in any vision. */
export const MAKER_COLORS: Record<Maker, string> = {
  wasm: 'color-mix(in srgb, #0072b2, white var(--lift))',
  gpu: 'color-mix(in srgb, #c98400, white var(--lift))',
};
