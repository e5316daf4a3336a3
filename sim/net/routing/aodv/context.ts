import type { Scheduler } from '../../../engine/clock.ts';
import { uniform } from '../../../engine/random.ts';
import { fromMs, fromS, type Ns } from '../../../engine/time.ts';
import type { DataPath } from '../router.ts';
import { MAX_JITTER_MS, RATE_LIMIT } from './constants.ts';
import type { AodvMessage } from './messages.ts';
import type { Allowance, AodvEvent, AodvNode } from './state.ts';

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

/** A whole number of milliseconds, as in ns-3, so two neighbours now and then draw the same. */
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

/** Takes one message from this second's allowance, if any is left. */
export function spend(allowance: Allowance, now: Ns): boolean {
  const second = Math.floor(now / fromS(1));
  if (second > allowance.second) {
    allowance.second = second;
    allowance.used = 0;
  }
  return allowance.used++ < RATE_LIMIT;
}
