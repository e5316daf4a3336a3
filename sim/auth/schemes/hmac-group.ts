// HMAC-SHA256 (RFC 2104) under one key that the sender and all its receivers share, as in IEC 62351-6.
// Any receiver could have made the tag. Departure: the first key is in place before the run.
import { defineScheme } from '../scheme.ts';
import { CALL, hmacWork } from '../work.ts';
import { groupKeyScheme } from './common/group-key.ts';

export const hmacGroup = defineScheme({
  id: 'hmac-group',
  name: 'Group HMAC',
  summary: 'One HMAC-SHA256 tag under a key that every receiver holds, so any of them can forge.',
  color: '#7b2811',
  priced: { 'hmac.sign': [], 'hmac.verify': [] },
  ...groupKeyScheme({
    keyBytes: 32,
    nonceBytes: 0,
    tagBits: [80, 128, 256],
    explanation:
      'The sender hashes the message with a key that the whole group holds, and each receiver does the same and compares. A tag shows only that some member of the group made it.',
    tagMeaning: 'HMAC-SHA256 under the group’s key',
    tag: (core, key, message) => core.hash.hmac([{ key, message }])[0]!,
    work: (step, bytes) => hmacWork(step, bytes, step === 'sign' ? CALL : { ...CALL, receipts: 1 }),
  }),
});
