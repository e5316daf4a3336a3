// RSA with a full-domain hash (Bellare and Rogaway, 1993): s = FDH(m)^d mod n.
import { z } from 'zod';
import type { Keyring } from '../keys/keyring.ts';
import { rsaKey, rsaParams, rsaPublicBytes, rsaTraits, type RsaParams } from '../keys/rsa-key.ts';
import { rsaTranscript } from '../transcripts/rsa-transcript.ts';
import { defineScheme } from '../scheme.ts';
import { stackedPath } from './common/stacked-path.ts';
import { statelessProtocol, type Signer } from './common/stateless.ts';
import { CALL, CHECK, fdhHashing, operation, overhead, rsaPrivate, rsaPublic } from '../work.ts';

function rsaSigner(keys: Keyring, params: RsaParams): Signer {
  const { modulusBits, exponent } = params;
  const fdh = (bytes: number) => fdhHashing(1, bytes, modulusBits);
  return {
    size: modulusBits / 8,
    sign: (message) => keys.core.rsa.sign(rsaKey(keys, params), [message])[0]!,
    verify: (message, signature) =>
      keys.core.rsa.verify(rsaKey(keys, params).publicKey, [{ message, signature }])[0]!,
    signWork: (bytes) =>
      operation('rsa.sign', { modulusBits }, [
        ...fdh(bytes),
        rsaPrivate(modulusBits),
        ...overhead({ ...CALL, buffers: 1, lookups: 1 }),
      ]),
    verifyWork: (bytes) =>
      operation('rsa.verify', { modulusBits, exponent }, [
        ...fdh(bytes),
        ...rsaPublic(modulusBits, exponent),
        ...overhead(CHECK),
      ]),
  };
}

const params = z.strictObject(rsaParams);

export const rsa = defineScheme({
  id: 'rsa',
  name: 'RSA',
  summary: 'RSA with a full-domain hash: slow to sign, quick to verify.',
  color: '#96125c',
  capabilities: { proves: 'sender', signature: true },
  params,
  priced: { 'rsa.sign': ['modulusBits'], 'rsa.verify': ['modulusBits', 'exponent'] },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  traits: (chosen) => rsaTraits(chosen, chosen.modulusBits / 8),
  anatomy: (_, bytes) => ({
    explanation:
      'The message is hashed to a number as long as the modulus, and raised to the private exponent. The verifier raises the result to the small public exponent, and compares it with the hash.',
    parts: [{ name: 's', bytes, meaning: 'FDH(m)^d mod n' }],
  }),
  open: (chosen, { keys, stream }) => statelessProtocol(rsaSigner(keys, chosen), stream.maxPayloadBytes),
  publicKeyBytes: rsaPublicBytes,
  path: (chosen, anyKeys) => stackedPath((keys) => rsaSigner(keys, chosen), anyKeys),
  transcript: rsaTranscript(
    rsaSigner,
    (core, key) => (message, signature) => core.rsa.verify(key, [{ message, signature }])[0]!,
  ),
});
