import type { Hash } from '../types.ts';
import { each, u32, type CallFrame } from './frame.ts';

export const DIGEST_BYTES = 32;
const MAX_CHAIN_STEPS = 2 ** 20;

export function bindHash(frame: CallFrame): Hash {
  const c = frame.exports;
  return {
    sha256: (data) => frame.result(DIGEST_BYTES, (out) => c.sg_sha256(out, frame.input(data))),

    sha256Batch(data, itemBytes) {
      const count = u32(itemBytes, 'itemBytes') === 0 ? 0 : Math.floor(data.length / itemBytes);
      return frame.result(count * DIGEST_BYTES, (out) =>
        c.sg_sha256_batch(out, frame.input(data), itemBytes),
      );
    },

    chain(start, steps) {
      // The core refuses a longer chain, so no room is made for one.
      const length = u32(steps, 'steps') > MAX_CHAIN_STEPS ? 0 : steps * DIGEST_BYTES;
      return frame.result(length, (out) => c.sg_sha256_chain(out, frame.input(start), steps));
    },

    walk: (values, steps, salts = new Uint8Array(), saltBytes = 0) =>
      frame.result(values.length, (out) =>
        c.sg_sha256_walk(
          out,
          frame.input(values),
          frame.words(steps.map((count) => u32(count, 'steps'))),
          steps.length,
          frame.input(salts),
          u32(saltBytes, 'saltBytes'),
        ),
      ),

    hmac: (items) =>
      frame.results(each(items, DIGEST_BYTES), (out) =>
        c.sg_hmac(out, frame.records(items, ['key', 'message']), items.length),
      ),

    hmacVerify: (items) =>
      frame.checks(items, (out) => {
        const structs = frame.records(items, ['key', 'message', 'tag']);
        return c.sg_hmac_verify(out, structs, items.length);
      }),
  };
}
