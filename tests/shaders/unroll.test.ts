import { expect, test } from 'vitest';
import { unroll } from '../../shaders/unroll.ts';

test('marked loops are expanded, with bounds that follow outer counters, and others are kept', () => {
  const source = `
for (var c = 0u; c < 2u; c++) { // unroll
  for (var r = c + 1u; r < 3u; r++) { // unroll
    f(c, r);
  }
}
for (var i = 0u; i < 2u; i++) {
}`;
  expect(unroll(source).replace(/\s+/g, ' ').trim()).toBe(
    '{ const c = 0u; { const r = 1u; f(c, r); } { const r = 2u; f(c, r); } } ' +
      '{ const c = 1u; { const r = 2u; f(c, r); } } for (var i = 0u; i < 2u; i++) { }',
  );
});

test('a marked loop that cannot be expanded is an error, not a slow kernel', () => {
  expect(() => unroll('for (var i = 0u; i < n; i++) { // unroll\n}')).toThrow('bound cannot be unrolled: n');
  expect(() => unroll('for (var i = 0u; i < 4u; i += 2u) { // unroll\n}')).toThrow('loop cannot be unrolled');
});
