import type { Condensed } from '../rival-types.ts';
import type { CallFrame } from './frame.ts';

export function bindCondensed(frame: CallFrame): Condensed {
  const c = frame.exports;
  return {
    combine: (key, signatures) =>
      frame.result(key.n.length, (out) =>
        c.sg_condensed_combine(out, frame.input(key.prepared), frame.inputs(signatures), signatures.length),
      ),
    verify: (key, messages, signature) =>
      frame.checks([signature], (out) =>
        c.sg_condensed_verify(
          out,
          frame.input(key.prepared),
          frame.input(signature),
          frame.inputs(messages),
          messages.length,
        ),
      )[0]!,
  };
}
