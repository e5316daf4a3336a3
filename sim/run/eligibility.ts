// The one rule for which lanes may win. It reads plain figures, so that a sweep can apply it to its rows too.
import { least } from 'd3-array';
import type { Caution } from '../auth/traits.ts';
import { duration, plural } from '../base/wording.ts';

/** Who besides the sender holds keys that allow a forgery: any one receiver, or several together. */
export type Forger = 'receiver' | 'coalition';

export type Overloaded = 'link' | 'processor';

export interface LaneFacts {
  /** Zero for a lane that does not authenticate. */
  coveredBits: number | 'all';
  caution: Caution['level'] | null;
  forgeableBy: Forger | null;
  /** How many of the adversary's messages deceived a receiver. */
  deceptions: number;
  runsDryAtS: number | null;
  /** Whether any delivery was verified, on time or late. */
  verifiedAny: boolean;
  /** Whether the share of deliveries that miss is within the scenario's tolerance. */
  meetsDeadline: boolean;
  /** What is given more work than it can do. Its queue then grows, which a short run may not show. */
  overloads?: Overloaded;
}

/** The reasons in the order in which they are tested, with the most serious first. */
export const DISQUALIFICATIONS = [
  'unsigned',
  'broken',
  'weak',
  'deceived',
  'partial-coverage',
  'forgeable',
  'runs-dry',
  'nothing-verified',
  'misses-deadline',
  'overloads-link',
  'overloads-processor',
] as const;

export interface Disqualification {
  id: (typeof DISQUALIFICATIONS)[number];
  /** A few words that can stand beside the lane's name, such as "covers only 32 bits". */
  reason: string;
}

const FORGERS: Record<Forger, string> = {
  receiver: 'any subscriber can forge it',
  coalition: 'subscribers together can forge it',
};

export const overloadInWords = (what: Overloaded): string => `overloads a ${what}`;

export const dryInWords = (atS: number): string => `runs dry after ${duration(1e6 * atS)}`;

/** Why a lane cannot win, or null if it may. */
export function disqualificationOf(facts: LaneFacts): Disqualification | null {
  const { coveredBits, caution, forgeableBy, runsDryAtS, overloads } = facts;
  if (coveredBits === 0) return { id: 'unsigned', reason: 'authenticates nothing' };
  if (caution === 'broken') return { id: 'broken', reason: 'is broken' };
  if (caution === 'weak') return { id: 'weak', reason: 'is too weak' };
  if (facts.deceptions > 0) return { id: 'deceived', reason: 'accepted the adversary’s message' };
  if (coveredBits !== 'all')
    return { id: 'partial-coverage', reason: `covers only ${plural(coveredBits, 'bit')}` };
  if (forgeableBy) return { id: 'forgeable', reason: FORGERS[forgeableBy] };
  if (runsDryAtS !== null) return { id: 'runs-dry', reason: dryInWords(runsDryAtS) };
  if (!facts.verifiedAny) return { id: 'nothing-verified', reason: 'verified nothing' };
  if (!facts.meetsDeadline) return { id: 'misses-deadline', reason: 'misses the deadline' };
  return overloads ? { id: `overloads-${overloads}`, reason: overloadInWords(overloads) } : null;
}

/** Whether a lane may win, or would if only it met the deadline. */
export const isSound = (id: Disqualification['id'] | undefined): boolean =>
  id === undefined || id === 'misses-deadline';

interface Candidate {
  label: string;
  cannotWin: Disqualification | null;
  latencyUs: { mean: number | null };
}

/** The quickest lane on average among those that may win. Of equally quick lanes, the first wins. */
export const winnerAmong = <Lane extends Candidate>(lanes: Lane[]): Lane | undefined =>
  least(
    lanes.filter(({ cannotWin }) => !cannotWin),
    ({ latencyUs }) => latencyUs.mean,
  );

/** A few words on where a lane stands: that it wins, that another is quicker, or why it cannot win. */
export const standingOf = (
  { label, cannotWin }: Omit<Candidate, 'latencyUs'>,
  winner: string | null,
): string => cannotWin?.reason ?? (label === winner ? 'wins' : 'is slower');
