// What both ends of a LoMoS stream agree on: its trees, the bytes on the wire, and what each step costs.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Bits, LomosTree } from '../../../../wasm/index.ts';
import { KeyError } from '../../../engine/input-error.ts';
import { choice, count, quantity } from '../../../engine/parameter.ts';
import { readUint, uintBytes, type Bytes } from '../../bytes.ts';
import { coverageParam } from '../../coverage.ts';
import type { Keyring } from '../../keyring.ts';
import type { Context, Format, Verdict } from '../../protocol.ts';
import { rsaPublicBytes } from '../../rsa-key.ts';
import { bySize, copying, hashBlocks, operation, sha256Blocks, times, type Work } from '../../work.ts';
import { COMPRESSED_POINT_BYTES, ecdsaSigner } from '../ecdsa.ts';
import { rsaSigner } from '../rsa.ts';

export const MAX_HEIGHT = 16;
const DIGEST_SYMBOLS = 256;
const VALUE_BYTES = 32;
/** The stream's number and the tree's counter, which open both proofs and announcements. */
const ADDRESS_BYTES = 2 + 4;
const OFFSET_BYTES = 4;
/** The address, then height, expiry and root. */
const STATEMENT_BYTES = ADDRESS_BYTES + 1 + 6 + VALUE_BYTES;

const BASE_RSA = { modulusBits: 2048, exponent: 65537 };
export const BASES = {
  ecdsa: { signer: ecdsaSigner, publicKeyBytes: COMPRESSED_POINT_BYTES },
  rsa: { signer: (keys: Keyring) => rsaSigner(keys, BASE_RSA), publicKeyBytes: rsaPublicBytes(BASE_RSA) },
};

export const params = z.strictObject({
  coverage: coverageParam,
  height: count({
    title: 'Tree height',
    min: 2,
    max: MAX_HEIGHT,
    default: 10,
    description: 'A tree has 2^height leaves, and a message uses one more leaf than it has bits.',
  }),
  trees: count({
    title: 'Trees in reserve',
    min: 1,
    max: 16,
    default: 2,
    description: 'Trees kept ready, counting the one in use.',
  }),
  base: choice(Object.keys(BASES) as (keyof typeof BASES)[], {
    title: 'Root signature',
    default: 'ecdsa',
    description: 'The scheme that signs each root: ECDSA on P-256, or RSA-2048.',
  }),
  announcements: count({
    title: 'Announcements',
    min: 1,
    max: 10,
    default: 3,
    description: 'How many times each signed root is sent.',
  }),
  announceGapMs: quantity({
    title: 'Announcement gap',
    unit: 'ms',
    min: 0.1,
    max: 10_000,
    default: 10,
    description: 'The time between repeats of a root.',
  }),
  treeLifeS: quantity({
    title: 'Tree life',
    unit: 's',
    min: 1,
    max: 86_400,
    default: 60,
    description: 'How long a tree may stay in use before it expires.',
  }),
});
export type Params = z.output<typeof params>;

/** Where a proof lies. `symbols` is known to the sender only; a receiver takes it from the message. */
export interface Place {
  streamId: number;
  tree: number;
  offset: number;
  symbols?: number;
}

export interface Announcement {
  streamId: number;
  tree: number;
  /** Milliseconds since 1970. */
  expiresMs: number;
}

/** Per leaf the core keeps three nonces, three digests and two nodes. */
export const treeOf = (keys: Keyring, height: number, counter: number): LomosTree =>
  keys.remember(`tree/${height}/${counter}`, (8 * VALUE_BYTES) << height, () =>
    keys.core.lomos.tree(keys.secret(`tree-${height}`, counter), height),
  );

/** The siblings that a proof carries: one for each end of its range that splits a pair, level by level. */
function siblingsOf(height: number, offset: number, symbols: number): number {
  let siblings = 0;
  for (let level = 0; level < height; level++) {
    siblings += ((offset >> level) & 1) + 1 - (((offset + symbols + 1) >> level) & 1);
  }
  return siblings;
}

export type Forest = ReturnType<typeof forestOf>;

