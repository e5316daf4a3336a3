import type { Bignum } from '../types.ts';
import type { CallFrame } from './frame.ts';

export function bindBignum(frame: CallFrame): Bignum {
  const bind =
    (operation: 'sg_bignum_multiply' | 'sg_bignum_power'): Bignum['multiply'] =>
    (items) =>
      frame.results(
        items.map(({ n }) => n.length),
        (out) => frame.exports[operation](out, frame.records(items, ['a', 'b', 'n']), items.length),
      );
  return { multiply: bind('sg_bignum_multiply'), power: bind('sg_bignum_power') };
}
