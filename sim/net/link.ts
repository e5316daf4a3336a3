// A link moves bytes between nodes, and never looks into the payload. Each link model has a folder here and a line in
// models.ts. A model is either a LAN, which has cables and multicast groups, or a radio, whose nodes have positions.
import type { Scheduler } from '../engine/clock.ts';
import type { Ns } from '../engine/time.ts';
import type { Positions } from './movement/positions.ts';

/** Each model has its own events and its own state. Both are plain data, so a clone of them is a checkpoint. */
export interface LinkEvent {
  type: `link-${string}`;
}
export type LinkState = object;

/** Why a node did not get a radio frame. */
export type FrameLoss = 'collision' | 'receiver-sending' | 'fading' | 'out-of-range' | 'receiver-off';

/** Why a node did not decode an LTE-V2X transport block, besides a collision. `propagation` is a loss to noise alone. */
export type BlockLoss = 'half-duplex' | 'below-sensing' | 'propagation';

/** Why a payload did not cross a link. If a frame was tried several times, the last attempt gives the reason. */
export type LinkLoss =
  | FrameLoss
  | BlockLoss
  | 'no-subframe'
  | 'ack-lost'
  | 'queue-full'
  | 'queue-timeout'
  | 'sender-off'
  | 'buffer-full'
  | 'link-loss'
  | 'link-down';

/** Priorities run from 0 to 7, as in IEEE 802.1Q. A radio has only these two classes. */
export const PRIORITY = { routine: 0, critical: 7 };

/** The nodes at the two ends of a cable. A cable is known by its identity, since two may join the same nodes. */
export type Cable = [number, number];

/** One frame on one hop, for drawing. */
export interface SentFrame<Payload> {
  sender: number;
  /** Null for a broadcast. */
  to: number | null;
  start: Ns;
  end: Ns;
  /** Absent from the network's own frames, such as ACKs. */
  payload?: Payload;
  /** Absent on a radio, and between switches that the topology does not list. */
  cable?: Cable;
}

export interface Link<Payload, Destination> {
  /** The link adds its own headers to `bytes`. It may report a loss, such as a full queue, before it returns. */
  send(from: number, to: Destination, bytes: number, priority: number, payload: Payload): void;
  /** What it takes to carry `bytes` over one hop, with all headers. Only LTE-V2X has subchannels. */
  cost(bytes: number): { frames: number; wireBytes: number; subchannels?: number };
  handle(event: LinkEvent): void;
}

/** `received` and `lost` may send. `transmitted` is for drawing, and must change nothing. */
export interface LinkHooks<Payload> {
  received(node: number, from: number, payload: Payload): void;
  /** The nodes in `to` will now never get the payload. */
  lost(from: number, to: readonly number[], payload: Payload, cause: LinkLoss): void;
  transmitted?: (frame: SentFrame<Payload>) => void;
}

/** The totals so far of one direction of a cable. */
export interface PortUse {
  cable?: Cable;
  /** How long it would take to send all that was offered to the port, with the mean of its background load. */
  offeredNs: Ns;
  /** The frames that found their queue full, apart from background frames. */
  dropped: number;
}

/** A LAN sends to a multicast group, which goes by its index in the topology. */
export interface LanLink<Payload> extends Link<Payload, number> {
  /** The ports always come in the same order. */
  portUse(): PortUse[];
}

export interface LanModel {
  /** The frames of cross traffic that the whole LAN sends each second. */
  backgroundPerS: number;
  newState(seed: number): LinkState;
  open<Payload>(state: LinkState, clock: Scheduler<LinkEvent>, hooks: LinkHooks<Payload>): LanLink<Payload>;
}

/** Which nodes got all the frames of a broadcast. */
export interface Reception {
  /** The nodes that it is meant for. */
  audience: readonly number[];
  /** For each of them, why it was lost, or null if it arrived. */
  losses: (LinkLoss | null)[];
  /** Nodes outside the audience at which it arrived as well. */
  others: number[];
}

/** Totals over all nodes. Retries count again. */
export interface FrameCounts {
  broadcast: number;
  unicast: number;
  /** Unicast frames whose ACK came back. */
  acknowledged: number;
  /** Unicast frames given up after the last attempt. */
  abandoned: number;
  /** The size on the air of the broadcast and unicast frames. */
  bytes: number;
}

/** The subframes and subchannels of LTE-V2X. */
export interface Grid {
  subchannels: number;
  /** The interval at which a reservation repeats. */
  periodMs: number;
  /** The longest packet that is not segmented. */
  roomBytes: number;
}

/** A transport block that has been sent, for drawing. It takes `width` subchannels from `first`. */
export interface GridBlock {
  sender: number;
  subframe: number;
  first: number;
  width: number;
  /** How many subchannels it reserves one period later, or 0. */
  reserves: number;
  /** The share of its audience that lost it to a collision. */
  collided: number;
}

/**
 * A radio broadcasts, once and with no ACK. Its destination is the audience: the nodes that the broadcast is meant
 * for. Each of them gets an outcome, wherever it is by then. No query changes the run.
 */
export interface RadioLink<Payload> extends Link<Payload, readonly number[]> {
  /** Sends to one neighbour, with ACKs and retries. Only a radio that has this can carry routed traffic. */
  unicast?(from: number, to: number, bytes: number, priority: number, payload: Payload): void;
  /** Makes the node's next frame draw a backoff, even if it finds the channel idle. */
  forceBackoff(node: number, priority: number): void;
  /** Lowers the power of the node's frames from now on, except critical ones. `neighbours` stays as it is at full power. */
  limitPower(node: number, belowFullDb: number): void;
  /** Switching a node off drops what it has queued. */
  setOn(node: number, on: boolean): void;
  /** Whether a node is switched on and on the map. */
  isOn(node: number): boolean;
  /** The nodes that are on and within the nominal range, in ascending order. */
  neighbours(node: number): readonly number[];
  /** For how long so far a frame has been on the air at a node, including its own frames. */
  busyNs(node: number): Ns;
  readonly frameCounts: Readonly<FrameCounts>;
  /** On LTE-V2X, the blocks of the last period, or of the last 100 ms if that is longer. */
  recentBlocks?(): GridBlock[];
}

/** Each broadcast ends in one call of `broadcastOver`, and each unicast in one call of `received` or of `lost`. */
export interface RadioHooks<Payload> extends Partial<LinkHooks<Payload>> {
  broadcastOver(sender: number, payload: Payload, reception: Readonly<Reception>): void;
  /** The sender has given up on a unicast. If only the ACKs were lost, the payload has been received even so. */
  unacknowledged?(from: number, to: number): void;
  /** It is for drawing, and must change nothing. */
  blockSent?: (block: GridBlock) => void;
}

export interface RadioModel {
  rangeM: number;
  grid?: Grid;
  newState(seed: number, nodes: number): LinkState;
  open<Payload>(
    state: LinkState,
    clock: Scheduler<LinkEvent>,
    hooks: RadioHooks<Payload>,
    positions: Positions,
  ): RadioLink<Payload>;
}
