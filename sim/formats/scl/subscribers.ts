// Who listens to each control block. A block may list its subscribers, and a subscriber its inputs.
import { blockKey } from './addresses.ts';
import { objectKey } from './data-sets.ts';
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

/**
 * An ExtRef subscribes to the block that it names or, failing that, to those that carry its data.
 * Returns the lines of those that ask another IED for something that no block carries.
 */
export function subscribeByExtRef(ieds: Map<string, Element>, blocks: Published[]): number[] {
  const byName = new Map(blocks.map((block) => [block.key, block]));
  const byData = new Map<string, Set<Published>>();
  for (const block of blocks) {
    for (const member of block.dataSet?.children ?? []) {
      const key = blockKey(block.ied, objectKey(member));
      byData.set(key, (byData.get(key) ?? new Set<Published>()).add(block));
    }
  }

  const unmatched: number[] = [];
  for (const [subscriber, ied] of ieds) {
    for (const input of all(ied, 'ExtRef')) {
      const { iedName, serviceType, ldInst, srcLDInst, srcCBName } = input.attributes;
      const kind = KIND_OF_SERVICE.get(serviceType ?? '');
      // Reports and polls are not multicast, and "@" stands for the IED itself.
      if (!iedName || iedName === subscriber || iedName === '@' || (serviceType && !kind)) continue;
      const named = byName.get(blockKey(iedName, srcLDInst ?? ldInst, srcCBName));
      const carriers = [...(byData.get(blockKey(iedName, objectKey(input))) ?? [])];
      const sources = named ? [named] : carriers.filter((block) => !kind || block.kind === kind);
      for (const { subscribers } of sources) subscribers.add(subscriber);
      if (sources.length === 0) unmatched.push(input.line);
    }
  }
  return unmatched;
}
