// What a plug-in's `open` is given: the stream, its keys, and the protocols that built-in schemes share.
import { z } from 'zod';
import { readUint, type Bytes } from '../../base/bytes.ts';
import { lasting } from '../announced/calendar.ts';
import { formsOf } from '../announced/forms.ts';
import { announced } from '../announced/index.ts';
import { announcingParams } from '../announced/params.ts';
import { examineAlone, limitAnnounced, OFFSET_BYTES, proofAt, type KeySeries } from '../announced/series.ts';
import { COVERAGES, coveringOf } from '../coverage/coverage.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Context } from '../protocol.ts';
import { signatureNamed } from '../schemes/common/named-signature.ts';
import type { Signer } from '../schemes/common/stateless.ts';
import { tokenProtocol } from '../schemes/common/token-pool.ts';
import { bySize, hashBlocks, operation, type Work } from '../work.ts';
import type { Caller } from './caller.ts';
import { code } from './definition.ts';
import { MOST_BYTES } from './given-costs.ts';
import { uncounted } from './toolkit.ts';
import type { AnnouncedDesign, PluginContext, PluginKeys, PluginParams } from './types.ts';

/** The core is left out, because what a plug-in computed with it would not be counted. */
export function keysFor(keys: Keyring, params: object): PluginKeys {
  const prefix = `own/${JSON.stringify(params)}/`;
  return {
    secret: (purpose, index) => keys.secret(`own/${purpose}`, index),
    remember: (name, bytes, make) => keys.remember(prefix + name, Math.ceil(bytes), () => uncounted(make)),
  };
}

/** Keys are announced as the built-in schemes announce theirs by default. */
const ANNOUNCING = z.object(announcingParams('', ''));

const size = z.int().min(1).max(MOST_BYTES);
const designSchema = z.strictObject({
  slots: z
    .int()
    .min(1)
    .max(2 ** 24),
  publicKeyBytes: size,
  proofBytes: size,
  reserve: z.int().min(1).max(1000).optional(),
  lifeS: z.number().min(1).max(86_400).optional(),
  publicKey: code,
  prove: code,
  verify: code,
  keyWork: z.unknown(),
  signWork: code,
  verifyWork: code,
});

/** Each message takes one slot. */
function seriesOf(
  design: AnnouncedDesign,
  caller: Caller,
  params: PluginParams,
  { stream }: Context,
): KeySeries {
  caller.members('open’s call of announced', designSchema, design);
  const { slots, publicKeyBytes, proofBytes, reserve = 2, lifeS = 60 } = design;
  const forms = formsOf(
    COVERAGES.find((coverage) => coverage === params.coverage),
    stream,
  );
  // A short form's template is hashed before the plug-in sees the code.
  const workOf = (key: 'signWork' | 'verifyWork') =>
    bySize((bits): Work => {
      const own = caller.work(key, design[key](bits));
      if (bits !== forms.shortBits) return own;
      return operation(`own.${key.slice(0, -4)}`, {}, [own, hashBlocks(forms.hashedBlocks(bits))]);
    });
  return {
    reserve,
    calendar: lasting(lifeS),
    validate: () => limitAnnounced('publicKeyBytes', publicKeyBytes),
    forms,
    slots,
    span: () => 1,
    shape: 0,
    publicKeyBytes,
    secretBytes: publicKeyBytes,
    publicKey: (_, key) => caller.bytes('publicKey', 'key', design.publicKey(key), publicKeyBytes),
    build: { unit: caller.work('keyWork', design.keyWork), count: 1 },
    proofBytes: () => OFFSET_BYTES + proofBytes,
    prove(_, key, slot, message): Bytes {
      const proof = proofAt(slot, OFFSET_BYTES + proofBytes);
      proof.set(caller.bytes('prove', 'proof', design.prove(key, slot, message), proofBytes), OFFSET_BYTES);
      return proof;
    },
    signWork: workOf('signWork'),
    verifyWork: workOf('verifyWork'),
    examine: examineAlone((_, publicKey, message, proof) => {
      const slot = readUint(proof, 0, OFFSET_BYTES);
      if (proof.length !== OFFSET_BYTES + proofBytes) return 'length';
      if (slot >= slots) return 'range';
      const holds = design.verify(publicKey.slice(), slot, message, proof.slice(OFFSET_BYTES));
      return caller.boolean('verify', holds) ? 'ok' : 'equation';
    }),
  };
}

export function contextFor(
  caller: Caller,
  params: PluginParams,
  context: Context,
  { signer, base }: { signer?: Signer; base: string },
): PluginContext {
  const { keys, stream } = context;
  return {
    ...context,
    keys: keysFor(keys, params),
    signer,
    get base() {
      return signatureNamed(base).signer(keys);
    },
    covering(coverage) {
      if (COVERAGES.includes(coverage)) return coveringOf(coverage, stream);
      throw new RangeError(`a coverage is one of ${COVERAGES.join(', ')}`);
    },
    pooled(online, { tokenWork, poolTokens }) {
      const pool = { poolTokens: caller.number('poolTokens', poolTokens, 1, 100_000), refillTokens: 1 };
      return tokenProtocol(
        { ...online, tokenWork, onlineWork: (bytes) => online.signWork(bytes) },
        pool,
        context,
      );
    },
    announced(design) {
      const series = seriesOf(design, caller, params, context);
      // Only `open` is used, so the strength is never read.
      return announced(
        () => series,
        () => ({ securityBits: 0 }),
      ).open(ANNOUNCING.parse({ base }), context);
    },
  };
}
