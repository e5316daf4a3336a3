// Yavuz, "An Efficient Real-Time Broadcast Authentication Scheme for Command and Control Messages", IEEE
// TIFS 2014. A signature is r ‖ s, where s is a one-time token times one precomputed RSA signature for
// each part of the time and each field. As in the paper's Remark 2, tokens are bound to the leading parts of
// the time. Departures: the fields are a template's hash and a code, or a digest, so that they cover the whole
// message (fields.ts); hashes are separated by role; and on the wire the time goes first (preamble.ts).
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import {
  rsaPublicBytes,
  rsaTraits,
  exportRsaKey,
  importRsaPrivate,
  importRsaPublic,
  rsaPrivateFields,
  rsaPublicFields,
} from '../../keys/rsa-key.ts';
import { defineScheme } from '../../scheme.ts';
import { fieldsFor } from './fields.ts';
import { params, factorsOf, multiplied, secretsOf, type RaParams } from './signer.ts';
import { preambleOf, preambleParts, LAST_MS, timeParts } from './preamble.ts';
import { open } from './protocol.ts';
import { KeyError, under } from '../../../base/input-error.ts';
import { validate } from '../../../base/validate.ts';
import { defineTranscript, hex, transcriptsOf, utf8 } from '../../transcripts/transcript-format.ts';

const MOST_FIELDS = 2000;

/** The messages are a time and a list of fields. */
export const fieldTranscript = transcriptsOf({
  schema: z.strictObject({ timeMs: z.int().min(0).max(LAST_MS), fields: z.array(utf8).max(MOST_FIELDS) }),
  example: (i) => ({
    timeMs: Date.UTC(2026, 0, 1, 12) + 250 * i,
    fields: ['10.0.0.1', `bay-${(i % 4) + 1}`, i % 2 ? 'close-breaker' : 'open-breaker', `${i % 7}`],
  }),
  read: (message) => message,
});

const publicPart = fieldTranscript({
  publicKey: z.strictObject({ ...rsaPublicFields, salt: hex }),
  prepare(chosen: RaParams, keys) {
    const { modulusBits, nonceBytes, epochParts } = chosen;
    const secrets = secretsOf(keys, chosen);
    return {
      params: { modulusBits, nonceBytes, epochParts },
      publicKey: { ...exportRsaKey(secrets.key()), salt: bytesToHex(secrets.salt) },
      sign: (message, i) => secrets.sign({ ...message, nonce: secrets.nonce(i) }),
    };
  },
  verifier({ modulusBits, nonceBytes, epochParts }, publicKey, core) {
    const { salt } = publicKey;
    if (salt.length !== nonceBytes) {
      throw new KeyError(
        ['publicKey', 'salt'],
        `has ${salt.length} bytes, but params.nonceBytes is ${nonceBytes}`,
      );
    }
    const key = importRsaPublic(core, ['publicKey'], publicKey, modulusBits);
    return ({ timeMs, fields }, signature) =>
      core.ra.verify(key, { salt, epochParts }, [{ time: timeParts(timeMs), fields, signature }])[0]!;
  },
});

const transcript = defineTranscript({
  ...publicPart,
  signer({ nonceBytes, epochParts }, publicKey, privateKey, core) {
    const path = ['testOnlyPrivateKey'];
    const primes = under(path, () => validate(z.strictObject(rsaPrivateFields), privateKey));
    const key = importRsaPrivate(core, path, primes, publicKey);
    return (message, signature) => {
      const nonce = signature.slice(0, nonceBytes);
      const factors = factorsOf(core, publicKey.salt, epochParts, { ...message, nonce });
      return multiplied(
        core,
        key,
        nonce,
        factors.map(({ make }) => make(key)),
      );
    };
  },
});

export const ra = defineScheme({
  id: 'ra',
  name: 'RA',
  summary: 'Rapid Authentication: signing multiplies a one-time token by precomputed RSA signatures.',
  color: '#0072b2',
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
  params,
  priced: {
    'ra.token': ['modulusBits'],
    'ra.sign': ['modulusBits', 'factors'],
    'ra.verify': ['modulusBits', 'exponent', 'factors'],
  },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  traits(chosen, stream) {
    const { nonceBytes, epochParts, poolTokens } = chosen;
    const k = chosen.modulusBits / 8;
    const fields = fieldsFor(chosen, stream);
    const plain = rsaTraits(chosen, preambleOf(fields).size + nonceBytes + k);
    const precomputed = k * fields.tableEntries(epochParts) + (nonceBytes + k) * poolTokens;
    return {
      ...plain,
      signerBytes: plain.signerBytes! + nonceBytes + precomputed,
      verifierBytes: plain.verifierBytes + nonceBytes,
    };
  },
  anatomy: ({ nonceBytes, modulusBits }, size) => ({
    explanation:
      'The signer keeps an RSA signature for every value of every field and of each fast part of the time, and a pool of signed random nonces. To sign, it multiplies one such token by the entries that the message has. The verifier raises the product to e and compares it with the product of the hashes. The token, used once, hides the entries.',
    parts: [
      ...preambleParts(size - nonceBytes - modulusBits / 8),
      { name: 'r', bytes: nonceBytes, meaning: 'The nonce of the token that it used up' },
      { name: 's', bytes: modulusBits / 8, meaning: 'The token times the table entries, mod n' },
    ],
  }),
  open,
  publicKeyBytes: (chosen) => rsaPublicBytes(chosen) + chosen.nonceBytes,
  transcript,
});
