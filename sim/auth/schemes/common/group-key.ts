// The parts that MACs share when the sender and all its receivers hold one key.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { Context } from '../../protocol.ts';
import { PLAIN } from '../../traits.ts';
import { hexOf, textTranscript } from '../../transcripts/transcript-format.ts';
import { statelessProtocol, type Signer } from './stateless.ts';

export function groupKeyScheme(
  sizes: { keyBytes: number; authenticatorBytes: number },
  signerOf: (core: Core, key: Bytes) => Signer,
) {
  const { keyBytes, authenticatorBytes } = sizes;
  const keyOf = (keys: Keyring) => keys.secret('group').slice(0, keyBytes);
  const storage = { signerBytes: keyBytes, verifierBytes: keyBytes };
  return {
    capabilities: { proves: 'group', signature: false } as const,
    params: z.strictObject({}),
    detail: () => 'one key',
    traits: () => ({ securityBits: 8 * keyBytes, authenticatorBytes, ...storage, qualities: PLAIN }),
    open: (_: unknown, { keys, stream }: Context) =>
      statelessProtocol(signerOf(keys.core, keyOf(keys)), stream.maxPayloadBytes),
    transcript: textTranscript({
      publicKey: z.strictObject({ sharedKey: hexOf(keyBytes) }),
      prepare(_, keys) {
        const key = keyOf(keys);
        return { params: {}, publicKey: { sharedKey: bytesToHex(key) }, sign: signerOf(keys.core, key).sign };
      },
      verifier:
        (_, { sharedKey }, core) =>
        (text, tag) =>
          signerOf(core, sharedKey).verify(text, tag, 0),
    }),
  };
}