export function forestOf(chosen: Params, { keys, stream, streamId, startMs }: Context) {
  const { height } = chosen;
  const leaves = 1 << height;
  const whole = chosen.coverage === 'whole';
  const base = BASES[chosen.base].signer(keys);

  const bitsIn = (payloadBytes: number) => (whole ? 8 * payloadBytes : stream.essential.bits);
  const symbolsIn = (payloadBytes: number) => Math.min(DIGEST_SYMBOLS, bitsIn(payloadBytes));
  const wordOf = (payload: Bytes): Bits => ({
    bytes: whole ? payload : stream.essential.of(payload),
    length: bitsIn(payload.length),
  });
  const mostSymbols = symbolsIn(stream.maxPayloadBytes);
  if (mostSymbols + 2 > leaves) {
    const fault = `a tree of ${leaves} leaves cannot hold one message of ${stream.name}, which takes ${mostSymbols + 2}`;
    throw new KeyError(['height'], fault);
  }

  const rootOf = (tree: number): Bytes =>
    keys.remember(`root/${height}/${tree}`, VALUE_BYTES, () => treeOf(keys, height, tree).root);
  const address = (tree: number) => concatBytes(uintBytes(streamId, 2), uintBytes(tree, 4));
  const readAddress = (bytes: Bytes) => ({ streamId: readUint(bytes, 0, 2), tree: readUint(bytes, 2, 4) });
  // The stream's name stands for its static fields. Both ends know it, so it is signed but not sent.
  const staticFields = utf8ToBytes(stream.name);

  const authenticator: Format<Place> = {
    size: ({ offset, symbols = mostSymbols }) =>
      ADDRESS_BYTES + OFFSET_BYTES + VALUE_BYTES * (3 * (symbols + 2) + siblingsOf(height, offset, symbols)),
    seal: ({ tree, offset }, payload) =>
      concatBytes(
        address(tree),
        treeOf(keys, height, tree).prove([{ offset, message: wordOf(payload) }])[0]!,
      ),
    parse: (bytes) =>
      bytes.length < ADDRESS_BYTES + OFFSET_BYTES
        ? undefined
        : { ...readAddress(bytes), offset: readUint(bytes, ADDRESS_BYTES, OFFSET_BYTES) },
  };

  const control: Format<Announcement> = {
    size: () => STATEMENT_BYTES + base.size,
    seal({ tree, expiresMs }) {
      const statement = concatBytes(
        address(tree),
        uintBytes(height, 1),
        uintBytes(expiresMs, 6),
        rootOf(tree),
      );
      return concatBytes(statement, base.sign(concatBytes(statement, staticFields), tree));
    },
    parse: (bytes) =>
      bytes.length === STATEMENT_BYTES + base.size
        ? { ...readAddress(bytes), expiresMs: readUint(bytes, ADDRESS_BYTES + 1, 6) }
        : undefined,
  };

  const digestBlocks = (bytes: number) =>
    bitsIn(bytes) < DIGEST_SYMBOLS ? 0 : sha256Blocks(4 + bitsIn(bytes) / 8);
  const signWork = bySize((bytes) => {
    const bits = symbolsIn(bytes);
    // Siblings are charged at their mean, one per level.
    return operation('lomos.sign', { bits }, [
      hashBlocks(digestBlocks(bytes)),
      copying(3 * (bits + 2) + height),
    ]);
  });
  const verifyWork = bySize((bytes) => {
    const bits = symbolsIn(bytes);
    // Per leaf one block for the nonce and two for the three digests; then two blocks per node. On
    // average n leaves have 1 + (n − 1)/2^i nodes above them at level i.
    const nodes = Math.round(height + ((bits + 1) * (leaves - 1)) / leaves);
    return operation('lomos.verify', { bits }, [
      hashBlocks(digestBlocks(bytes) + 3 * (bits + 2) + 2 * nodes),
    ]);
  });
  // Per leaf: three nonces, the leaf's two blocks, and one node's two.
  const leafWork = operation('lomos.leaf', {}, [hashBlocks(7)]);
  const rootSignWork = base.signWork(STATEMENT_BYTES + staticFields.length);
  const rootCheckWork = base.verifyWork(STATEMENT_BYTES + staticFields.length);
  const lifeMs = Math.round(1000 * chosen.treeLifeS);

  return {
    leaves,
    mostSymbols,
    symbolsIn,
    authenticator,
    control,
    signWork,
    verifyWork,
    rootCheckWork,
    lifeMs,
    setupWork: operation('lomos.setup', {}, [times(leaves, leafWork), rootSignWork]),
    coveredBits: whole ? ('all' as const) : stream.essential.bits,
    operations: {
      sender: [signWork(stream.maxPayloadBytes), leafWork, rootSignWork],
      receiver: [verifyWork(stream.maxPayloadBytes), rootCheckWork],
    } satisfies Record<string, Work[]>,
    /** The trees that both ends know at time zero. Each outlives the one before it by one life. */
    firstTrees: (): Announcement[] =>
      Array.from({ length: chosen.trees }, (_, tree) => ({
        streamId,
        tree,
        expiresMs: startMs + (tree + 1) * lifeMs,
      })),
    announcedRoot: (announcement: Bytes): Bytes =>
      announcement.slice(STATEMENT_BYTES - VALUE_BYTES, STATEMENT_BYTES),
    checkAnnouncement: (bytes: Bytes): Verdict =>
      base.verify(
        concatBytes(bytes.subarray(0, STATEMENT_BYTES), staticFields),
        bytes.subarray(STATEMENT_BYTES),
        0,
      ),
    /** A root that was known at time zero, or announced without real bytes, is the sender's true one. */
    checkProof: (tree: number, root: Bytes | undefined, payload: Bytes, bytes: Bytes): Verdict =>
      keys.core.lomos.verify(root ?? rootOf(tree), height, [
        { message: wordOf(payload), proof: bytes.subarray(ADDRESS_BYTES) },
      ])[0]!,
  };
}
