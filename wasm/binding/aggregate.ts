import type { Sequential, SequentialDesign } from '../rival-types.ts';
import type { Aggregate, AggregateExtension, AggregatePath } from '../types.ts';
import { u32, type CallFrame } from './frame.ts';

const NOTHING = new Uint8Array(0);

/** In the order of the header's sg_sequential_design. */
const DESIGNS: readonly SequentialDesign[] = ['neven', 'lmrs', 'lmrs-long'];

/** The words of an sg_aggregate_path. */
const pathFields = (frame: CallFrame, { hops, signature }: AggregatePath) => [
  frame.structs(hops, ({ key, message }) => [...frame.span(key.prepared), ...frame.span(message)]),
  hops.length,
  ...frame.span(signature),
];

const paths = (frame: CallFrame, items: readonly AggregatePath[]) =>
  frame.structs(items, (path) => pathFields(frame, path));

export function bindAggregate(frame: CallFrame): Aggregate {
  const c = frame.exports;

  const extensionFields = ({ aggregate, signers, message, randomness }: AggregateExtension) => [
    ...frame.span(aggregate ?? NOTHING),
    u32(signers, 'signers'),
    ...frame.span(message),
    ...frame.span('prfSeed' in randomness ? randomness.prfSeed : NOTHING),
    ...frame.span('r' in randomness ? randomness.r : NOTHING),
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
      frame.checks(items, (out) => c.sg_aggregate_verify(out, paths(frame, items), items.length)),
  };
}

export function bindSequential(frame: CallFrame): Sequential {
  const c = frame.exports;
  const idOf = (design: SequentialDesign) => u32(DESIGNS.indexOf(design), 'the design’s number');
  return {
    extend: (design, key, before, message) =>
      frame.result(
        c.sg_sequential_bytes(idOf(design), key.publicKey.n.length, before.hops.length + 1),
        (out) =>
          c.sg_sequential_extend(
            out,
            idOf(design),
            frame.input(key.prepared),
            frame.words(pathFields(frame, before)),
            frame.input(message),
          ),
      ),
    verify: (design, items) =>
      frame.checks(items, (out) =>
        c.sg_sequential_verify(out, idOf(design), paths(frame, items), items.length),
      ),
  };
}
