// What a lane shows to whoever watches it. Marks are not part of a run's state, and watching changes nothing.
import type { Control, Packet } from '../auth/packet.ts';
import type { Delivery } from '../engine/delivery.ts';
import type { Ns } from '../engine/time.ts';

interface Span {
  from: Ns;
  until: Ns;
}

/** Which message a mark is about. */
export interface About {
  id: number;
  stream: number;
  createdAt: Ns;
  /** A word or two, such as "trip". */
  title: string;
  attack?: 'forged' | 'tampered';
}

export type Mark = Span &
  (
    | { type: 'work'; node: number; phase: 'sign' | 'verify'; about: About }
    /** One frame on one link. Control traffic is about no message. */
    | { type: 'hop'; node: number; to: number; frames: number; about?: About }
    | { type: 'delivery'; delivery: Delivery; about: About }
    /** Something at a place in the scene turns on or off, and stays so. */
    | { type: 'flag'; flag: string; place: number; on: boolean }
  );

/** A packet or control message as its sender, or an adversary, hands it to the network. */
export interface Sending extends Span {
  type: 'sent';
  sent: Packet | Control;
  sequence: number;
}

export type Observer = (seen: Mark | Sending) => void;

export const about = ({ id, stream, createdAt, title, attack }: About): About => ({
  id,
  stream,
  createdAt,
  title,
  attack,
});
