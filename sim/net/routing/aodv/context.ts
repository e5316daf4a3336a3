import type { Scheduler } from '../../../engine/clock.ts';
import { uniform } from '../../../engine/random.ts';
import { fromMs, fromS, type Ns } from '../../../engine/time.ts';
import type { DataPath } from '../router.ts';
import { MAX_JITTER_MS, RATE_LIMIT } from './constants.ts';
import type { AodvMessage } from './messages.ts';
import type { RateLimit, AodvEvent, AodvNode } from './state.ts';

export interface AodvHooks<Data> extends DataPath<Data> {
  /** `to` is a neighbour or ALL_NEIGHBOURS. */
  send: (node: number, to: number, message: AodvMessage) => void;
  routeFound: (node: number, destination: number, hops: number) => void;
  routeBroken: (node: number, destination: number) => void;
}

/** What the parts of the protocol share. */
export interface AodvContext<Data> {
  nodes: AodvNode<Data>[];
  clock: Scheduler<AodvEvent>;
  hooks: AodvHooks<Data>;
}

/** The jitter is a whole number of milliseconds, as in ns-3, so two neighbours sometimes draw the same value. */
export const jitter = <Data>(self: AodvNode<Data>, mostMs: number): Ns =>
  fromMs(Math.floor((mostMs + 1) * uniform(self.jitter)));

export function sendJittered<Data>(
  context: AodvContext<Data>,
  node: number,
  to: number,
  message: AodvMessage,
): void {
  const { clock, nodes } = context;
  clock.at(clock.now + jitter(nodes[node]!, MAX_JITTER_MS), { type: 'route-send', node, to, message });
}

/** Counts one message against this second's rate limit. Returns whether it may be sent. */
export function withinRateLimit(limit: RateLimit, now: Ns): boolean {
  const second = Math.floor(now / fromS(1));
  if (second > limit.second) {
    limit.second = second;
    limit.used = 0;
  }
  return limit.used++ < RATE_LIMIT;
}
