import { describe, expect, test } from 'vitest';
import { readNumber } from '../../web/ui/read-number.ts';
import { explain } from '../../web/views/lab/controls/change.ts';

test.each([
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['12,000', 12_000],
  [' 2.5e3 ', 2500],
])('the text "%s" is read as %d', (text, value) => {
  expect(readNumber(text)).toBe(value);
});

test.each(['', '1,5,2', '0x10', '1e999', '2 ms'])('the text "%s" is not read as a number', (text) => {
  expect(() => readNumber(text)).toThrow(/number/);
});

describe('a refused change', () => {
  const schemes = [
    { id: 'ecdsa', label: 'ECDSA' },
    { id: 'tesla', label: 'Mine' },
  ];

  test('offers to remove the scheme that is in its way, and calls parameters by their titles', () => {
    const refusal = { refused: { traffic: 'voip' }, path: ['schemes', 1], message: 'turn relaysVerify off' };
    expect(explain({ kind: 'adhoc', schemes }, refusal)).toEqual({
      message: 'for Mine, turn “Relays verify” off',
      fixes: [{ label: 'Remove Mine', keys: { schemes: [schemes[0]] } }],
    });
  });

  test('offers to reset another parameter that is in its way', () => {
    const refusal = { refused: { goose: true }, path: ['bays'], message: 'GOOSE needs a second bay' };
    expect(explain({ kind: 'substation', bays: 1 }, refusal)).toMatchObject({
      subject: 'Bays',
      fixes: [{ label: 'Reset Bays', keys: { bays: undefined } }],
    });
  });

  test('does not offer to remove what the user has just added', () => {
    const refusal = { refused: { schemes }, path: ['schemes', 1], message: 'it does not fit' };
    expect(explain({ kind: 'adhoc', schemes: [schemes[0]] }, refusal).fixes).toEqual([]);
  });
});
