import type { Bits, Lomos, LomosTree } from '../types.ts';
import type { Address } from './exports.ts';
import { u32, type CallFrame } from './frame.ts';
import { DIGEST_BYTES } from './hash.ts';

export function bindLomos(frame: CallFrame): Lomos {
  const { exports: c, heap } = frame;

  // A tree takes 256 bytes a leaf, so one that is dropped without `free` is reclaimed too, in the end.
  const abandoned = new FinalizationRegistry<Address>((address) => heap.free(address));

  /** The words of an sg_bits. */
  const bitsFields = ({ bytes, length }: Bits) => [...frame.span(bytes), u32(length, "a message's length")];

  function plant(address: Address, length: number, seed: Uint8Array, height: number): Uint8Array {
    try {
      return frame.result(DIGEST_BYTES, (root) =>
        c.sg_lomos_tree(frame.words([address, length]), root, frame.input(seed), height),
      );
    } catch (error) {
      heap.free(address);
      throw error;
    }
  }

  function tree(seed: Uint8Array, height: number): LomosTree {
    const length = c.sg_lomos_tree_bytes(u32(height, 'height'));
    const address = heap.allocate(length);
    const root = plant(address, length, seed, height);
    // Both methods hold this object, so the memory lasts as long as either of them can be called.
    const lease = { active: true };
    abandoned.register(lease, address, lease);

    return {
      root,

      prove(items) {
        if (!lease.active) throw new RangeError('this tree has been freed');
        const lengths = items.map(({ offset, message }) =>
          c.sg_lomos_proof_bytes(height, offset, message.length),
        );
        return frame.results(lengths, (out) => {
          const structs = frame.structs(items, ({ offset, message }) => [
            u32(offset, 'offset'),
            ...bitsFields(message),
          ]);
          return c.sg_lomos_prove(out, frame.words([address, length]), height, structs, items.length);
        });
      },

      free() {
        if (!lease.active) return;
        lease.active = false;
        abandoned.unregister(lease);
        heap.free(address);
      },
    };
  }

  return {
    tree,

    verify: (root, height, items) =>
      frame.checks(items, (out) => {
        const structs = frame.structs(items, ({ message, proof }) => [
          ...bitsFields(message),
          ...frame.span(proof),
        ]);
        return c.sg_lomos_verify(out, frame.input(root), u32(height, 'height'), structs, items.length);
      }),
  };
}
