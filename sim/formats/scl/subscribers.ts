// Finds the subscribers of each control block. A block may list its subscribers, and a subscriber its inputs.
import { group } from 'd3-array';
import { blockKey } from './addresses.ts';
import { nodeOf, pathOf } from './data-sets.ts';
import type { DeclaredBlock } from './description.ts';
import type { Attributes } from './tree.ts';

/** An ExtRef, with the IED that holds it. */
export interface ExtRefInput {
  fileName: string;
  line: number;
  subscriber: string;
  attributes: Attributes;
}

/** What became of an ExtRef that does not simply name one block or one block's data. */
export type ExtRefOutcome =
  /** It leaves out part of its path, and one block fits the rest. */
  | 'completed'
  /** Several blocks carry the very data that it names, and it subscribes to them all. */
  | 'carriedTwice'
  /** It leaves out part of its path, and several blocks fit the rest. */
  | 'ambiguous'
  | 'notCarried'
  | 'unknownIed'
  /** It names no IED, as an input does that has yet to be connected. */
  | 'unbound';

const KIND_OF_SERVICE = new Map([
  ['GOOSE', 'goose'],
  ['SMV', 'sv'],
]);

/** The attributes of a path that an ExtRef may leave open. Leaving out daName asks for the whole object. */
const PATH = ['ldInst', 'prefix', 'lnClass', 'lnInst', 'doName'];

/** A block carries some data if a member is that data, lies within it or holds it. `open` attributes match any value. */
function carriersAmong(blocks: DeclaredBlock[], open: string[]): (data: Attributes) => DeclaredBlock[] {
  const blanks = Object.fromEntries(open.map((name) => [name, undefined]));
  /** The keys of all that holds some data, from its logical node down to the data itself. */
  const keysTo = (data: Attributes) =>
    pathOf({ ...data, ...blanks }).map((_, i, path) => blockKey(...path.slice(0, i + 1)));
  const [members, holders] = [new Map<string, Set<DeclaredBlock>>(), new Map<string, Set<DeclaredBlock>>()];
  const enter = (index: typeof members, key: string, block: DeclaredBlock) =>
    index.set(key, (index.get(key) ?? new Set<DeclaredBlock>()).add(block));
  for (const block of blocks) {
    for (const member of block.members) {
      const keys = keysTo(member);
      enter(members, keys.pop()!, block);
      for (const key of keys) enter(holders, key, block);
    }
  }
  return (data) => {
    const keys = keysTo(data);
    const found = [holders.get(keys.at(-1)!), ...keys.map((key) => members.get(key))];
    return [...new Set(found.flatMap((some) => [...(some ?? [])]))];
  };
}

/** Finds the blocks that fit an ExtRef: the one that it names or, failing that, those that carry its data. */
function blockFinder(blocks: DeclaredBlock[], nodesOf: Map<string, Set<string>>) {
  const byKey = new Map(blocks.map((block) => [block.key, block]));
  const byName = group(blocks, ({ ied, name }) => blockKey(ied, name));
  const byIed = group(blocks, ({ ied }) => ied);
  const indexes = new Map<string, ReturnType<typeof carriersAmong>>();
  function carriers(ied: string, data: Attributes, open: string[]) {
    const key = blockKey(ied, ...open);
    if (!indexes.has(key)) indexes.set(key, carriersAmong(byIed.get(ied) ?? [], open));
    return indexes.get(key)!(data);
  }

  return (ied: string, kind: string | undefined, data: Attributes) => {
    const { ldInst, srcLDInst, srcCBName } = data;
    const named = byKey.get(blockKey(ied, srcLDInst ?? ldInst, srcCBName));
    if (named) return { found: [named], isPartial: false };
    const ofKind = (some: DeclaredBlock[]) => some.filter((block) => !kind || block.kind === kind);
    const missing = PATH.filter((name) => data[name] === undefined);
    // A node may have no prefix, and LLN0 has no number, so these are open only if there is no such node.
    const isNode = nodesOf.get(ied)?.has(nodeOf(data)) === true;
    const open = isNode ? missing.filter((name) => name === 'doName') : missing;
    const exact = data.doName === undefined ? [] : ofKind(carriers(ied, data, []));
    const carrying = exact.length > 0 ? exact : ofKind(carriers(ied, data, open));
    const namesakes = srcLDInst === undefined ? ofKind(byName.get(blockKey(ied, srcCBName)) ?? []) : [];
    if (namesakes.length > 0) {
      const both = namesakes.filter((block) => carrying.includes(block));
      return { found: both.length > 0 ? both : namesakes, isPartial: true };
    }
    // With no data to go by, the name of a block that is not there fits no other.
    if (srcCBName !== undefined && data.doName === undefined) return { found: [], isPartial: false };
    return { found: carrying, isPartial: exact.length === 0 };
  };
}

/** `nodesOf` has the keys of the logical nodes of each IED that is described. */
export function subscribersOf(
  blocks: DeclaredBlock[],
  inputs: ExtRefInput[],
  nodesOf: Map<string, Set<string>>,
) {
  const subscribers = new Map(blocks.map((block) => [block, new Set(block.listed)]));
  const blocksFor = blockFinder(blocks, nodesOf);
  const outcomes: { outcome: ExtRefOutcome; input: ExtRefInput }[] = [];
  const undecided: { input: ExtRefInput; found: DeclaredBlock[]; isPartial: boolean }[] = [];
  for (const input of inputs) {
    const { subscriber, attributes } = input;
    const { iedName, pServT, serviceType = pServT } = attributes;
    const kind = KIND_OF_SERVICE.get(serviceType ?? '');
    // Reports and polls are not multicast, and "@" stands for the IED itself.
    if (iedName === subscriber || iedName === '@' || (serviceType && !kind)) continue;
    if (iedName === undefined || !nodesOf.has(iedName)) {
      outcomes.push({ outcome: iedName === undefined ? 'unbound' : 'unknownIed', input });
      continue;
    }
    const { found, isPartial } = blocksFor(iedName, kind, attributes);
    if (found.length === 0) outcomes.push({ outcome: 'notCarried', input });
    else if (found.length > 1) undecided.push({ input, found, isPartial });
    else {
      subscribers.get(found[0]!)!.add(subscriber);
      if (isPartial) outcomes.push({ outcome: 'completed', input });
    }
  }
  // An IED that already receives one of the blocks that fit is taken to mean that one.
  const unsettled = undecided.filter(
    ({ input, found }) => !found.some((block) => subscribers.get(block)!.has(input.subscriber)),
  );
  for (const { input, found, isPartial } of unsettled) {
    outcomes.push({ outcome: isPartial ? 'ambiguous' : 'carriedTwice', input });
    if (!isPartial) for (const block of found) subscribers.get(block)!.add(input.subscriber);
  }
  return { subscribers, outcomes };
}
