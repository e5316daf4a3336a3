// HORS (Reyzin and Reyzin, 2002), written without its paper at hand. A key is t secrets and their truncated
// digests, and a message's digest picks the u secrets that sign it. Departures: the digest also covers the
// offset, and public keys are signed and announced in batches.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { KeyError } from '../../base/input-error.ts';
import { lasting } from '../announced/calendar.ts';
import { formsOf } from '../announced/forms.ts';
import { announced, HEADER_BYTES, headerParts } from '../announced/index.ts';
import {
  limitAnnounced,
  examineAlone,
  EXAMINING,
  provingOverhead,
  OFFSET_BYTES,
  proofAt,
  type KeySeries,
} from '../announced/series.ts';
import type { Stream, VerifyStatus } from '../protocol.ts';
import { defineScheme } from '../scheme.ts';
import { PLAIN } from '../traits.ts';
import { hex, textTranscript } from '../transcripts/transcript-format.ts';
import { batchHashing, bySize, copying, hashBlocks, operation, overhead, picking } from '../work.ts';
import { subsetBlocks, subsetOverhead, subsetSecurity, subsetOf } from './hashing/subset.ts';
import { DIGEST_BYTES, copy, draw, sameAt, valueBitsParam } from './hashing/values.ts';
import type { Core } from '../../../wasm/index.ts';
import { readUint, type Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import { choice, count } from '../../base/parameter.ts';
import { announcingParams, lifeParam, reserveParam } from '../announced/params.ts';

const params = z.strictObject({
  secrets: choice([64, 128, 256, 512, 1024], {
    title: 'Secrets per key',
    default: 256,
    description: 'The paper’s t. The public key holds a digest of each.',
  }),
  revealed: count({
    title: 'Secrets per message',
    min: 8,
    max: 25,
    default: 20,
    description: 'How many secrets a signature shows.',
  }),
  valueBits: valueBitsParam(80, 'The size of each secret and of its digest.'),
  uses: count({
    title: 'Uses per key',
    min: 1,
    max: 64,
    default: 1,
    description: 'Messages signed with one key. Each use shows more secrets, and makes forging easier.',
  }),
  batchKeys: count({
    title: 'Keys per batch',
    min: 1,
    max: 64,
    default: 4,
    description: 'Public keys that are signed and announced together.',
  }),
  batches: reserveParam('Batches', 8, 256),
  ...announcingParams('Batch signature', 'batch'),
  batchLifeS: lifeParam('Batch'),
});
type HorsParams = z.output<typeof params>;

/** A proof is u32 offset ‖ the u secrets. The offset counts uses, so the key is number ⌊offset / uses⌋ of its batch. */
function batchesOf({ secrets, revealed, valueBits, uses, batchKeys }: HorsParams) {
  const valueBytes = valueBits / 8;
  const keyBytes = secrets * valueBytes;
  const proofBytes = OFFSET_BYTES + revealed * valueBytes;
  const keyAt = (offset: number) => Math.floor(offset / uses) * keyBytes;
  const name = `batch-${secrets}-${valueBits}-${batchKeys}`;

  const batchOf = (keys: Keyring, counter: number) =>
    keys.ahead('hors.key', batchKeys, `${name}/${counter}`, 2 * batchKeys * keyBytes, () => {
      const values = draw(keys.core, keys.secret(name, counter), batchKeys * keyBytes);
      const oneStep = new Array<number>(batchKeys * secrets).fill(1);
      return { values, publicKeys: keys.core.hash.walk(values, oneStep) };
    });

  return {
    keyBytes,
    proofBytes,
    publicKeys: (keys: Keyring, counter: number): Bytes => batchOf(keys, counter).publicKeys,

    prove: (keys: Keyring, counter: number, offset: number, message: Bytes): Bytes => {
      const { values } = batchOf(keys, counter);
      const start = keyAt(offset);
      const proof = proofAt(offset, proofBytes);
      subsetOf(keys.core, offset, message, secrets, revealed).forEach((index, i) => {
        copy(proof, OFFSET_BYTES + i * valueBytes, values, start + index * valueBytes, valueBytes);
      });
      return proof;
    },

    verify: (core: Core, publicKeys: Bytes, message: Bytes, proof: Bytes): VerifyStatus => {
      if (proof.length !== proofBytes) return 'length';
      const offset = readUint(proof, 0, OFFSET_BYTES);
      const start = keyAt(offset);
      if (start >= publicKeys.length) return 'range';
      const digests = core.hash.sha256Batch(proof.subarray(OFFSET_BYTES), valueBytes);
      const holds = subsetOf(core, offset, message, secrets, revealed).every((index, i) =>
        sameAt(digests, i * DIGEST_BYTES, publicKeys, start + index * valueBytes, valueBytes),
      );
      return holds ? 'ok' : 'subset';
    },
  };
}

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
  transcript: textTranscript({
    publicKey: z.strictObject({ keys: hex }),
    prepare(chosen: HorsParams, keys, messages) {
      const { secrets, revealed, valueBits, uses } = chosen;
      const enough = batchesOf({ ...chosen, batchKeys: Math.ceil(messages / uses) });
      return {
        params: { secrets, revealed, valueBits, uses },
        publicKey: { keys: bytesToHex(enough.publicKeys(keys, 0)) },
        sign: (text, i) => enough.prove(keys, 0, i, text),
      };
    },
    verifier(chosen, { keys }, core) {
      const { keyBytes, verify } = batchesOf(chosen);
      if (keys.length === 0 || keys.length % keyBytes !== 0)
        throw new KeyError(['publicKey', 'keys'], `must hold whole keys of ${keyBytes} bytes`);
      return (text, proof) => verify(core, keys, text, proof);
    },
  }),
});
