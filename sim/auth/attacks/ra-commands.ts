// The parameters and the commands that the attacks on RA share.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { USUAL_RSA } from '../keys/rsa-key.ts';
import type { Timestamped } from '../schemes/ra/signer.ts';

export const RA = { ...USUAL_RSA, nonceBytes: 16, epochParts: 3 };

export const command = (second: number, ...fields: string[]): Timestamped => ({
  timeMs: Date.UTC(2026, 0, 1, 12, 0, second),
  fields: fields.map((field) => utf8ToBytes(field)),
});
