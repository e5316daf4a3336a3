import type { Ra } from '../types.ts';
import { each, u32, type CallFrame } from './frame.ts';

export function bindRa(frame: CallFrame): Ra {
  const c = frame.exports;

  /** The words of an sg_ra_time. */
  const timeFields = (parts: readonly number[]) => [
    frame.words(parts.map((part) => u32(part, 'a part of the time'))),
    parts.length,
  ];

  return {
    tokens: (key, salt, epoch, nonces) =>
      frame.results(each(nonces, key.publicKey.n.length), (out) =>
        c.sg_ra_tokens(
          out,
          frame.input(key.prepared),
          frame.input(salt),
          frame.words(timeFields(epoch)),
          frame.inputs(nonces),
          nonces.length,
        ),
      ),

    timeEntries: (key, items) =>
      frame.results(each(items, key.publicKey.n.length), (out) => {
        const structs = frame.structs(items, ({ index, part }) => [u32(index, 'index'), u32(part, 'part')]);
        return c.sg_ra_time_entries(out, frame.input(key.prepared), structs, items.length);
      }),

    fieldEntries: (key, items) =>
      frame.results(each(items, key.publicKey.n.length), (out) => {
        const structs = frame.structs(items, ({ index, value }) => [
          u32(index, 'index'),
          ...frame.span(value),
        ]);
        return c.sg_ra_field_entries(out, frame.input(key.prepared), structs, items.length);
      }),

    sign: (key, items) =>
      frame.results(
        items.map(({ nonce }) => nonce.length + key.n.length),
        (out) => {
          const structs = frame.structs(items, ({ nonce, token, entries }) => [
            ...frame.span(nonce),
            ...frame.span(token),
            frame.inputs(entries),
            entries.length,
          ]);
          return c.sg_ra_sign(out, frame.input(key.prepared), structs, items.length);
        },
      ),

    verify: (key, { salt, epochParts }, items) =>
      frame.checks(items, (out) => {
        const structs = frame.structs(items, ({ time, fields, signature }) => [
          ...timeFields(time),
          frame.inputs(fields),
          fields.length,
          ...frame.span(signature),
        ]);
        const parts = u32(epochParts, 'epochParts');
        return c.sg_ra_verify(
          out,
          frame.input(key.prepared),
          frame.input(salt),
          parts,
          structs,
          items.length,
        );
      }),
  };
}
