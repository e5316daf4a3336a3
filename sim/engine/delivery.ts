import type { Ns } from './time.ts';

export const OUTCOMES = ['onTime', 'late', 'lost', 'rejected', 'unverified'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const PHASES = ['wait', 'sign', 'network', 'held', 'queue', 'verify'] as const;
export type Phase = (typeof PHASES)[number];
export type Phases = Record<Phase, number>;

/** The outcome of one message at one of its receivers. */
export interface Delivery {
  message: number;
  stream: number;
  receiver: number;
  payloadBytes: number;
  authBytes: number;
  createdAt: Ns;
  settledAt: Ns;
  outcome: Outcome;
  /**
   * Why it was not on time. This is the longest phase of a late message, the failed check of a rejected one, or else
   * the reason for the drop.
   */
  cause?: string;
  /** In nanoseconds; present once the receiver has given a verdict. */
  phases?: Phases;
}

export const isVerified = (outcome: Outcome): boolean => outcome === 'onTime' || outcome === 'late';

/** Of two phases that are equally long, it gives the earlier. */
export function longestPhase({ wait, sign, network, held, queue, verify }: Phases): Phase {
  const longest = Math.max(wait, sign, network, held, queue, verify);
  if (longest === wait) return 'wait';
  if (longest === sign) return 'sign';
  if (longest === network) return 'network';
  if (longest === held) return 'held';
  return longest === queue ? 'queue' : 'verify';
}

export function tabulate<Key extends string | number, Value>(
  keys: readonly Key[],
  value: (key: Key) => Value,
): Record<Key, Value> {
  const table = {} as Record<Key, Value>;
  for (const key of keys) table[key] = value(key);
  return table;
}

export const noPhases = (): Phases => ({ wait: 0, sign: 0, network: 0, held: 0, queue: 0, verify: 0 });

export const totalOf = ({ wait, sign, network, held, queue, verify }: Phases): Ns =>
  wait + sign + network + held + queue + verify;

/**
 * A copy of a packet's phases, in which `phase` also gets the part of its age that they do not explain yet. This, `longestPhase`
 * and `addPhases` are written out because they run for every delivery, and a loop over the names is several times slower.
 */
export function withElapsed(phases: Phases, phase: Phase, ageNs: Ns): Phases {
  const rest = ageNs - totalOf(phases);
  return {
    wait: phases.wait + (phase === 'wait' ? rest : 0),
    sign: phases.sign + (phase === 'sign' ? rest : 0),
    network: phases.network + (phase === 'network' ? rest : 0),
    held: phases.held + (phase === 'held' ? rest : 0),
    queue: phases.queue + (phase === 'queue' ? rest : 0),
    verify: phases.verify + (phase === 'verify' ? rest : 0),
  };
}

/** `sums` is in the order of `PHASES`. */
export function addPhases(sums: Float64Array, phases: Phases): void {
  sums[0]! += phases.wait;
  sums[1]! += phases.sign;
  sums[2]! += phases.network;
  sums[3]! += phases.held;
  sums[4]! += phases.queue;
  sums[5]! += phases.verify;
}
