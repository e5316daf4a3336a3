// What a scenario gives the wireless network, and what it is told in return.
import type { Ns } from '../engine/time.ts';
import type { Movement } from './movement/movement.ts';
import type { RadioConfig } from './wifi/config.ts';
import type { RadioEvent } from './wifi/mac.ts';
import type { LinkLoss, Reception } from './wifi/station.ts';
import type { AodvMessageKind } from './routing/aodv/messages.ts';
import type { AodvEvent } from './routing/aodv/state.ts';
import type { Envelope, RouteLoss } from './routing/router.ts';

export interface WirelessConfig {
  seed: number;
  movement: Movement;
  radio: RadioConfig;
  /** Static routes are the shortest paths at time zero. They cost nothing if all traffic is broadcast. */
  routing: { protocol: 'static'; inOrder?: boolean } | { protocol: 'aodv'; hellos: boolean };
}

/** Events name nodes and never hold cargo, so the clock and the state may be cloned apart. */
export type WirelessEvent = RadioEvent | AodvEvent;

/** Every way in which a datagram can die. For unicast, a link loss describes the last of seven attempts. */
export type DropReason = LinkLoss | RouteLoss;

/** One frame, for drawing. */
export interface RadioFrame<Cargo> {
  sender: number;
  /** Null for a broadcast. */
  to: number | null;
  kind: 'data' | 'ack' | AodvMessageKind;
  start: Ns;
  end: Ns;
  /** Present if the kind is `data`. */
  cargo?: Cargo;
}

/**
 * Each `send` or `forward` ends in exactly one call of `received` or of `dropped`, and each `broadcast` in
 * exactly one of `broadcastOver`. A refusal, such as a full queue, comes before the call that caused it
 * returns. These three hooks may send; the others are for drawing, and must only look.
 */
export interface WirelessHooks<Cargo> {
  /** A datagram has made a hop. Unless `node` is its destination, it goes on only if it is forwarded. */
  received: (node: number, from: number, cargo: Cargo, envelope: Envelope) => void;
  /** A datagram has died at `node`. One that arrived is never dropped, even if every ACK was lost. */
  dropped: (cargo: Cargo, node: number, reason: DropReason) => void;
  /** The last frame of a broadcast has ended, or its sender has dropped it. */
  broadcastOver: (sender: number, cargo: Cargo, reception: Readonly<Reception>) => void;
  /** A frame has begun. */
  transmitted?: (frame: RadioFrame<Cargo>) => void;
  /** A search by `node` has succeeded. */
  routeFound?: (node: number, destination: number, hops: number) => void;
  /** A broken link has taken away an active route of `node`, whether or not data was using it. */
  routeBroken?: (node: number, destination: number) => void;
}
