const PAGE_BITS = 4;
const PAGE = 1 << PAGE_BITS;
const EMPTY_PAGE = Array.from({ length: PAGE }, () => undefined);

/**
 * Values for some of the nodes, in pages that are made when they are first written. It takes little more room than a
 * Map, and is several times quicker for the receivers of a broadcast, which come in ascending order.
 */
export type ByNode<Value> = ((Value | undefined)[] | undefined)[];

export function valueAt<Value>(pages: ByNode<Value>, node: number): Value | undefined {
  const page = node >> PAGE_BITS;
  return page < pages.length ? pages[page]?.[node & (PAGE - 1)] : undefined;
}

export function setAt<Value>(pages: ByNode<Value>, node: number, value: Value): void {
  const page = node >> PAGE_BITS;
  while (pages.length <= page) pages.push(undefined);
  (pages[page] ??= EMPTY_PAGE.slice())[node & (PAGE - 1)] = value;
}
