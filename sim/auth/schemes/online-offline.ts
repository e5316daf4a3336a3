// Shamir and Tauman, "Improved Online/Offline Signature Schemes", Crypto 2001, with their third trapdoor hash
// over RSA; written without the paper at hand. Offline, the signer signs the hash g^t. Online, it finds the r
// for which g^(m·2^B + r) is that same hash. Departures: one modulus serves the hash and the signature, and
// its primes are not safe primes, so r is reduced by φ(n) and not by λ(n).
import { z } from 'zod';
import type { Keyring } from '../keys/keyring.ts';
import { rsaKey, rsaKeyName, rsaParams, rsaPublicBytes, rsaTraits, type RsaParams } from '../keys/rsa-key.ts';
import { rsaTranscript } from '../transcripts/rsa-transcript.ts';
import { defineScheme } from '../scheme.ts';
import { stackedPath } from './common/stacked-path.ts';
import { poolParams, tokenProtocol, type TokenSigner } from './common/token-pool.ts';
import {
  CALL,
  CHECK,
  combPower,
  hashBlocks,
  hashing,
  multiplying,
  operation,
  overhead,
  rsaPrivate,
  rsaPublic,
  sha256Blocks,
  times,
} from '../work.ts';

const DIGEST_BITS = 256;

function workOf({ modulusBits, exponent }: RsaParams) {
  // FDH(01 ‖ g^t) hashes the whole blocks of its input once, and the rest once for each 32 bytes of output.
  const inputBytes = 1 + modulusBits / 8;
  const fdh = hashBlocks(
    Math.floor(inputBytes / 64) + Math.ceil(modulusBits / 256) * sha256Blocks((inputBytes % 64) + 4),
  );
  const tokenWork = operation('online-offline.token', { modulusBits }, [
    fdh,
    times(2, rsaPrivate(modulusBits)),
    ...overhead({ calls: 2, records: 1, buffers: 1 }),
  ]);
  // Reducing m·2^B takes 8 steps of long division, where a multiplication takes B / 16 such steps.
  const reduction = operation('mod.reduce', { modulusBits }, [
    multiplying(DIGEST_BITS / (2 * modulusBits), modulusBits),
  ]);
  const signWork = (bytes: number, precomputed: boolean) =>
    operation('online-offline.sign', { modulusBits, precomputed }, [
      hashing(bytes),
      reduction,
      ...overhead({ ...CALL, buffers: 1, lookups: 2 }),
      ...(precomputed ? [] : [tokenWork]),
    ]);
  return {
    tokenWork,
    onlineWork: (bytes: number) => signWork(bytes, true),
    signWork: (bytes: number) => signWork(bytes, false),
    verifyWork: (bytes: number) =>
      operation('online-offline.verify', { modulusBits, exponent }, [
        hashing(bytes),
        ...combPower(1, DIGEST_BITS + modulusBits, modulusBits),
        fdh,
        ...rsaPublic(modulusBits, exponent),
        ...overhead({ ...CHECK, lookups: 2 }),
      ]),
  };
}

function signerOf(keys: Keyring, chosen: RsaParams): TokenSigner {
  const k = chosen.modulusBits / 8;
  const name = rsaKeyName(chosen);
  const key = () => rsaKey(keys, chosen);
  return {
    size: 2 * k,
    sign(message, serial) {
      const { onlineOffline } = keys.core;
      const trapdoor = keys.remember(`${name}/trapdoor`, k, () => onlineOffline.trapdoor(key()));
      const make = () => onlineOffline.tokens(key(), [keys.secret(`${name}/t`, serial)])[0]!;
      const token = keys.ahead('online-offline.token', 1, `${name}/t/${serial}`, 2 * k, make);
      return onlineOffline.sign(trapdoor, [{ token, message }])[0]!;
    },
    verify(message, signature) {
      const { onlineOffline } = keys.core;
      const table = keys.remember(`${name}/table`, 64 * k, () => onlineOffline.table(key().publicKey));
      return onlineOffline.verify(key().publicKey, table, [{ message, signature }])[0]!;
    },
    ...workOf(chosen),
  };
}

const params = z.strictObject({
  ...rsaParams,
  ...poolParams(0, 'Precomputed signatures on trapdoor hashes. With 0, every signature is computed whole.'),
});

export const onlineOffline = defineScheme({
  id: 'online-offline',
  name: 'Online/offline',
  summary:
    'Shamir and Tauman’s hash-sign-switch over RSA: signing is nearly free, and the verifier pays for it.',
  color: '#b76bfb',
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
  params,
  priced: {
    'online-offline.token': ['modulusBits'],
    'online-offline.sign': ['modulusBits', 'precomputed'],
    'online-offline.verify': ['modulusBits', 'exponent'],
  },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  traits(chosen) {
    const k = chosen.modulusBits / 8;
    const plain = rsaTraits(chosen, 2 * k);
    return { ...plain, signerBytes: plain.signerBytes! + k + 2 * k * chosen.poolTokens };
  },
  anatomy: (_, size) => ({
    explanation:
      'Ahead of time the signer signs a trapdoor hash of nothing in particular. When the message comes, knowing the modulus’s factors lets it find an r with which the message has that very hash. The verifier must compute the hash, which is an exponentiation as long as the modulus.',
    parts: [
      { name: 'r', bytes: size / 2, meaning: 'What makes the message’s trapdoor hash equal the signed one' },
      { name: 's', bytes: size / 2, meaning: 'The RSA signature on that hash, made ahead of time' },
    ],
  }),
  open: (chosen, context) => tokenProtocol(signerOf(context.keys, chosen), chosen, context),
  path: (chosen, anyKeys) => stackedPath((keys) => signerOf(keys, chosen), anyKeys),
  publicKeyBytes: rsaPublicBytes,
  transcript: rsaTranscript(signerOf, (core, key) => {
    const table = core.onlineOffline.table(key);
    return (message, signature) => core.onlineOffline.verify(key, table, [{ message, signature }])[0]!;
  }),
});
