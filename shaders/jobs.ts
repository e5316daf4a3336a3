// The three operations: what they accept, and how an item goes in and comes out.
import { compare } from './integers.ts';
import { privateStages, productStage, verifyStage } from './rsa-stages.ts';
import type { GpuJob } from './scheduler.ts';
import type { ProductClaim, PrivateKey, GpuPublicKey } from './types.ts';

export const MODULUS_BITS: readonly number[] = [1024, 2048, 3072];
const MAX_FACTORS = 32;

function checkModulus(n: Uint8Array): void {
  if (!MODULUS_BITS.includes(8 * n.length)) {
    throw new RangeError(`The GPU takes moduli of ${MODULUS_BITS.join(', ')} bits, not ${8 * n.length}`);
  }
  if (n[0]! < 0x80 || n.at(-1)! % 2 === 0) throw new RangeError('n must be odd and have its top bit set');
}

function checkKey({ n, e }: GpuPublicKey): void {
  checkModulus(n);
  if (!Number.isInteger(e) || e < 3 || e >= 2 ** 32 || e % 2 === 0) {
    throw new RangeError(`e must be odd, at least 3 and below 2^32, not ${e}`);
  }
}

/** Checks the factors, and returns the length of the longest list. */
function mostFactors(lists: readonly (readonly Uint8Array[])[], k: number): number {
  return lists.reduce((most, factors, i) => {
    if (factors.length < 1 || factors.length > MAX_FACTORS) {
      throw new RangeError(`Item ${i} must have 1 to ${MAX_FACTORS} factors, not ${factors.length}`);
    }
    if (factors.some(({ length }) => length !== k)) {
      throw new RangeError(`The factors of item ${i} must have ${k} bytes each`);
    }
    return Math.max(most, factors.length);
  }, 1);
}

/** A batch shares one program, so shorter lists are filled up with ones. */
function writeFactors(
  factors: readonly Uint8Array[],
  count: number,
  input: Uint8Array,
  offset: number,
): void {
  const k = factors[0]!.length;
  factors.forEach((factor, i) => input.set(factor, offset + i * k));
  for (let i = factors.length; i < count; i++) input[offset + (i + 1) * k - 1] = 1;
}

export function privateJob(key: PrivateKey, values: readonly Uint8Array[]): GpuJob<Uint8Array, Uint8Array> {
  checkKey(key);
  const { n } = key;
  const bad = values.findIndex((x) => x.length !== n.length || compare(x, n) >= 0);
  if (bad >= 0) throw new RangeError(`Value ${bad} must have ${n.length} bytes and be below n`);
  return {
    kind: `private ${n.length}`,
    stages: privateStages(key),
    split: true,
    write: (x, input, offset) => input.set(x, offset),
    read: (output) => output,
  };
}

export function productJob(
  n: Uint8Array,
  items: readonly (readonly Uint8Array[])[],
): GpuJob<readonly Uint8Array[], Uint8Array> {
  checkModulus(n);
  const count = mostFactors(items, n.length);
  return {
    kind: `product ${n.length} ${count}`,
    stages: [productStage(n, count)],
    split: false,
    write: (factors, input, offset) => writeFactors(factors, count, input, offset),
    read: (output) => output,
  };
}

export function verifyJob(key: GpuPublicKey, items: readonly ProductClaim[]): GpuJob<ProductClaim, boolean> {
  checkKey(key);
  const k = key.n.length;
  const count = mostFactors(
    items.map(({ factors }) => factors),
    k,
  );
  const inRange = (s: Uint8Array) => s.length === k && compare(s, key.n) < 0 && s.some((byte) => byte !== 0);
  return {
    kind: `verify ${k} ${count}`,
    stages: [verifyStage(key, count)],
    split: false,
    write({ factors, s }, input, offset) {
      writeFactors(factors, count, input, offset);
      if (inRange(s)) input.set(s, offset + count * k);
    },
    read: (sides, { s }) => inRange(s) && compare(sides.subarray(0, k), sides.subarray(k)) === 0,
  };
}
