// ECDSA (FIPS 186) on P-256 with SHA-256. A token is the part that needs no message, (k⁻¹, r), which
// leaves two multiplications for signing: s = k⁻¹ (H(m) + r d). Signatures travel as raw r ‖ s, and a
// high s is accepted.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { choice } from '../../engine/parameter.ts';
import type { Keyring } from '../keyring.ts';
import { defineScheme } from '../scheme.ts';
import { stackedPath } from '../stacked-path.ts';
import { statelessProtocol, type Signer } from '../stateless.ts';
import { pooledSender, poolParams } from '../token-pool.ts';
import { defineTranscript, hexOf, importKey, textItems, textMessage } from '../transcript-format.ts';
import { bySize, hashing, multiplying, operation } from '../work.ts';

const curve = 'P-256';
export const COMPRESSED_POINT_BYTES = 33;
const tokenWork = operation('ecdsa.token', { curve }, [operation('curve.fixedBase', { curve }, [])]);

const signWork = (bytes: number, precomputed: boolean) =>
  operation('ecdsa.sign', { curve, precomputed }, [
    hashing(bytes),
    multiplying(2, 256),
    ...(precomputed ? [] : [tokenWork]),
  ]);

const keyOf = (keys: Keyring) =>
  keys.remember('p256', 4096, () => keys.core.p256.generate(keys.secret('p256')));

/** Makes each token as it signs. */
export function ecdsaSigner(keys: Keyring): Signer {
  const { p256 } = keys.core;
  return {
    size: 64,
    sign(message, serial) {
      const token = keys.remember(`k/${serial}`, 64, () => p256.tokens([keys.secret('k', serial)])[0]!);
      return p256.sign(keyOf(keys), [{ token, message }])[0]!;
    },
    verify: (message, signature) => p256.verify(keyOf(keys).publicKey, [{ message, signature }])[0]!,
    signWork: (bytes) => signWork(bytes, false),
    verifyWork: (bytes) =>
      operation('ecdsa.verify', { curve }, [hashing(bytes), operation('curve.doubleBase', { curve }, [])]),
  };
}

export const ecdsa = defineScheme({
  id: 'ecdsa',
  name: 'ECDSA',
  summary: 'ECDSA on P-256. Precomputed tokens make signing quick; verifying stays slow.',
  color: '#d55e00',
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
  params: z.strictObject({
    curve: choice([curve], { title: 'Curve', default: curve, description: 'The elliptic curve.' }),
    ...poolParams(0, 'Precomputed (k⁻¹, r) pairs. With 0, every signature is computed whole.'),
  }),
  priced: { 'ecdsa.token': ['curve'], 'ecdsa.sign': ['curve', 'precomputed'], 'ecdsa.verify': ['curve'] },
  detail: (params) => params.curve,
  open(params, { keys, stream, queueLimit }) {
    const plain = statelessProtocol(ecdsaSigner(keys), stream.maxPayloadBytes);
    if (params.poolTokens === 0) return plain;
    const online = bySize((bytes) => signWork(bytes, true));
    return {
      ...plain,
      operations: { ...plain.operations, sender: [online(stream.maxPayloadBytes), tokenWork] },
      sender: pooledSender({ ...params, queueLimit, tokenWork, signWork: online, header: (token) => token }),
    };
  },
  publicKeyBytes: () => COMPRESSED_POINT_BYTES,
  // Any node may find itself on a path, so none is assumed to have tokens ready.
  path: (_, anyKeys) => stackedPath(ecdsaSigner, anyKeys),
  transcript: defineTranscript({
    publicKey: z.strictObject({ point: hexOf(65) }),
    message: textMessage,
    write(_, keysOf, count) {
      const signer = ecdsaSigner(keysOf(0));
      return {
        params: { curve },
        publicKey: { point: bytesToHex(keyOf(keysOf(0)).publicKey.point) },
        items: textItems(count, (message, serial) => signer.sign(message, serial)),
      };
    },
    verifier(_, { point }, core) {
      const key = importKey(['publicKey', 'point'], () => core.p256.publicKey(point));
      return ({ text }, signature) => core.p256.verify(key, [{ message: text, signature }])[0]!;
    },
  }),
});
