// A LoMoS proof, taken apart and climbed.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Bits, Core } from '../../../wasm/index.ts';
import { formsOf } from '../../auth/announced/forms.ts';
import { readUint, sameBytes, type Bytes } from '../../auth/bytes.ts';
import type { Verdict } from '../../auth/protocol.ts';
import { DIGEST_BYTES } from '../../auth/schemes/hashing/values.ts';
import { bitAt, DIGEST_BITS, wordOf } from '../../auth/schemes/hashing/word.ts';
import { treeOf, type Params } from '../../auth/schemes/lomos/forest.ts';
import type { Carried, Specimen } from './specimen.ts';

/** The symbols are 0, 1 and this. */
export const BREAK = 2;

/** On the wire: u16 stream ‖ u8 form ‖ u24 tree ‖ u32 offset ‖ values. */
const [TREE_AT, OFFSET_AT, VALUES_AT] = [3, 6, 10];

export interface Leaf {
  symbol: number;
  /** As they travel: a nonce at the symbol's place, and digests at the other two. */
  values: Bytes[];
  /** What the verifier makes of them. */
  digests: Bytes[];
}

export interface TreeNode {
  index: number;
  value: Bytes;
  /** Whether it came with the proof, and was not computed. */
  sibling: boolean;
}

export interface Climb {
  offset: number;
  /** Whether the symbols are those of the message's digest. */
  hashed: boolean;
  leaves: Leaf[];
  /** From the leaves up to the root. */
  levels: TreeNode[][];
}

export interface LomosWalk {
  kind: 'lomos';
  height: number;
  /** The one that the sender has signed and announced. */
  root: Bytes;
  /** Each is absent if its proof has the wrong shape. */
  signing?: Climb;
  checking?: Climb;
  check: Verdict;
}

function spell(core: Core, message: Bits): number[] {
  const word = wordOf(core, message);
  return [BREAK, ...Array.from({ length: word.length }, (_, i) => bitAt(word, i)), BREAK];
}

function climb(core: Core, height: number, message: Bits, bytes: Bytes): Climb | 'length' | 'range' {
  if (message.length === 0 || bytes.length < VALUES_AT) return 'length';
  const offset = readUint(bytes, OFFSET_AT, 4);
  const symbols = spell(core, message);
  if (offset + symbols.length > 2 ** height) return 'range';

  const hash = (...parts: Bytes[]) => core.hash.sha256(concatBytes(...parts));
  let at = VALUES_AT;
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
  return at === bytes.length ? { offset, hashed: message.length >= DIGEST_BITS, leaves, levels } : 'length';
}

export function lomosWalk(specimen: Specimen) {
  const { height, coverage } = specimen.params as Params;
  const keys = specimen.keys[0]!;
  const { messageOf } = formsOf(coverage, specimen.stream!);
  const tree = readUint(specimen.authenticator, TREE_AT, 3);
  const { root } = treeOf(keys, height, tree);

  const climbOf = ({ messages, authenticator }: Carried) =>
    climb(keys.core, height, messageOf(messages[0]!), authenticator);

  const signing = climbOf(specimen);
  const fixed = {
    kind: 'lomos',
    height,
    root,
    signing: typeof signing === 'string' ? undefined : signing,
  } as const;
  return (received: Carried, readable = true): LomosWalk => {
    const checking = readable ? climbOf(received) : 'malformed';
    if (typeof checking === 'string') return { ...fixed, check: checking };
    return { ...fixed, checking, check: sameBytes(checking.levels[height]![0]!.value, root) ? 'ok' : 'root' };
  };
}
