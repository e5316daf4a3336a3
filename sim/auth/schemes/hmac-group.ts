// HMAC-SHA256 (RFC 2104) under one key that the sender and all its receivers share, as in IEC 62351-6.
// Any receiver could have made the tag. Departures: the tag is not truncated, and the key is in place
// before the run.
import type { Core } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { defineScheme } from '../scheme.ts';
import type { Signer } from './common/stateless.ts';
import { CALL, hmacWork } from '../work.ts';
import { groupKeyScheme } from './common/group-key.ts';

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
  priced: { 'hmac.sign': [], 'hmac.verify': [] },
  anatomy: () => ({
    explanation:
      'The sender hashes the message with a key that the whole group holds, and each receiver does the same and compares. A tag shows only that some member of the group made it.',
    parts: [{ name: 'tag', bytes: 32, meaning: 'HMAC-SHA256 under the group’s key' }],
  }),
  ...groupKeyScheme({ keyBytes: 32, authenticatorBytes: 32 }, groupSigner),
});
