import { expect, test } from 'vitest';
import { FirstLook } from '../../sim/features/lab/first-look.ts';
import { setupOf } from './support.ts';

function lookAt(keys) {
  const look = new FirstLook(setupOf({ kind: 'vehicular', vehicles: 10, schemes: ['ecdsa'], ...keys }));
  let first;
  while (look.advance(100)) first ??= look.verdict;
  return first;
}

test('an early verdict that the deadline is met waits until a message could be late', () => {
  const { headline, untilNs } = lookAt({});
  expect(headline).toContain('meets');
  expect(untilNs).toBeGreaterThan(100e6);
  expect(untilNs).toBeLessThan(200e6);
});

test('an early verdict names a scheme that misses', () => {
  expect(lookAt({ deadlineMs: 1 }).headline).toContain('ECDSA misses');
});

test('a run whose warm-up is not much longer than its deadline gets none', () => {
  expect(lookAt({ warmupS: 0.2 })).toBeUndefined();
});
