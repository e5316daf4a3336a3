// The host's side of kernels/layout.wgsl, which describes the representation.
import { invert } from './integers.ts';

export const LIMB_BITS = 13;
const TILE_WORDS = 10;
export const TILE_BITS = 2 * LIMB_BITS * TILE_WORDS;
const MAX_MODULI = 2;
/** R ≥ 2^8 · m lets products and short sums go unreduced. */
const SPARE_BITS = 8;

export const LANES = 64;
/** Inputs arrive in consecutive slots from this one, and outputs leave from the same place. */
export const FIRST_SLOT = 1;

/** The operand that names a modulus's `constants[index]`. The modulus itself is operand 256. */
export const constant = (index: number): number => 257 + index;

export const tilesFor = (modulusBytes: number): number =>
  Math.ceil((8 * modulusBytes + SPARE_BITS) / TILE_BITS);

/** The size of one slot across a workgroup, and of the block of constants. */
export const blockBytes = (tiles: number): number => 4 * tiles * TILE_WORDS * LANES;

/** R^power mod m. */
export function radixPower(power: number, tiles: number, m: bigint): bigint {
  return (1n << BigInt(power * tiles * TILE_BITS)) % m;
}

/** −1/m mod 2^13, for an odd m. */
export function limbInverse(m: bigint): number {
  const base = 1n << BigInt(LIMB_BITS);
  return Number(base - invert(m, base)!);
}

/** The start of `numbers`, from each modulus followed by its constants. */
export function constantBlock(
  tiles: number,
  lists: readonly (readonly bigint[])[],
): Uint32Array<ArrayBuffer> {
  const block = new Uint32Array(blockBytes(tiles) / 4);
  const shift = BigInt(LIMB_BITS);
  lists.forEach((list, modulus) => {
    list.forEach((value, index) => {
      for (let at = index * MAX_MODULI + modulus; value > 0n; at += LANES, value >>= 2n * shift) {
        const low = Number(BigInt.asUintN(LIMB_BITS, value));
        const high = Number(BigInt.asUintN(LIMB_BITS, value >> shift));
        block[at] = low | (high << 16);
      }
    });
  });
  return block;
}
