// Follows one RSA private operation as the core and the GPU do it: CRT halves, limbs, Montgomery products, windows.
import { numberToBytesBE } from '@noble/curves/utils.js';
import { invert, toBigInt } from '../../../shaders/integers.ts';
import { FIRST_SLOT, LANES, LIMB_BITS, TILE_BITS, tilesFor } from '../../../shaders/layout.ts';
import { nonZeroWindows, power } from '../../../shaders/program.ts';
import type { Bytes } from '../../base/bytes.ts';
import { rsaKey, type RsaParams } from '../../auth/keys/rsa-key.ts';
import { publicPower, type Carried, type Specimen } from './specimen.ts';
import { fdh } from '../../auth/attacks/adversaries/rsa.ts';

/** The core's sizes at 1024 bits, as pair.h, kernel.h and each kernel's limbs.h in wasm/src/bignum/ have them. */
export const CORE = { headroomBits: 5, passLimbs: 4, windowBits: 4 };
/** The walk-through uses the first kernel. */
export const CORE_KERNELS = [
  { name: 'WebAssembly', note: 'signed; a column of products fits a double', bits: 24 },
  { name: 'With fused multiply-add', note: 'signed; each product is split in two', bits: 47 },
];
/** These numbers are small enough to follow in decimal. */
const BY_HAND = { a: 314n, b: 271n, n: 997n, base: 10n, limbs: 3 };

export interface Reduction {
  a: bigint;
  b: bigint;
  n: bigint;
  /** −1/n modulo the base. */
  inverse: bigint;
  /** t starts as a · b, and each row adds q · n one limb further up. */
  rows: { q: bigint; t: bigint }[];
  /** a · b / R mod n. */
  result: bigint;
}

export interface Limbs {
  name: string;
  note: string;
  bits: number;
  signed: boolean;
  /** How many limbs the kernel processes together. */
  group: number;
  /** Least significant first. */
  limbs: number[];
}

interface Half {
  prime: Bytes;
  residue: Bytes;
  exponent: Bytes;
  power: Bytes;
}

export interface Windows {
  bits: number;
  /** Most significant first; `position` is that of a window's lowest bit. */
  windows: { position: number; value: number }[];
  tableEntries: number;
  /** How many Montgomery products the table and the exponentiation take. */
  products: number;
}

export interface MontgomeryWalk {
  kind: 'montgomery';
  x: Bytes;
  halves: [Half, Half];
  s: Bytes;
  /** s^e, which the fault check compares with x. */
  back: Bytes;
  layouts: Limbs[];
  byHand: Reduction;
  /** The first squaring modulo p: its q digits, and the limbs of t before each is added and after the last. */
  real: { q: number[]; rows: number[][]; square: Bytes };
  windows: { plain: number; core: Windows; gpu: Windows };
  lanes: number;
  /** The two sides of the receiver's equation. */
  checking: { hash: Bytes; power: Bytes; e: number };
}

const modulo = (x: bigint, m: bigint) => ((x % m) + m) % m;

/** The lowest digit of x: from 0 up, or if `signed` from −base/2 up. */
const digitOf = (x: bigint, base: bigint, signed: boolean) =>
  signed ? modulo(x + base / 2n, base) - base / 2n : modulo(x, base);

function limbsOf(x: bigint, bits: number, count: number, signed: boolean): number[] {
  return Array.from({ length: count }, () => {
    const digit = digitOf(x, 1n << BigInt(bits), signed);
    x = (x - digit) >> BigInt(bits);
    return Number(digit);
  });
}

function reduce({ a, b, n, base, limbs }: typeof BY_HAND, signed: boolean): Reduction {
  const inverse = base - invert(n, base)!;
  let [t, place] = [a * b, 1n];
  const rows = Array.from({ length: limbs }, () => {
    const q = digitOf((t / place) * inverse, base, signed);
    t += q * n * place;
    place *= base;
    return { q, t };
  });
  return { a, b, n, inverse, rows, result: t / place };
}

