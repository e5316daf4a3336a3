// When one node's reserves of tokens, leaves or keys run out, if they go on being spent at steady rates.
// docs/reference/scenarios.md has the method, and how often it is wrong.
import { sort } from 'd3-array';
import type { Ns } from '../engine/time.ts';

/** One stream's reserve. Amounts are in its units: tokens, leaves or keys. */
interface ReserveLoad {
  capacity: number;
  left: number;
  /** A refill makes this many at once, for this much offline work. */
  refillUnits: number;
  refillNs: Ns;
  unitsPerNs: number;
  unitsPerMessage: number;
}

export interface NodeLoad {
  reserves: ReserveLoad[];
  /** The share of the time that online jobs and other offline work leave for refills, summed over the cores. */
  idleShare: number;
  /** The offline work that is under way or waiting now. */
  backlogNs: Ns;
}

/**
 * The time that one refill takes for a reserve that always has room for the next. Reserves take turns, so
 * each of the others gets as many refills as this one does, or all that it needs if that is fewer.
 */
function refillPeriod(own: ReserveLoad, { reserves, idleShare }: NodeLoad): number {
  const refillsPerNs = ({ unitsPerNs, refillUnits }: ReserveLoad) => unitsPerNs / refillUnits;
  let share = idleShare;
  let roundNs = reserves.reduce((total, { refillNs }) => total + refillNs, 0);
  for (const other of sort(reserves, refillsPerNs)) {
    if (other === own) continue;
    if (refillsPerNs(other) * roundNs > share) break;
    share -= refillsPerNs(other) * other.refillNs;
    roundNs -= other.refillNs;
  }
  return share > 0 ? roundNs / share : Infinity;
}

/** The most units that can be made for a reserve in a nanosecond. */
export const refillRate = (reserve: ReserveLoad, node: NodeLoad): number =>
  reserve.refillUnits / refillPeriod(reserve, node);

function lifetime(reserve: ReserveLoad, node: NodeLoad): number {
  const { capacity, left, refillUnits, unitsPerNs, unitsPerMessage } = reserve;
  if (unitsPerNs <= 0) return Infinity;
  const period = refillPeriod(reserve, node);
  const spentPerRefill = unitsPerNs * period;
  const refillLevel = capacity - refillUnits;
  // A reserve is dry only once a message finds it empty, which is one message after it has emptied.
  const stock = left + unitsPerMessage;
  if (spentPerRefill <= Math.min(refillUnits, refillLevel + unitsPerMessage)) return Infinity;
  if (period === Infinity) return stock / unitsPerNs;

  const firstRefillNs =
    left > refillLevel
      ? (left - refillLevel) / unitsPerNs + period
      : Math.min(period, node.backlogNs / node.idleShare);
  const spare = stock - unitsPerNs * firstRefillNs;
  // A reserve that falls behind loses the same amount with every refill. One that does not has too little
  // left when a refill starts, and so lasts at most until the next.
  const refills =
    spare < 0 ? 0 : spentPerRefill > refillUnits ? 1 + Math.floor(spare / (spentPerRefill - refillUnits)) : 1;
  return (stock + refills * refillUnits) / unitsPerNs;
}

/** How long it is until a message finds one of the node's reserves empty; infinite if they all keep up. */
export const timeUntilDry = (node: NodeLoad): number =>
  node.reserves.reduce((soonest, reserve) => Math.min(soonest, lifetime(reserve, node)), Infinity);
