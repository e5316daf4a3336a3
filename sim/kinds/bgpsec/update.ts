// The routes and updates that routers exchange.
import type { Bytes } from '../../base/bytes.ts';
import type { Message, VerifyStatus } from '../../auth/protocol.ts';
import type { Phases } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';

/** The path of a prefix's owner, or of an adversary that has made a route up, begins on no edge. */
export const NO_EDGE = -1;

export interface BgpRoute {
  prefix: number;
  /** The nodes that have signed it, from the origin on. */
  path: number[];
  /** The edge that it came over. */
  edge: number;
  /** The announcement, or the attack, that it stems from. */
  message: Message;
  /** Its time so far, summed over hops. */
  phases: Phases;
  /** The bit that an adversary has flipped in the message that the owner signed. */
  flippedBit?: number;
  /** Present when the cryptography is real, and on what an adversary sends. */
  bytes?: Bytes;
  /** The result of verifying its bytes. A route without bytes has the result of the route that it extends. */
  verdict?: VerifyStatus;
  /** Whether its holder has checked it. */
  verified: boolean;
}

export interface Update {
  prefix: number;
  edge: number;
  /** Absent from a withdrawal. */
  route?: BgpRoute;
  /** A later update has a higher serial. Junk and dumped routes have 0, because they enter no table. */
  serial: number;
  /** How long it waited for keys, and for their certificates to be checked. */
  heldNs: Ns;
  /** How many keys were fetched for it whose certificates are still to be checked. */
  newKeys?: number;
  /** The dump that it belongs to. */
  dump?: number;
}

export type RouteUpdate = Update & { route: BgpRoute };
