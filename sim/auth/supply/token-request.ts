import type { Core, RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { fullDomainHashes } from './gpu-signing.ts';

/** A precomputed value that signing will need: the product of the RSA-FDH signatures of `messages` under `key`. */
export interface TokenRequest {
  /** A token is used once. A table entry may be used any number of times. */
  kind: 'token' | 'entry';
  /** Identifies the value: two requests have the same name only if they are for the same value. */
  name: string;
  /** Requests that share this function are signed in one batch. */
  key: () => RsaPrivateKey;
  /** There is one, unless the value stands for several table entries. */
  messages: () => Bytes[];
  /** Whether its owner's keyring has it already. */
  known: () => boolean;
  /** Returns the keyring's copy. If the keyring has none, it stores `supplied`, or else computes the value at once. */
  obtain: (supplied?: Bytes) => Bytes;
}

/** The number whose private operation gives each request's value: the product of its messages' hashes. */
export function operandsOf(
  core: Core,
  { publicKey }: RsaPrivateKey,
  requests: Pick<TokenRequest, 'messages'>[],
): Bytes[] {
  const groups = requests.map(({ messages }) => messages());
  const hashes = fullDomainHashes(core, groups.flat(), publicKey.n.length);
  let at = 0;
  return groups.map(({ length }) =>
    length === 1 ? hashes[at++]! : core.condensed.combine(publicKey, hashes.slice(at, (at += length))),
  );
}
