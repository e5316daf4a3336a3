// HMAC-SHA256 (RFC 2104) under one key that the sender and all its receivers share, as in IEC 62351-6.
// Any receiver could have made the tag. Departures: the tag is not truncated, and the key is in place
// before the run.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { defineScheme } from '../scheme.ts';
import { statelessProtocol, type Signer } from './common/stateless.ts';
import { PLAIN } from '../traits.ts';
import { defineTranscript, hexOf, textItems, textMessage } from '../transcripts/transcript-format.ts';
import { CALL, hmacWork } from '../work.ts';

const groupSigner = (core: Core, key: Bytes): Signer => ({
  size: 32,
  sign: (message) => core.hash.hmac([{ key, message }])[0]!,
  verify: (message, tag) => core.hash.hmacVerify([{ key, message, tag }])[0]!,
  signWork: (bytes) => hmacWork('sign', bytes, CALL),
  verifyWork: (bytes) => hmacWork('verify', bytes, { ...CALL, receipts: 1 }),
});

export const hmacGroup = defineScheme({
  id: 'hmac-group',
  name: 'Group HMAC',
  summary: 'One HMAC-SHA256 tag under a key that every receiver holds, so any of them can forge.',
  color: '#7b2811',
  capabilities: { proves: 'group', signature: false },
  params: z.strictObject({}),
  priced: { 'hmac.sign': [], 'hmac.verify': [] },
  detail: () => 'one key',
  traits: () => ({
    securityBits: 256,
    authenticatorBytes: 32,
    signerBytes: 32,
    verifierBytes: 32,
    qualities: PLAIN,
  }),
  anatomy: () => ({
    explanation:
      'The sender hashes the message with a key that the whole group holds, and each receiver does the same and compares. A tag shows only that some member of the group made it.',
    parts: [{ name: 'tag', bytes: 32, meaning: 'HMAC-SHA256 under the group’s key' }],
  }),
  open: (_, { keys, stream }) =>
    statelessProtocol(groupSigner(keys.core, keys.secret('group')), stream.maxPayloadBytes),
  transcript: defineTranscript({
    publicKey: z.strictObject({ sharedKey: hexOf(32) }),
    message: textMessage,
    write(_, keysOf, count) {
      const key = keysOf(0).secret('group');
      const signer = groupSigner(keysOf(0).core, key);
      const items = textItems(count, (message, serial) => signer.sign(message, serial));
      return { params: {}, publicKey: { sharedKey: bytesToHex(key) }, items };
    },
    verifier:
      (_, { sharedKey }, core) =>
      ({ text }, tag) =>
        groupSigner(core, sharedKey).verify(text, tag, 0),
  }),
});
