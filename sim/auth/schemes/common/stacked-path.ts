import { concatBytes } from '@noble/hashes/utils.js';
import type { Keyring } from '../../keys/keyring.ts';
import type { PathSigner } from '../../scheme.ts';
import type { Signer } from './stateless.ts';
import { times } from '../../work.ts';

/** Signs each message as a path with one signer. */
export const oneHopSigner = (path: PathSigner, keys: Keyring): Signer => ({
  size: path.size(1),
  sign: (message, serial) => path.extend(null, 0, { keys, message }, serial),
  verify: (message, aggregate) => path.verify([{ keys, message }], aggregate),
  signWork: (bytes) => path.extendWork(0, bytes),
  verifyWork: (bytes) => path.verifyWork(1, bytes),
});

/** A path on which each hop appends an ordinary signature. `anyKeys` is used only to find sizes and costs. */
export function stackedPath(signerOf: (keys: Keyring) => Signer, anyKeys: Keyring): PathSigner {
  const typical = signerOf(anyKeys);
  const { size } = typical;
  return {
    verifyFirst: false,
    size: (hops) => hops * size,
    extend: (stack, _, { keys, message }, serial) =>
      concatBytes(stack ?? new Uint8Array(), signerOf(keys).sign(message, serial)),
    verify(hops, stack) {
      if (stack.length !== hops.length * size) return 'length';
      const checks = hops.map(({ keys, message }, i) =>
        signerOf(keys).verify(message, stack.subarray(i * size, (i + 1) * size), 0),
      );
      return checks.find((check) => check !== 'ok') ?? 'ok';
    },
    extendWork: (_, bytes) => typical.signWork(bytes),
    verifyWork: (hops, bytes) => times(hops, typical.verifyWork(bytes)),
  };
}
