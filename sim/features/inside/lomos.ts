// Takes a LoMoS proof apart, and recomputes the path from its leaves to the root.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bits, Core } from '../../../wasm/index.ts';
import { HEADER_BYTES } from '../../auth/announced/index.ts';
import { wireFormatOf } from '../../auth/announced/wire-format.ts';
import type { KeyAnnouncement, ProofPosition } from '../../auth/announced/series.ts';
import { sameBytes, type Bytes } from '../../base/bytes.ts';
import type { VerifyStatus } from '../../auth/protocol.ts';
import { DIGEST_BYTES } from '../../auth/schemes/hashing/values.ts';
import { bitAt, DIGEST_BITS, wordOf } from '../../auth/schemes/hashing/word.ts';
import { forestOf, type LomosParams } from '../../auth/schemes/lomos.ts';
import type { Carried, Specimen } from './specimen.ts';

/** A leaf has three symbols: 0, 1 and BREAK. */
export const BREAK = 2;

/** With these verdicts, the receiver could not read the message or had no key for it, so it checked no proof. */
const BEFORE_THE_PROOF: VerifyStatus[] = ['stream', 'old-tree', 'waiting', 'malformed'];

export interface Leaf {
  symbol: number;
  /** The three values as they are sent: a nonce for the leaf's symbol, and digests for the other two. */
  values: Bytes[];
  /** The three digests that the verifier computes from those values. */
  digests: Bytes[];
}

export interface TreeNode {
  index: number;
  value: Bytes;
  /** Whether it came with the proof, and was not computed. */
  sibling: boolean;
}

export interface Climb {
  tree: number;
  offset: number;
  /** What the symbols encode: the code and its template's number, the message's digest, or its covered bits. */
  signs: 'code' | 'digest' | 'bits';
  /** The root that the sender signed and announced for the tree that the proof names. */
  root: Bytes;
  leaves: Leaf[];
  /** From the leaves up to the root. */
  levels: TreeNode[][];
}

export interface LomosWalk {
  kind: 'lomos';
  height: number;
  /** Whether the receiver in this lane checks templates, and static fields, before it checks the proof. */
  hasTemplates: boolean;
  hasStaticFields: boolean;
  /** Whether the header can be read, and names a key that the receiver holds. */
  hasKey: boolean;
  /** The tree and the first leaf that the proof names as it arrives. It is absent if the header cannot be read. */
  named?: ProofPosition;
  /** Each is absent if its proof has the wrong shape. */
  signing?: Climb;
  checking?: Climb;
  check: VerifyStatus;
}

function spell(core: Core, message: Bits): number[] {
  const word = wordOf(core, message);
  return [BREAK, ...Array.from({ length: word.length }, (_, i) => bitAt(word, i)), BREAK];
}

function climb(core: Core, height: number, message: Bits, offset: number, bytes: Bytes) {
  if (message.length === 0) return 'length';
  const symbols = spell(core, message);
  if (offset + symbols.length > 2 ** height) return 'range';

  const hash = (...parts: Bytes[]) => core.hash.sha256(concatBytes(...parts));
  let at = 0;
  const take = (): Bytes => bytes.slice(at, (at += DIGEST_BYTES));
  const leaves = symbols.map((symbol) => {
    const values = [take(), take(), take()];
    return { symbol, values, digests: values.with(symbol, hash(values[symbol]!)) };
  });
  const levels = [
    leaves.map(({ digests }, i) => ({ index: offset + i, value: hash(...digests), sibling: false })),
  ];
  while (levels.length <= height) {
    const row = levels.at(-1)!;
    const [first, last] = [row[0]!.index, row.at(-1)!.index];
    if (first % 2 === 1) row.unshift({ index: first - 1, value: take(), sibling: true });
    if (last % 2 === 0) row.push({ index: last + 1, value: take(), sibling: true });
    const parentOf = ({ index, value }: TreeNode, i: number) =>
      i % 2 === 0 ? [{ index: index / 2, value: hash(value, row[i + 1]!.value), sibling: false }] : [];
    levels.push(row.flatMap(parentOf));
  }
  return at === bytes.length ? { leaves, levels } : 'length';
}

export function lomosWalk(specimen: Specimen) {
  const params = specimen.params as LomosParams;
  const { height } = params;
  const [keys, stream] = [specimen.keys[0]!, specimen.stream!];
  const series = forestOf(params, stream);
  const { forms } = series;
  // Only the format and the templates of the first keys are used here, and they do not depend on these numbers.
  const wire = wireFormatOf(series, params.base, {
    keys,
    stream,
    streamId: 0,
    startMs: 0,
    endNs: 0,
    queueLimit: 0,
  });
  const announcements = [...wire.firstKeys(), ...(specimen.notes as KeyAnnouncement[])];

  function follow(
    { messages: [payload], authenticator }: Carried,
    position: ProofPosition,
  ): Climb | VerifyStatus {
    const { tree, offset, template } = position;
    const announced = announcements.findLast(
      (key) => key.tree === tree && key.templates.length > (template ?? -1),
    );
    const mismatch = forms.offlineMismatch(payload!, announced?.templates ?? [], template);
    if (mismatch) return mismatch;
    const message = forms.messageOf(payload!, template);
    const climbed = climb(keys.core, height, message, offset, authenticator.subarray(HEADER_BYTES));
    if (typeof climbed === 'string') return climbed;
    const signs = template !== undefined ? 'code' : message.length >= DIGEST_BITS ? 'digest' : 'bits';
    return { ...climbed, tree, offset, signs, root: series.publicKey(keys, tree) };
  }

  const signing = follow(specimen, wire.authenticator.parse(specimen.authenticator)!);
  const fixed = {
    kind: 'lomos',
    height,
    hasTemplates: forms.layout !== undefined,
    hasStaticFields: forms.staticFields.length > 0,
    signing: typeof signing === 'string' ? undefined : signing,
  } as const;
  return (received: Carried, verdict: VerifyStatus): LomosWalk => {
    const position = wire.authenticator.parse(received.authenticator);
    if (!position) return { ...fixed, hasKey: false, check: 'length' };
    const read = { ...fixed, named: position };
    if (BEFORE_THE_PROOF.includes(verdict)) return { ...read, hasKey: false, check: verdict };
    const checking = follow(received, position);
    if (typeof checking === 'string') return { ...read, hasKey: true, check: checking };
    const check = sameBytes(checking.levels[height]![0]!.value, checking.root) ? 'ok' : 'root';
    return { ...read, hasKey: true, checking, check };
  };
}
