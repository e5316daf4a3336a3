import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { KeyError, under } from '../../../base/input-error.ts';
import { validate } from '../../../base/validate.ts';
import {
  exportRsaKey,
  importRsaPrivate,
  importRsaPublic,
  rsaKey,
  rsaPrivateFields,
  rsaPublicFields,
} from '../../keys/rsa-key.ts';
import { defineTranscript, hex, utf8 } from '../../transcripts/transcript-format.ts';
import type { RaParams } from './params.ts';
import { factorsOf, multiplied, secretsOf } from './signer.ts';
import { LAST_MS, timeParts } from './time.ts';

const MOST_FIELDS = 2000;

export const fieldMessage = z.strictObject({
  timeMs: z.int().min(0).max(LAST_MS),
  fields: z.array(utf8).max(MOST_FIELDS),
});

export const exampleMessage = (i: number) => ({
  timeMs: Date.UTC(2026, 0, 1, 12) + 250 * i,
  fields: ['10.0.0.1', `bay-${(i % 4) + 1}`, i % 2 ? 'close-breaker' : 'open-breaker', `${i % 7}`],
});

export const transcript = defineTranscript({
  publicKey: z.strictObject({ ...rsaPublicFields, salt: hex }),
  message: fieldMessage,
  write(chosen: RaParams, keysOf, messages) {
    const { modulusBits, nonceBytes, epochParts } = chosen;
    const secrets = secretsOf(keysOf(0), chosen);
    const items = Array.from({ length: messages }, (_, i) => {
      const { timeMs, fields } = exampleMessage(i);
      const signature = secrets.sign({
        timeMs,
        nonce: secrets.nonce(i),
        fields: fields.map((field) => utf8ToBytes(field)),
      });
      return { message: { timeMs, fields }, signature };
    });
    const publicKey = { ...exportRsaKey(rsaKey(keysOf(0), chosen)), salt: bytesToHex(secrets.salt) };
    return { params: { modulusBits, nonceBytes, epochParts }, publicKey, items };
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
