// HAA's three stages as programs. A Montgomery product divides by R; the constants put the factors of R back.
import { invert, toBigInt } from './integers.ts';
import { constant, FIRST_SLOT, radixPower, tilesFor } from './layout.ts';
import { add, multiply, power, type Instruction } from './program.ts';
import { GpuStage, type Routine } from './stage.ts';
import type { PrivateKey, GpuPublicKey } from './types.ts';

const [FIRST, SECOND] = [FIRST_SLOT, FIRST_SLOT + 1];

/** out = FIRST · c0 / R + SECOND · c1 / R, for the constants c0 and c1. */
const weightedSum = (out: number): Instruction[] => [
  multiply(FIRST, FIRST, constant(0)),
  multiply(SECOND, SECOND, constant(1)),
  add(out, FIRST, SECOND),
];

/** x^d mod p. With x = low + high · R, its Montgomery form is low · R + high · R², below 4p as computed. */
function half(p: bigint, e: number, tiles: number): Routine {
  const d = invert(BigInt(e), p - 1n);
  if (d === undefined) throw new RangeError(`e = ${e} has no inverse for this key`);
  const { steps, result } = power(SECOND, d);
  return {
    modulus: p,
    constants: [radixPower(2, tiles, p), radixPower(3, tiles, p), 1n],
    steps: [...weightedSum(SECOND), ...steps, multiply(FIRST, result, constant(2))],
  };
}

/**
 * s = s_p · u + s_q · (1 − u) mod n, where u is 1 mod p and 0 mod q. HAA's mixed-radix form gives the same number
 * but needs a subtraction and a plain product. The halves are below √R, so each term comes out below n.
 */
function recombination(p: bigint, q: bigint, tiles: number): Routine {
  const inverse = invert(q, p);
  if (inverse === undefined) throw new RangeError('p and q have a common factor');
  const [n, u] = [p * q, q * inverse];
  const radix = radixPower(1, tiles, n);
  return { modulus: n, constants: [(u * radix) % n, ((n + 1n - u) * radix) % n], steps: weightedSum(FIRST) };
}

/** From x, the two CRT halves of x^d; from those, x^d mod n. */
export function privateStages(key: PrivateKey): [GpuStage, GpuStage] {
  const k = key.n.length;
  const [p, q] = [toBigInt(key.p), toBigInt(key.q)];
  if (key.p.length !== k / 2 || key.q.length !== k / 2 || p * q !== toBigInt(key.n)) {
    throw new RangeError(`p and q must have ${k / 2} bytes each, and n must be their product`);
  }
  return [
    new GpuStage({
      modulusBytes: k / 2,
      routines: [p, q].map((prime) => half(prime, key.e, tilesFor(k / 2))),
      inputs: { count: 1, bytes: k },
      outputs: 1,
    }),
    new GpuStage({
      modulusBytes: k,
      routines: [recombination(p, q, tilesFor(k))],
      inputs: { count: 2, bytes: k / 2 },
      outputs: 1,
    }),
  ];
}

/** Multiplies `count` slots into the first of them. Constant 0 must be R^count. */
function product(first: number, count: number): Instruction[] {
  const others = Array.from({ length: count - 1 }, (_, i) => first + 1 + i);
  return [...others, constant(0)].map((operand) => multiply(first, first, operand));
}

/** From the factors, their product mod n. */
export function productStage(n: Uint8Array, factors: number): GpuStage {
  const modulus = toBigInt(n);
  const constants = [radixPower(factors, tilesFor(n.length), modulus)];
  return new GpuStage({
    modulusBytes: n.length,
    routines: [{ modulus, constants, steps: product(FIRST, factors) }],
    inputs: { count: factors, bytes: n.length },
    outputs: 1,
  });
}

/** From the factors and then s, both sides of the equation: the product, and s^e. */
export function verifyStage({ n, e }: GpuPublicKey, factors: number): GpuStage {
  const modulus = toBigInt(n);
  const tiles = tilesFor(n.length);
  const s = FIRST + factors;
  const exponentiation = power(s, BigInt(e));
  const steps = [
    ...product(FIRST, factors),
    multiply(s, s, constant(1)),
    ...exponentiation.steps,
    multiply(SECOND, exponentiation.result, constant(2)),
  ];
  const constants = [radixPower(factors, tiles, modulus), radixPower(2, tiles, modulus), 1n];
  return new GpuStage({
    modulusBytes: n.length,
    routines: [{ modulus, constants, steps }],
    inputs: { count: factors + 1, bytes: n.length },
    outputs: 2,
  });
}
