// HMAC-SHA256 (RFC 2104) with one key, and so one tag, per receiver. A receiver checks only its own tag.
// The keys are in place before the run.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import { joined, type Bytes } from '../../base/bytes.ts';
import { defineScheme } from '../scheme.ts';
import { statelessProtocol, type Signer } from './common/stateless.ts';
import { PLAIN } from '../traits.ts';
import { hexOf, textTranscript } from '../transcripts/transcript-format.ts';
import { CALL, hmacWork, times } from '../work.ts';

const TAG_BYTES = 32;
const KEY_BYTES = 32;

const pairwiseSigner = (core: Core, keys: Bytes[]): Signer => ({
  size: TAG_BYTES * keys.length,
  sign: (message) => joined(...core.hash.hmac(keys.map((key) => ({ key, message })))),
  verify(message, tags, receiver) {
    if (tags.length !== this.size) return 'length';
    const tag = tags.slice(TAG_BYTES * receiver, TAG_BYTES * (receiver + 1));
    return core.hash.hmacVerify([{ key: keys[receiver]!, message, tag }])[0]!;
  },
  impersonate(receiver, message, seen) {
    const tags = seen.slice();
    tags.set(core.hash.hmac([{ key: keys[receiver]!, message }])[0]!, TAG_BYTES * receiver);
    return tags;
  },
  signWork: (bytes) => times(keys.length, hmacWork('sign', bytes, { calls: 1 / keys.length, records: 1 })),
  verifyWork: (bytes) => hmacWork('verify', bytes, { ...CALL, receipts: 1 }),
});

export const hmac = defineScheme({
  id: 'hmac',
  name: 'HMAC',
  summary: 'One HMAC-SHA256 tag for each receiver, under a key that only the two ends hold.',
  color: '#4d33c4',
  capabilities: { proves: 'sender', signature: false },
  params: z.strictObject({}),
  priced: { 'hmac.sign': [], 'hmac.verify': [] },
  detail: () => 'tag per receiver',
  traits: (_, { receivers }) => ({
    securityBits: 256,
    authenticatorBytes: TAG_BYTES * receivers.length,
    signerBytes: KEY_BYTES * receivers.length,
    verifierBytes: KEY_BYTES,
    qualities: { ...PLAIN, scalable: 'no' },
  }),
  anatomy: (_, size) => ({
    explanation:
      'The sender shares a different key with each receiver, and adds a tag under every one. A receiver checks only its own, and can make no other’s. Time and length grow with the receivers.',
    parts: Array.from({ length: size / TAG_BYTES }, (__, i) => ({
      name: `tag ${i + 1}`,
      bytes: TAG_BYTES,
      meaning: `HMAC-SHA256 under the key of receiver ${i + 1}`,
    })),
  }),
  open(_, { keys, stream }) {
    const pairKeys = stream.receivers.map((node) => keys.secret('pair', node));
    return statelessProtocol(pairwiseSigner(keys.core, pairKeys), stream.maxPayloadBytes);
  },
  transcript: textTranscript({
    publicKey: z.strictObject({ sharedKeys: z.array(hexOf(KEY_BYTES)).min(1).max(1000) }),
    prepare(_, keys) {
      const key = keys.secret('pair');
      return {
        params: {},
        publicKey: { sharedKeys: [bytesToHex(key)] },
        sign: pairwiseSigner(keys.core, [key]).sign,
      };
    },
    verifier(_, { sharedKeys }, core) {
      const signer = pairwiseSigner(core, sharedKeys);
      return (text, tags) =>
        sharedKeys.map((__, i) => signer.verify(text, tags, i)).find((check) => check !== 'ok') ?? 'ok';
    },
  }),
});
