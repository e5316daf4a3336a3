// HORS (Reyzin and Reyzin, 2002), written without its paper at hand. A key is t secrets and their truncated
// digests, and a message's digest picks the u secrets that sign it. Departures: the digest also covers the
// offset, and public keys are signed and announced in batches.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { KeyError } from '../../../base/input-error.ts';
import { lasting } from '../../announced/calendar.ts';
import { formsOf } from '../../announced/forms.ts';
import { announced, HEADER_BYTES, headerParts } from '../../announced/index.ts';
import { limitAnnounced } from '../../announced/limits.ts';
import { examineAlone, EXAMINING, provingOverhead, type KeySeries } from '../../announced/series.ts';
import type { Stream } from '../../protocol.ts';
import { defineScheme } from '../../scheme.ts';
import { PLAIN } from '../../traits.ts';
import { defineTranscript, hex, textItems, textMessage } from '../../transcripts/transcript-format.ts';
import { batchHashing, bySize, copying, hashBlocks, operation, overhead, picking } from '../../work.ts';
import { subsetBlocks, subsetOverhead, subsetSecurity } from '../hashing/subset.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { batchesOf } from './batches.ts';
import { params, type HorsParams } from './params.ts';

function seriesOf(chosen: HorsParams, stream: Stream): KeySeries {
  const { secrets, revealed, valueBits, batchKeys } = chosen;
  const reported = { secrets, revealed, valueBits };
  const { keyBytes, proofBytes, publicKeys, prove, verify } = batchesOf(chosen);
  const shownBytes = (revealed * valueBits) / 8;
  const around = [...subsetOverhead(revealed), picking(revealed, valueBits / 8)];
  return {
    reserve: chosen.batches,
    calendar: lasting(chosen.batchLifeS),
    validate() {
      limitAnnounced('batchKeys', batchKeys * keyBytes);
    },
    slots: batchKeys * chosen.uses,
    span: () => 1,
    forms: formsOf(undefined, stream),
    shape: batchKeys,
    publicKeyBytes: batchKeys * keyBytes,
    secretBytes: batchKeys * keyBytes,
    publicKey: publicKeys,
    build: {
      unit: operation('hors.key', { secrets, valueBits }, [hashBlocks(keyBytes / DIGEST_BYTES + secrets)]),
      count: batchKeys,
    },
    proofBytes: () => proofBytes,
    prove: (keys, counter, offset, { bytes }) => prove(keys, counter, offset, bytes),
    signWork: bySize((bits) =>
      operation('hors.sign', reported, [
        hashBlocks(subsetBlocks(bits / 8)),
        copying(revealed),
        ...provingOverhead(shownBytes),
        ...around,
      ]),
    ),
    verifyWork: bySize((bits) =>
      operation('hors.verify', reported, [
        hashBlocks(subsetBlocks(bits / 8)),
        ...batchHashing(revealed, valueBits / 8),
        ...EXAMINING,
        ...around,
        ...overhead({ calls: 1, buffers: 1 }),
      ]),
    ),
    examine: examineAlone((core, publicKey, { bytes }, proof) => verify(core, publicKey, bytes, proof)),
  };
}

export const hors = defineScheme({
  id: 'hors',
  name: 'HORS',
  summary: 'Shows a few secrets of a one-time key: very quick, but every message needs a new, large key.',
  color: '#975645',
  capabilities: { proves: 'sender', signature: true, reserve: 'keys' },
  params,
  priced: {
    'hors.key': ['secrets', 'valueBits'],
    'hors.sign': ['secrets', 'revealed', 'valueBits'],
    'hors.verify': ['secrets', 'revealed', 'valueBits'],
  },
  detail: ({ revealed, secrets }) => `${revealed} of ${secrets}`,
  ...announced(seriesOf, ({ secrets, revealed, uses, valueBits }) => ({
    securityBits: subsetSecurity(secrets, revealed, uses, valueBits),
    qualities: { ...PLAIN, scalable: 'no', lastingKey: 'no' },
  })),
  anatomy: ({ revealed, secrets }, size) => ({
    explanation: `A key is ${secrets} secrets, and receivers hold a digest of each. The message’s hash picks ${revealed} of them to show. Every use gives more away, so new public keys must be sent all the time.`,
    parts: [
      ...headerParts('batch', 'Which key of the batch, and which use of it.'),
      {
        name: 'secrets',
        bytes: size - HEADER_BYTES,
        meaning: `The ${revealed} that the message’s hash picks.`,
      },
    ],
  }),
  transcript: defineTranscript({
    publicKey: z.strictObject({ keys: hex }),
    message: textMessage,
    write(chosen: HorsParams, keysOf, messages) {
      const { secrets, revealed, valueBits, uses } = chosen;
      const enough = batchesOf({ ...chosen, batchKeys: Math.ceil(messages / uses) });
      return {
        params: { secrets, revealed, valueBits, uses },
        publicKey: { keys: bytesToHex(enough.publicKeys(keysOf(0), 0)) },
        items: textItems(messages, (text, i) => enough.prove(keysOf(0), 0, i, text)),
      };
    },
    verifier(chosen, { keys }, core) {
      const { keyBytes, verify } = batchesOf(chosen);
      if (keys.length === 0 || keys.length % keyBytes !== 0)
        throw new KeyError(['publicKey', 'keys'], `must hold whole keys of ${keyBytes} bytes`);
      return ({ text }, proof) => verify(core, keys, text, proof);
    },
  }),
});
