<<<<<<< Updated upstream
// An honest signer and verifier of RA, for the attacks on it.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import { USUAL_RSA } from '../keys/rsa-key.ts';
import { secretsOf, type Timestamped } from '../schemes/ra/signer.ts';
import { timeParts } from '../schemes/ra/preamble.ts';
=======
// The parameters and the commands that the attacks on RA share.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { USUAL_RSA } from '../keys/rsa-key.ts';
import type { Timestamped } from '../schemes/ra/signer.ts';
>>>>>>> Stashed changes

export const RA = { ...USUAL_RSA, nonceBytes: 16, epochParts: 3 };

export const command = (second: number, ...fields: string[]): Timestamped => ({
  timeMs: Date.UTC(2026, 0, 1, 12, 0, second),
  fields: fields.map((field) => utf8ToBytes(field)),
});
<<<<<<< Updated upstream

export interface Endpoints {
  sign(message: Timestamped, token: number): Bytes;
  verify(message: Timestamped, signature: Bytes): string;
}

export function raEndpoints(keys: Keyring): Endpoints {
  const { salt, nonce, key, ...secrets } = secretsOf(keys, RA);
  const stream = { salt, epochParts: RA.epochParts };
  return {
    sign: (message, token) => secrets.sign({ ...message, nonce: nonce(token) }),
    verify: ({ timeMs, fields }, signature) =>
      keys.core.ra.verify(key().publicKey, stream, [{ time: timeParts(timeMs), fields, signature }])[0]!,
  };
}
=======
>>>>>>> Stashed changes
