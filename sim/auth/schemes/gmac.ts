// AES-128-GMAC (NIST SP 800-38D) under a group key, as in IEC 62351-6, from @noble/ciphers. The nonce is the
// sender's count of its messages. Departure: the key is in place before the run.
import { concatBytes } from '@noble/hashes/utils.js';
import { NOBLE, onDemand } from './common/back-end.ts';
import { sameBytes, uintBytes, type Bytes } from '../../base/bytes.ts';
import { defineScheme } from '../scheme.ts';
import type { Signer } from './common/stateless.ts';
import { gmacBlocks, hmacHashing, instead, operation, type Work } from '../work.ts';
import { groupKeyScheme } from './common/group-key.ts';

const library = onDemand(async () => (await import('@noble/ciphers/aes.js')).gcm);

const KEY_BYTES = 16;
const NONCE_BYTES = 12;
const SIZE = NONCE_BYTES + 16;

const tagWork = (step: string, bytes: number): Work => ({
  ...operation(`gmac.${step}`, {}, [
    instead(gmacBlocks(bytes), 'gmac.block', {}, operation(`hmac.${step}`, {}, [hmacHashing(bytes)])),
  ]),
  rule: 'Its blocks of 16 bytes, or as much as HMAC on a device that has no price for them',
});

function gmacSigner(key: Bytes): Signer {
  const seal = (nonce: Bytes, message: Bytes) =>
    concatBytes(nonce, library.get()(key, nonce, message).encrypt(new Uint8Array()));
  return {
    size: SIZE,
    sign: (message, serial) => seal(uintBytes(serial, NONCE_BYTES), message),
    verify(message, sealed) {
      if (sealed.length !== SIZE) return 'length';
      return sameBytes(seal(sealed.subarray(0, NONCE_BYTES), message), sealed) ? 'ok' : 'mac';
    },
    signWork: (bytes) => tagWork('sign', bytes),
    verifyWork: (bytes) => tagWork('verify', bytes),
  };
}

export const gmac = defineScheme({
  id: 'gmac',
  name: 'GMAC',
  summary: 'One AES-GMAC tag under a key that every receiver holds, so any of them can forge.',
  color: '#ce6f73',
  priced: { 'gmac.sign': [], 'gmac.verify': [] },
  backEnd: NOBLE,
  load: library.load,
  anatomy: () => ({
    explanation:
      'The message is read as a polynomial and evaluated at a secret point, and the result is masked with an AES block that the nonce picks. Every receiver holds the key, so a tag shows only that some member of the group made it.',
    parts: [
      { name: 'nonce', bytes: NONCE_BYTES, meaning: 'The sender’s count of its messages' },
      { name: 'tag', bytes: SIZE - NONCE_BYTES, meaning: 'The masked value of the polynomial' },
    ],
  }),
  ...groupKeyScheme({ keyBytes: KEY_BYTES, authenticatorBytes: SIZE }, (_, key) => gmacSigner(key)),
});
