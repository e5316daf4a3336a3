// AES-128-GMAC (NIST SP 800-38D) under a group key, as in IEC 62351-6, from @noble/ciphers. The nonce is the
// sender's count of its messages. Departure: the first key is in place before the run.
import { NOBLE, onDemand } from './common/back-end.ts';
import { defineScheme } from '../scheme.ts';
import { gmacBlocks, hmacHashing, instead, operation, type Work } from '../work.ts';
import { groupKeyScheme } from './common/group-key.ts';

const library = onDemand(async () => (await import('@noble/ciphers/aes.js')).gcm);

const tagWork = (step: string, bytes: number): Work => ({
  ...operation(`gmac.${step}`, {}, [
    instead(gmacBlocks(bytes), 'gmac.block', {}, operation(`hmac.${step}`, {}, [hmacHashing(bytes)])),
  ]),
  rule: 'Its blocks of 16 bytes, or as much as HMAC on a device that has no price for them',
});

export const gmac = defineScheme({
  id: 'gmac',
  name: 'GMAC',
  summary: 'One AES-GMAC tag under a key that every receiver holds, so any of them can forge.',
  color: '#dc30c4',
  priced: { 'gmac.sign': [], 'gmac.verify': [] },
  backEnd: NOBLE,
  load: library.load,
  ...groupKeyScheme({
    keyBytes: 16,
    nonceBytes: 12,
    tagBits: [64, 128],
    explanation:
      'The message is read as a polynomial and evaluated at a secret point, and the result is masked with an AES block that the nonce picks. Every receiver holds the key, so a tag shows only that some member of the group made it.',
    tagMeaning: 'The masked value of the polynomial',
    tag: (_, key, message, nonce) => library.get()(key, nonce, message).encrypt(new Uint8Array()),
    work: tagWork,
  }),
});
