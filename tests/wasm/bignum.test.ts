import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadCore } from '../../wasm/index.ts';
import { asModulus, edgy, holds, modPow, RSA_SIZES, toBigInt, toBytes } from './support.ts';

const { bignum, build } = await loadCore();

// Every modulus and every prime of one, and the sizes on either side of each build's change of limb width.
const SIZES = [...new Set([...RSA_SIZES, ...RSA_SIZES.map((bits) => bits / 2), 1408, 1440, 2272])];

function run(operation, items, bits) {
  const encode = (x) => toBytes(x, bits / 8);
  return operation(items.map(({ a, b, n }) => ({ a: encode(a), b: encode(b), n: encode(n) }))).map(toBigInt);
}

const products = (items) => items.map(({ a, b, n }) => (a * b) % n);
const powers = (items) => items.map(({ a, b, n }) => modPow(a, b, n));

/** Batches that fill both lanes or leave one idle. Operands are often just around their modulus. */
function batches(bits) {
  const item = edgy(bits).chain((x) => {
    const n = asModulus(x, bits);
    const operand = fc.oneof(
      edgy(bits),
      edgy(bits),
      fc.bigInt(-2n, 2n).map((d) => BigInt.asUintN(bits, n + d)),
    );
    return fc.record({ a: operand, b: operand, n: fc.constant(n) });
  });
  return fc.array(item, { minLength: 1, maxLength: 3 });
}

/** Numbers whose signed limbs are all as large as they can be, of one sign or the other, for either width. */
function extremes(bits) {
  return (build === 'fma' ? [46, 47] : [23, 24]).flatMap((width) =>
    ['0'.padEnd(width, '1'), '1'.padEnd(width, '0')].map((limb) =>
      BigInt.asUintN(bits, BigInt(`0b${limb.repeat(Math.ceil(bits / width))}`)),
    ),
  );
}

describe.each(SIZES)('at %i bits', (bits) => {
  test('products match BigInt', () => {
    holds(100, batches(bits), (items) => {
      expect(run(bignum.multiply, items, bits)).toEqual(products(items));
    });
  });

  test('powers match BigInt', () => {
    holds(bits > 2048 ? 2 : 6, batches(bits), (items) => {
      expect(run(bignum.power, items, bits)).toEqual(powers(items));
    });
  });

  test('columns stay exact when every limb of both operands and the modulus is extreme', () => {
    const values = extremes(bits);
    const items = values.flatMap((a) =>
      values.flatMap((b) => values.map((x) => ({ a, b, n: asModulus(x, bits) }))),
    );
    expect(run(bignum.multiply, items, bits)).toEqual(products(items));
  });
});

test('every length from 32 to 512 bytes multiplies the largest operands', () => {
  for (let bits = 256; bits <= 4096; bits += 32) {
    const most = (1n << BigInt(bits)) - 1n;
    const items = [0n, most - 2n].map((x) => ({ a: most, b: most, n: asModulus(x, bits) }));
    expect(run(bignum.multiply, items, bits)).toEqual(products(items));
  }
});
