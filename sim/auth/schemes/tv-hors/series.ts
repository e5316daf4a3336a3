// TV-HORS over time: key k serves epochs k × P to (k + 1) × P − 1 of the run, with v slots in each.
import { KeyError } from '../../../base/input-error.ts';
import { power } from '../../../base/math.ts';
import { fromMs, type Ns } from '../../../engine/time.ts';
import type { Calendar } from '../../announced/calendar.ts';
import { formsOf } from '../../announced/forms.ts';
import {
  limitAnnounced,
  limitKey,
  ADDRESS_BYTES,
  provingOverhead,
  type ProofPosition,
  type KeySeries,
} from '../../announced/series.ts';
import type { Stream, VerifyStatus } from '../../protocol.ts';
import {
  bySize,
  CALL,
  copying,
  hashBlocks,
  operation,
  overhead,
  picking,
  walking,
  type Work,
} from '../../work.ts';
import { subsetBlocks, subsetOverhead } from '../hashing/subset.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { chainsOf, SALT_BYTES, type Anchors, type TvHorsParams } from './chains.ts';

interface Progress {
  /** The layer of the last accepted message. */
  layer: number;
  /** The layer of a chain's anchor, on average over all the messages that might have been sent. */
  meanLayer: number;
  /** Absent until a message with real bytes arrives. */
  anchors?: Anchors;
}

const NO_HASHING = hashBlocks(0);

export function seriesOf(chosen: TvHorsParams, stream: Stream): KeySeries<Progress> {
  const { chains, revealed, valueBits, perEpoch, epochs, graceMs, clockBoundMs } = chosen;
  const construction = chainsOf(chosen);
  const { layerOf, secretBytes, publicKeyBytes } = construction;
  const epochNs = fromMs(chosen.epochMs);
  const lifeNs = epochs * epochNs;
  const opensAt = (tree: number, offset: number) => tree * lifeNs + (layerOf(offset) - 1) * epochNs;

  const calendar: Calendar = {
    lifeMs: lifeNs / 1e6,
    expiry: (tree) => Math.ceil(((tree + 1) * lifeNs) / 1e6 + graceMs),
    retiresAt: (tree) => (tree + 1) * lifeNs,
    timetable: { firstSlot: (tree, now) => perEpoch * Math.floor((now - tree * lifeNs) / epochNs), opensAt },
  };

  /** Checks a message's timing against the latest time that the sender's clock can show when it arrives. */
  function untimely({ tree, offset }: ProofPosition, arrivedAt: Ns): VerifyStatus | undefined {
    if (layerOf(offset) > epochs) return 'range';
    const age = arrivedAt + fromMs(clockBoundMs) - opensAt(tree, offset);
    if (age < 0) return 'future';
    return age >= epochNs + fromMs(graceMs) ? 'unsafe' : undefined;
  }

  const reported = { revealed, perEpoch, valueBits };
  /** The message and each new salt are hashed one at a time, and the chains are hashed in parallel. */
  const verifying = (blocks: number, salts: number, steps: number, besides: Work[] = []) =>
    operation('tv-hors.verify', reported, [
      hashBlocks(blocks + salts),
      walking(steps, valueBits / 8, SALT_BYTES),
      ...subsetOverhead(revealed),
      ...overhead({ ...CALL, receipts: 1, arrays: 5, buffers: 1 }),
      ...overhead({ calls: salts, arrays: 2 * salts + Math.min(1, salts) }),
      picking(2 * revealed + 2, valueBits / 8),
      ...besides,
    ]);
  const verifyingAgain = bySize((blocks) =>
    bySize((salts) => bySize((steps) => verifying(blocks, salts, steps))),
  );
  /** For a key's first message, the receiver looks up the public key and copies it into new anchors. */
  const anchoring = overhead({ lookups: 1, arrays: 2, buffers: 3, moves: publicKeyBytes / 32 });

  /** The chance that one message picks a given chain. */
  const picks = 1 - power(1 - 1 / chains, revealed);
  // With every slot used, an anchor is about (1 − (1 − picks)^n) / (v × picks) layers behind at slot n. This
  // is the mean of that over a key.
  const slots = epochs * perEpoch;
  const typicalLag = (1 - (1 - power(1 - picks, slots)) / (slots * picks)) / (perEpoch * picks);

  return {
    reserve: chosen.keys,
    calendar,
    validate() {
      limitAnnounced('chains', publicKeyBytes);
      limitKey('epochs', secretBytes);
      if (clockBoundMs >= chosen.epochMs + graceMs)
        throw new KeyError(
          ['clockBoundMs'],
          'every message would be too late: it must be below epochMs + graceMs',
        );
    },
    slots,
    span: () => 1,
    forms: formsOf(undefined, stream),
    shape: perEpoch,
    publicKeyBytes,
    secretBytes,
    publicKey: (keys, counter) => construction.publicKey(keys, counter),
    // Each layer is also charged its share of generating the top layer.
    build: {
      unit: operation('tv-hors.layer', { chains }, [
        hashBlocks(1 + chains + Math.round(publicKeyBytes / DIGEST_BYTES / epochs)),
      ]),
      count: epochs,
    },
    proofBytes: () => construction.proofBytes,
    prove: (keys, counter, offset, { bytes }) => construction.prove(keys, counter, offset, bytes),
    signWork: bySize((bits) =>
      operation('tv-hors.sign', reported, [
        hashBlocks(subsetBlocks(bits / 8)),
        copying(revealed + 1),
        ...provingOverhead(construction.proofBytes),
        ...subsetOverhead(revealed),
        picking(revealed + 1, valueBits / 8),
      ]),
    ),
    verifyWork: (bits) => verifyingAgain(subsetBlocks(bits / 8))(0)(Math.round(revealed * typicalLag)),
    examine({ core, arrival, key, publicKey, refusal }) {
      const { header, bytes } = arrival.authenticator;
      const { payload } = arrival.message;
      const refused = untimely(header, arrival.arrivedAt);
      if (refused) return { verdict: refused, work: NO_HASHING };

      // A replay may be older than the anchors, so it is checked against the public key and does not move them.
      const fresh: Progress = { layer: 0, meanLayer: 0 };
      const progress = refusal ? fresh : (key.progress ??= fresh);
      const layer = layerOf(header.offset);
      const lag = layer - progress.meanLayer;
      const [blocks, steps] = [subsetBlocks(payload.length), Math.round(revealed * lag)];
      const work =
        progress.layer === 0
          ? verifying(blocks, layer, steps, anchoring)
          : verifyingAgain(blocks)(layer - progress.layer)(steps);
      let verdict: VerifyStatus = 'ok';
      if (bytes) {
        progress.anchors ??= construction.anchorsOf(publicKey());
        verdict = construction.verify(core, progress.anchors, payload, bytes.subarray(ADDRESS_BYTES));
      }
      if (verdict !== 'ok') return { verdict, work };
      progress.layer = layer;
      progress.meanLayer += picks * lag;
      return { verdict: refusal ?? 'ok', work };
    },
  };
}
