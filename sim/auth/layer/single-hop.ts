import type { Keyring } from '../keys/keyring.ts';
import type { PathSigner } from '../scheme.ts';
import type { Signer } from '../schemes/common/stateless.ts';

/** To an aggregate, a stream is a path of one signer. */
export const singleHop = (path: PathSigner, keys: Keyring): Signer => ({
  size: path.size(1),
  sign: (message, serial) => path.extend(null, 0, { keys, message }, serial),
  verify: (message, aggregate) => path.verify([{ keys, message }], aggregate),
  signWork: (bytes) => path.extendWork(0, bytes),
  verifyWork: (bytes) => path.verifyWork(1, bytes),
});
