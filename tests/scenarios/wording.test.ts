import { expect, test } from 'vitest';
import { number } from '../../sim/base/wording.ts';

test.each([
  [0.12345, 3, '0.123'],
  [0.12345, 4, '0.1235'],
  [12_345.6, 3, '12,346'],
  [-2.5, 3, '-2.5'],
  [-0, 3, '0'],
])('%d to %d digits reads %s', (value, digits, text) => {
  expect(number(value, digits)).toBe(text);
});
