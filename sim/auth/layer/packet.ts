import type { Phases } from '../../engine/delivery.ts';
import type { Message, Sealed } from '../protocol.ts';

/** A message with its authenticator, and the time that it has spent in each phase since it was created. */
export interface Packet<Own extends Message = Message> {
  message: Own;
  authenticator: Sealed<unknown>;
  phases: Phases;
}

/** A control message that a scheme sends for itself, such as a signed root or a disclosed key. */
export interface Control {
  stream: number;
  note: Sealed<unknown>;
}

/** A receiver's verdict on a packet. The phases include all the time up to the verdict. */
export interface Judgement<Own extends Message = Message> extends Packet<Own> {
  node: number;
  result: 'accepted' | 'rejected' | 'abandoned';
  /** The failed check, or why the receiver gave up. */
  cause?: string;
}
