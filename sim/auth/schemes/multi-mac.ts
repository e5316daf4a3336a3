// The asymmetric MAC of Canetti et al., "Multicast security: a taxonomy and some efficient constructions",
// 1999, written without its paper at hand. The sender tags a message under many keys, and each receiver
// holds one in w + 1 of them, so that w receivers together are unlikely to hold all of another's.
// Departures: a receiver holds exactly one key from each group of w + 1, where the paper deals each key
// independently; and a last tag, under a key that all hold, stops an outsider from spoiling the tags of some
// receivers and not of others. The keys are in place before the run.
//     authenticator = per key, HMAC(key, H(m)) cut to size ‖ HMAC(common key, H(m) ‖ those) cut to 16 bytes
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import { KeyError } from '../../base/input-error.ts';
import { log2, power } from '../../base/math.ts';
import { choice, count } from '../../base/parameter.ts';
import { joined, type Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { VerifyStatus } from '../protocol.ts';
import { defineScheme } from '../scheme.ts';
import { statelessProtocol, type Signer } from './common/stateless.ts';
import { PLAIN } from '../traits.ts';
import { hexOf, textTranscript } from '../transcripts/transcript-format.ts';
import { bySize, hashing, hmacWork, operation, overhead, times } from '../work.ts';
import { DIGEST_BYTES, draw, sameAt } from './hashing/values.ts';

const KEY_BYTES = 32;
const COMMON_TAG_BYTES = 16;

const params = z.strictObject({
  coalition: count({
    title: 'Coalition',
    unit: 'receivers',
    min: 1,
    max: 20,
    default: 2,
    description: 'How many receivers may pool their keys. A larger coalition forges more easily.',
  }),
  forgeryBits: count({
    title: 'Forgery odds',
    unit: 'bits',
    min: 4,
    max: 128,
    default: 16,
    description: 'With n bits, a coalition fools a given other receiver with a chance of at most one in 2^n.',
  }),
  tagBits: choice([1, 2, 4, 8], {
    title: 'Tag size',
    unit: 'bits',
    default: 8,
    description: 'Shorter tags can be guessed, so they need more keys, but take fewer bytes in all.',
  }),
});
type Params = z.output<typeof params>;

/** In each group a coalition holds the victim's key with chance 1 − (w/(w + 1))^w, or else guesses its tag. */
function layoutOf({ coalition: w, forgeryBits, tagBits }: Params) {
  const bitsPerGroup = -log2(1 - power(w / (w + 1), w) * (1 - 2 ** -tagBits));
  const groups = Math.ceil(forgeryBits / bitsPerGroup);
  const keyCount = groups * (w + 1);
  const tagBytes = Math.ceil((keyCount * tagBits) / 8);
  return { groups, keyCount, tagBytes, size: tagBytes + COMMON_TAG_BYTES };
}

/** Returns all the keys. The last one is the common key. */
function keysOf(keys: Keyring, chosen: Params): Bytes[] {
  const length = layoutOf(chosen).keyCount + 1;
  return keys.remember(`keys/${length}`, KEY_BYTES * length, () =>
    Array.from({ length }, (_, i) => keys.secret('tag', i)),
  );
}

/** Which of the keys a receiver holds, besides the common one. */
function heldBy(keys: Keyring, chosen: Params, receiver: number): number[] {
  const { groups } = layoutOf(chosen);
  const width = chosen.coalition + 1;
  return keys.remember(`held/${groups}/${width}/${receiver}`, 8 * groups, () => {
    const random = draw(keys.core, keys.secret('deal', receiver), 2 * groups);
    return Array.from(
      { length: groups },
      (_, g) => g * width + ((random[2 * g]! * 256 + random[2 * g + 1]!) % width),
    );
  });
}

function tagging(core: Core, chosen: Params) {
  const { tagBits } = chosen;
  const { keyCount, tagBytes, size } = layoutOf(chosen);
  const byteOf = (key: number) => (key * tagBits) >> 3;
  const shiftOf = (key: number) => 8 - tagBits - ((key * tagBits) & 7);
  const tagIn = (bytes: Bytes, key: number) => (bytes[byteOf(key)]! >> shiftOf(key)) & (2 ** tagBits - 1);
  const commonTag = (all: Bytes[], digest: Bytes, bytes: Bytes) =>
    core.hash.hmac([{ key: all[keyCount]!, message: joined(digest, bytes.subarray(0, tagBytes)) }])[0]!;
  const shortTags = (all: Bytes[], held: number[], digest: Bytes) =>
    core.hash
      .hmac(held.map((key) => ({ key: all[key]!, message: digest })))
      .map((tag) => tag[0]! >> (8 - tagBits));

  return {
    every: [...Array(keyCount).keys()],
    /** Writes the tags of the `held` keys and the common tag over those in `seen`. */
    sign(all: Bytes[], held: number[], message: Bytes, seen: Bytes = new Uint8Array(size)): Bytes {
      const digest = core.hash.sha256(message);
      const bytes = seen.slice();
      shortTags(all, held, digest).forEach((tag, i) => {
        const key = held[i]!;
        bytes[byteOf(key)]! ^= (tagIn(bytes, key) ^ tag) << shiftOf(key);
      });
      bytes.set(commonTag(all, digest, bytes).subarray(0, COMMON_TAG_BYTES), tagBytes);
      return bytes;
    },
    verify(all: Bytes[], held: number[], message: Bytes, bytes: Bytes): VerifyStatus {
      if (bytes.length !== size) return 'length';
      const digest = core.hash.sha256(message);
      if (!sameAt(commonTag(all, digest, bytes), 0, bytes, tagBytes, COMMON_TAG_BYTES)) return 'mac';
      return shortTags(all, held, digest).every((tag, i) => tag === tagIn(bytes, held[i]!)) ? 'ok' : 'subset';
    },
  };
}

function signerOf(keys: Keyring, chosen: Params): Signer {
  const { groups, keyCount, tagBytes, size } = layoutOf(chosen);
  const tags = tagging(keys.core, chosen);
  const work = (side: 'sign' | 'verify', used: number) => (bytes: number) =>
    operation(`multi-mac.${side}`, { keys: used }, [
      hashing(bytes),
      times(used, hmacWork(side, DIGEST_BYTES, { records: 1 })),
      hmacWork(side, DIGEST_BYTES + tagBytes, { records: 1 }),
      ...overhead({ calls: 3, buffers: 1, receipts: Number(side === 'verify') }),
    ]);
  // The keys are looked up only once, because computing their cache name takes logarithms.
  let all: Bytes[] | undefined;
  const allKeys = () => (all ??= keysOf(keys, chosen));
  const heldAt = bySize((receiver) => heldBy(keys, chosen, receiver));
  return {
    size,
    sign: (message) => tags.sign(allKeys(), tags.every, message),
    impersonate: (receiver, message, seen) => tags.sign(allKeys(), heldAt(receiver), message, seen),
    verify: (message, bytes, receiver) => tags.verify(allKeys(), heldAt(receiver), message, bytes),
    signWork: work('sign', keyCount),
    verifyWork: work('verify', groups),
  };
}

export const multiMac = defineScheme({
  id: 'multi-mac',
  name: 'Multi-MAC',
  summary: 'Short tags under many keys, a few of them at each receiver. Enough receivers together can forge.',
  color: '#70641d',
  // A large enough coalition can forge, so this proves no more than a group key does. As with a group key, the sender
  // does not need to know which receivers hold keys.
  capabilities: { proves: 'group', signature: false },
  params,
  priced: { 'multi-mac.sign': ['keys'], 'multi-mac.verify': ['keys'] },
  detail: ({ coalition }) => `coalition of ${coalition}`,
  traits(chosen) {
    const { groups, keyCount, size } = layoutOf(chosen);
    return {
      securityBits: chosen.forgeryBits,
      authenticatorBytes: size,
      signerBytes: KEY_BYTES * (keyCount + 1),
      verifierBytes: KEY_BYTES * (groups + 1),
      qualities: PLAIN,
    };
  },
  anatomy(chosen) {
    const { groups, keyCount, tagBytes } = layoutOf(chosen);
    return {
      explanation: `The sender tags a message under ${keyCount} keys, and each receiver checks the ${groups} that it holds. A few receivers together are unlikely to hold all of another’s keys, but enough of them do.`,
      parts: [
        { name: 'tags', bytes: tagBytes, meaning: `One ${chosen.tagBits}-bit tag for each key.` },
        {
          name: 'common tag',
          bytes: COMMON_TAG_BYTES,
          meaning: 'Under a key that all hold, against outsiders.',
        },
      ],
    };
  },
  open: (chosen, { keys, stream }) => statelessProtocol(signerOf(keys, chosen), stream.maxPayloadBytes),
  // Whoever reads a transcript holds every key, and so checks every tag.
  transcript: textTranscript({
    publicKey: z.strictObject({ sharedKeys: z.array(hexOf(KEY_BYTES)).max(20_000) }),
    prepare: (chosen: Params, keys) => ({
      params: chosen,
      publicKey: { sharedKeys: keysOf(keys, chosen).map((key) => bytesToHex(key)) },
      sign: signerOf(keys, chosen).sign,
    }),
    verifier(chosen, { sharedKeys }, core) {
      const { keyCount } = layoutOf(chosen);
      if (sharedKeys.length !== keyCount + 1)
        throw new KeyError(['publicKey', 'sharedKeys'], `these parameters take ${keyCount + 1} keys`);
      const tags = tagging(core, chosen);
      return (text, bytes) => tags.verify(sharedKeys, tags.every, text, bytes);
    },
  }),
});
