import type { Aggregate, AggregateExtension, AggregatePath } from '../types.ts';
import { u32, type Frame } from './frame.ts';

const NOTHING = new Uint8Array(0);

export function bindAggregate(frame: Frame): Aggregate {
  const c = frame.exports;

  const extensionFields = ({ aggregate, signers, message, randomness }: AggregateExtension) => [
    ...frame.span(aggregate ?? NOTHING),
    u32(signers, 'signers'),
    ...frame.span(message),
    ...frame.span('prfSeed' in randomness ? randomness.prfSeed : NOTHING),
    ...frame.span('r' in randomness ? randomness.r : NOTHING),
  ];

  const pathFields = ({ hops, signature }: AggregatePath) => [
    frame.structs(hops, ({ key, message }) => [...frame.span(key.prepared), ...frame.span(message)]),
    hops.length,
    ...frame.span(signature),
  ];

  return {
    extend: (key, items) =>
      frame.results(
        items.map(({ signers }) => c.sg_aggregate_bytes(key.publicKey.n.length, signers + 1)),
        (out) =>
          c.sg_aggregate_extend(
            out,
            frame.input(key.prepared),
            frame.structs(items, extensionFields),
            items.length,
          ),
      ),

    verify: (items) =>
      frame.checks(items, (out) =>
        c.sg_aggregate_verify(out, frame.structs(items, pathFields), items.length),
      ),
  };
}
