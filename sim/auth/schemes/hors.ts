// HORS (Reyzin and Reyzin, 2002), written without its paper at hand. A key is t secrets and their truncated
// digests, and a message's digest picks the u secrets that sign it. Departures: the digest also covers the
// offset, and public keys are signed and announced in batches.
//     proof = u32 offset ‖ the u secrets;  the offset counts uses, so the key is ⌊offset / uses⌋ of its batch
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import { KeyError } from '../../engine/input-error.ts';
import { choice, count } from '../../engine/parameter.ts';
import { lasting } from '../announced/calendar.ts';
import { announced, HEADER_BYTES, headerParts } from '../announced/index.ts';
import { limitAnnounced } from '../announced/limits.ts';
import { announcingParams, lifeParam, reserveParam } from '../announced/params.ts';
import {
  examineAlone,
  EXAMINING,
  OFFSET_BYTES,
  proofAt,
  provingOverhead,
  type Series,
} from '../announced/series.ts';
import { readUint, type Bytes } from '../bytes.ts';
import type { Keyring } from '../keyring.ts';
import type { Verdict } from '../protocol.ts';
import { defineScheme } from '../scheme.ts';
import { PLAIN } from '../traits.ts';
import { defineTranscript, hex, textItems, textMessage } from '../transcript-format.ts';
import { bySize, copying, hashBlocks, batchHashing, operation, overhead, picking } from '../work.ts';
import { subsetBlocks, subsetOf, subsetOverhead, subsetSecurity } from './hashing/subset.ts';
import { copy, DIGEST_BYTES, draw, sameAt, valueBitsParam } from './hashing/values.ts';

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
type Params = z.output<typeof params>;

const keyBytesOf = ({ secrets, valueBits }: Params) => (secrets * valueBits) / 8;
const proofBytesOf = ({ revealed, valueBits }: Params) => OFFSET_BYTES + (revealed * valueBits) / 8;

function batchOf(keys: Keyring, chosen: Params, counter: number) {
  const name = `batch-${chosen.secrets}-${chosen.valueBits}-${chosen.batchKeys}`;
  const bytes = chosen.batchKeys * keyBytesOf(chosen);
  return keys.ahead('hors.key', chosen.batchKeys, `${name}/${counter}`, 2 * bytes, () => {
    const values = draw(keys.core, keys.secret(name, counter), bytes);
    const oneStep = new Array<number>(chosen.batchKeys * chosen.secrets).fill(1);
    return { values, publicKeys: keys.core.hash.walk(values, oneStep) };
  });
}

function sign(keys: Keyring, chosen: Params, counter: number, offset: number, message: Bytes): Bytes {
  const { values } = batchOf(keys, chosen, counter);
  const valueBytes = chosen.valueBits / 8;
  const keyAt = Math.floor(offset / chosen.uses) * keyBytesOf(chosen);
  const proof = proofAt(offset, proofBytesOf(chosen));
  subsetOf(keys.core, offset, message, chosen.secrets, chosen.revealed).forEach((index, i) => {
    copy(proof, OFFSET_BYTES + i * valueBytes, values, keyAt + index * valueBytes, valueBytes);
  });
  return proof;
}

function verify(core: Core, chosen: Params, publicKeys: Bytes, message: Bytes, proof: Bytes): Verdict {
  if (proof.length !== proofBytesOf(chosen)) return 'length';
  const offset = readUint(proof, 0, OFFSET_BYTES);
  const keyAt = Math.floor(offset / chosen.uses) * keyBytesOf(chosen);
  if (keyAt >= publicKeys.length) return 'range';
  const valueBytes = chosen.valueBits / 8;
  const digests = core.hash.sha256Batch(proof.subarray(OFFSET_BYTES), valueBytes);
  const holds = subsetOf(core, offset, message, chosen.secrets, chosen.revealed).every((index, i) =>
    sameAt(digests, i * DIGEST_BYTES, publicKeys, keyAt + index * valueBytes, valueBytes),
  );
  return holds ? 'ok' : 'subset';
}

function seriesOf(chosen: Params): Series {
  const { secrets, revealed, valueBits, batchKeys } = chosen;
  const reported = { secrets, revealed, valueBits };
  const keyBytes = keyBytesOf(chosen);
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
    coveredBits: 'all',
    shape: batchKeys,
    publicKeyBytes: batchKeys * keyBytes,
    secretBytes: batchKeys * keyBytes,
    publicKey: (keys, counter) => batchOf(keys, chosen, counter).publicKeys,
    build: {
      unit: operation('hors.key', { secrets, valueBits }, [hashBlocks(keyBytes / DIGEST_BYTES + secrets)]),
      count: batchKeys,
    },
    proofBytes: () => proofBytesOf(chosen),
    prove: (keys, counter, offset, payload) => sign(keys, chosen, counter, offset, payload),
    signWork: bySize((bytes) =>
      operation('hors.sign', reported, [
        hashBlocks(subsetBlocks(bytes)),
        copying(revealed),
        ...provingOverhead(shownBytes),
        ...around,
      ]),
    ),
    verifyWork: bySize((bytes) =>
      operation('hors.verify', reported, [
        hashBlocks(subsetBlocks(bytes)),
        ...batchHashing(revealed, valueBits / 8),
        ...EXAMINING,
        ...around,
        ...overhead({ calls: 1, buffers: 1 }),
      ]),
    ),
    examine: examineAlone((core, publicKeys, payload, proof) =>
      verify(core, chosen, publicKeys, payload, proof),
    ),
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
    write(chosen: Params, keysOf, messages) {
      const { secrets, revealed, valueBits, uses } = chosen;
      const enough = { ...chosen, batchKeys: Math.ceil(messages / uses) };
      return {
        params: { secrets, revealed, valueBits, uses },
        publicKey: { keys: bytesToHex(batchOf(keysOf(0), enough, 0).publicKeys) },
        items: textItems(messages, (text, i) => sign(keysOf(0), enough, 0, i, text)),
      };
    },
    verifier(chosen, { keys }, core) {
      if (keys.length === 0 || keys.length % keyBytesOf(chosen) !== 0)
        throw new KeyError(['publicKey', 'keys'], `must hold whole keys of ${keyBytesOf(chosen)} bytes`);
      return ({ text }, proof) => verify(core, chosen, keys, text, proof);
    },
  }),
});
