import { expect, test } from 'vitest';
import { atLeastPercent, number, plural } from '../../sim/base/wording.ts';

test.each([
  [0.12345, 3, '0.123'],
  [0.12345, 4, '0.1235'],
  [12_345.6, 3, '12,346'],
  [-2.5, 3, '-2.5'],
  [-0, 3, '0'],
])('%d to %d digits reads %s', (value, digits, text) => {
  expect(number(value, digits)).toBe(text);
});

test.each([
  [158, 160, 'at least 98.7%'],
  [99_999, 100_000, 'at least 99.9%'],
  [9, 10, 'at least 90%'],
])('%d of %d is %s', (part, whole, text) => {
  expect(atLeastPercent(part, whole)).toBe(text);
});

test('a noun agrees with its count', () => {
  expect([plural(1, 'delivery'), plural(2, 'delivery'), plural(2, 'relay')]).toEqual([
    '1 delivery',
    '2 deliveries',
    '2 relays',
  ]);
});
