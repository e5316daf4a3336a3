// Gao and Rexford, "Stable Internet Routing without Global Coordination", 2001.
import { CUSTOMER, edgesTo, PEER, PROVIDER, type AsGraph, type Relation } from './graph.ts';

/** An AS carries traffic only if a customer pays for it. Its own prefix counts as a customer's. */
export const mayExport = (learnedFrom: Relation, to: Relation): boolean =>
  learnedFrom === CUSTOMER || to === CUSTOMER;

/**
 * The route with the lowest rank wins. A customer's route comes before a peer's, and that before a provider's. Ties go
 * to the shorter path, and then to the lower AS number.
 */
export const rankOf = (learnedFrom: Relation, hops: number, neighborAsn: number): number =>
  (learnedFrom * 2 ** 17 + hops) * 2 ** 32 + neighborAsn;

/** The other ASes that a prefix reaches: up through providers, across at most one peering, and down. */
export function reachedFrom({ out }: AsGraph, owner: number): number[] {
  const reached = new Set([owner]);
  for (const node of reached) for (const { to } of edgesTo(out[node]!, PROVIDER)) reached.add(to);
  for (const node of [...reached]) for (const { to } of edgesTo(out[node]!, PEER)) reached.add(to);
  for (const node of reached) for (const { to } of edgesTo(out[node]!, CUSTOMER)) reached.add(to);
  return [...reached].slice(1).sort((a, b) => a - b);
}
