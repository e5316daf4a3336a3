import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nonZeroWindows, power } from '../../shaders/program.ts';
import { edgy, holds } from '../wasm/support.ts';
import { random } from './edges.ts';

const exponents = edgy(1024).filter((exponent) => exponent > 0n);

test('windows open at a one, from the least significant end, and have a constant length', () => {
  expect(nonZeroWindows(0b1_001_00_111_011_0n, 3)).toEqual([
    { position: 12, value: 1 },
    { position: 9, value: 1 },
    { position: 4, value: 7 },
    { position: 1, value: 3 },
  ]);
});

test('a program raises its base to the exponent, within 16 further slots', () => {
  holds(200, exponents, fc.integer({ min: 1, max: 33 }), (exponent, base) => {
    // Each slot holds the logarithm of its value.
    const slots = new Map([[base, 1n]]);
    const { steps, result } = power(base, exponent);
    for (const [, out, a, b] of steps) slots.set(out, slots.get(a) + slots.get(b));
    expect(slots.get(result)).toBe(exponent);
    expect([...slots.keys()].filter((slot) => slot < base || slot > base + 16)).toEqual([]);
  });
});

test('e = 3 takes 2 multiplications, 65537 takes 17, and a 1024-bit exponent under 1230', () => {
  expect([3n, 65537n].map((e) => power(1, e).steps.length)).toEqual([2, 17]);
  expect(power(1, random(1024, 'd')).steps.length).toBeLessThan(1230);
});
