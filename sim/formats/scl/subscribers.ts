// Who listens to each control block. A block may list its subscribers, and a subscriber its inputs.
import { blockKey } from './addresses.ts';
import { pathOf } from './data-sets.ts';
import { all, type Element } from './tree.ts';

export interface Published {
  kind: 'goose' | 'sv';
  ied: string;
  key: string;
  dataSet: Element | undefined;
  subscribers: Set<string>;
}

const KIND_OF_SERVICE = new Map([
  ['GOOSE', 'goose'],
  ['SMV', 'sv'],
]);

/** The keys of all that holds some data, from its logical node down to the data itself. */
const keysTo = (ied: string, data: Element) =>
  pathOf(data).map((_, i, path) => blockKey(ied, ...path.slice(0, i + 1)));

/** A block carries some data if a member is that data, lies within it or holds it. */
function carriersAmong(blocks: Published[]): (ied: string, data: Element) => Published[] {
  const [members, holders] = [new Map<string, Set<Published>>(), new Map<string, Set<Published>>()];
  const enter = (index: typeof members, key: string, block: Published) =>
    index.set(key, (index.get(key) ?? new Set<Published>()).add(block));
  for (const block of blocks) {
    for (const member of block.dataSet?.children ?? []) {
      const keys = keysTo(block.ied, member);
      enter(members, keys.pop()!, block);
      for (const key of keys) enter(holders, key, block);
    }
  }
  return (ied, data) => {
    const keys = keysTo(ied, data);
    return [holders.get(keys.at(-1)!), ...keys.map((key) => members.get(key))].flatMap((found) => [
      ...(found ?? []),
    ]);
  };
}

/**
 * An ExtRef subscribes to the block that it names or, failing that, to those that carry its data.
 * Returns the lines of those that ask another IED for something that no block carries.
 */
export function subscribeByExtRef(ieds: Map<string, Element>, blocks: Published[]): number[] {
  const byName = new Map(blocks.map((block) => [block.key, block]));
  const carriersOf = carriersAmong(blocks);
  const unmatched: number[] = [];
  for (const [subscriber, ied] of ieds) {
    for (const input of all(ied, 'ExtRef')) {
      const { iedName, serviceType, ldInst, srcLDInst, srcCBName } = input.attributes;
      const kind = KIND_OF_SERVICE.get(serviceType ?? '');
      // Reports and polls are not multicast, and "@" stands for the IED itself.
      if (!iedName || iedName === subscriber || iedName === '@' || (serviceType && !kind)) continue;
      const named = byName.get(blockKey(iedName, srcLDInst ?? ldInst, srcCBName));
      const sources = named
        ? [named]
        : carriersOf(iedName, input).filter((block) => !kind || block.kind === kind);
      for (const { subscribers } of sources) subscribers.add(subscriber);
      if (sources.length === 0) unmatched.push(input.line);
    }
  }
  return unmatched;
}
