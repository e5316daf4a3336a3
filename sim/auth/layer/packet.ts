import type { Phases } from '../../engine/delivery.ts';
import type { Message, Sealed } from '../protocol.ts';

/** A message with its authenticator, and the account of its time since it was created. */
export interface Packet<Own extends Message = Message> {
  message: Own;
  authenticator: Sealed<unknown>;
  phases: Phases;
}

/** Traffic that a scheme sends for its own ends, such as a signed root or a disclosed key. */
export interface Control {
  stream: number;
  note: Sealed<unknown>;
}

/** How a packet's stay at a receiver ended. Its phases now run up to the verdict. */
export interface Judgement<Own extends Message = Message> extends Packet<Own> {
  node: number;
  result: 'accepted' | 'rejected' | 'abandoned';
  /** The failed check, or why the receiver gave up. */
  cause?: string;
}
