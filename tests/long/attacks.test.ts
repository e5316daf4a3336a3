import { expect, test } from 'vitest';
import { attack } from '../../sim/index.ts';

test.each(['replay', 'compromised-receiver'])('%s follows its defence under every scheme', async (id) => {
  const { trials } = await attack(id, { seed: 7 });
  expect(trials.length).toBeGreaterThan(20);
  const wrong = trials.filter(({ defended, forged, check }) => defended === forged || check === 'unsent');
  expect(wrong.map(({ scheme, defended, check }) => [scheme, defended, check])).toEqual([]);
});