function windowsOf(exponent: bigint, bits: number): MontgomeryWalk['windows'] {
  const { windowBits } = CORE;
  const fixed = limbsOf(exponent, windowBits, bits / windowBits, false)
    .map((value, i) => ({ position: i * windowBits, value }))
    .reverse();
  const { steps } = power(FIRST_SLOT, exponent);
  // The program's slots hold the base, a working value, and then each further odd power.
  const tableEntries = Math.max(...steps.map(([, out]) => out)) - FIRST_SLOT;
  const width = (2 * tableEntries - 1).toString(2).length;
  const binary = exponent.toString(2);
  return {
    plain: binary.length - 1 + binary.replaceAll('0', '').length - 1,
    core: {
      bits: windowBits,
      windows: fixed,
      tableEntries: 2 ** windowBits,
      products: 2 ** windowBits - 2 + (fixed.length - 1) * (windowBits + 1),
    },
    gpu: { bits: width, windows: nonZeroWindows(exponent, width), tableEntries, products: steps.length },
  };
}

export function montgomeryWalk({ keys: [keys], params, messages: [message] }: Specimen) {
  const { core } = keys!;
  const key = rsaKey(keys!, params as unknown as RsaParams);
  const k = key.publicKey.n.length;
  const bits = 4 * k;
  const x = fdh(message!, k);
  const halfOf = (prime: Bytes): Half => {
    const m = toBigInt(prime);
    const residue = numberToBytesBE(toBigInt(x) % m, k / 2);
    const exponent = numberToBytesBE(invert(BigInt(key.publicKey.e), m - 1n)!, k / 2);
    return {
      prime,
      residue,
      exponent,
      power: core.bignum.power([{ a: residue, b: exponent, n: prime }])[0]!,
    };
  };
  const halves: [Half, Half] = [halfOf(key.p), halfOf(key.q)];
  const [p, q] = [toBigInt(key.p), toBigInt(key.q)];
  const [sP, sQ] = [toBigInt(halves[0].power), toBigInt(halves[1].power)];
  const lift = modulo((sP - sQ) * invert(q, p)!, p);
  const s = numberToBytesBE(sQ + q * lift, k);

  const inCore = CORE_KERNELS.map((kernel): Limbs => {
    const group = CORE.passLimbs;
    const count = group * Math.ceil((bits + CORE.headroomBits) / kernel.bits / group);
    return { ...kernel, group, signed: true, limbs: limbsOf(p, kernel.bits, count, true) };
  });
  const [limbBits, limbs] = [inCore[0]!.bits, inCore[0]!.limbs.length];
  const tile = TILE_BITS / LIMB_BITS;
  const a = (toBigInt(halves[0].residue) << BigInt(limbs * limbBits)) % p;
  const squaring = reduce({ a, b: a, n: p, base: 1n << BigInt(limbBits), limbs }, true);
  const fixed = {
    kind: 'montgomery' as const,
    x,
    halves,
    s,
    back: publicPower(core, key.publicKey, s),
    layouts: [
      ...inCore,
      {
        name: 'WebGPU',
        note: `in 32-bit words, in tiles of ${tile}`,
        signed: false,
        bits: LIMB_BITS,
        group: tile,
        limbs: limbsOf(p, LIMB_BITS, tile * tilesFor(k / 2), false),
      },
    ],
    byHand: reduce(BY_HAND, false),
    real: {
      q: squaring.rows.map((row) => Number(row.q)),
      rows: [a * a, ...squaring.rows.map(({ t }) => t)].map((t) => limbsOf(t, limbBits, 2 * limbs, true)),
      square: numberToBytesBE(modulo(squaring.result, p), k / 2),
    },
    windows: windowsOf(toBigInt(halves[0].exponent), bits),
    lanes: LANES,
  };
  return ({ messages, authenticator }: Carried): MontgomeryWalk => ({
    ...fixed,
    checking: {
      e: key.publicKey.e,
      hash: fdh(messages[0]!, k),
      power: publicPower(core, key.publicKey, authenticator),
    },
  });
}
