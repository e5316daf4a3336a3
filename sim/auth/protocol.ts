// A scheme at work on one stream. Senders and receivers keep their state as plain data and act only
// through `Io`. They see the same headers whether the cryptography is real or modelled, which is why
// both modes give the same digest.
import type { Check } from '../../wasm/index.ts';
import type { Ns } from '../engine/time.ts';
import type { Bytes } from '../base/bytes.ts';
import type { Keyring } from './keys/keyring.ts';
import type { Layout } from './coverage/layout.ts';
import type { TokenRequest } from './supply/token-request.ts';
import type { Work } from './work.ts';

/** One sender's flow of messages. */
export interface Stream {
  /** Unique in the run, and known to both ends beforehand. */
  name: string;
  sender: number;
  receivers: number[];
  /** Set if the file that gave the stream does not say who receives it, so that there may be more receivers. */
  hasAssumedReceivers?: boolean;
  maxPayloadBytes: number;
  /** Set where receivers meet the sender only during the run, and so hold none of its announcements beforehand. */
  amongStrangers?: boolean;
  /** How its messages split into a template and a code. Without one, they all take the long form. */
  layout?: Layout;
  /** The few bits that the papers sign: always `bits` long, zero-padded to whole bytes. */
  essential: { bits: number; of: (payload: Bytes) => Bytes };
  /** The fields that every message shares. `of` is undefined for a message that cannot be read. */
  staticFields?: { configured: Bytes; of: (payload: Bytes) => Bytes | undefined };
}

export interface Context {
  stream: Stream;
  /** The stream's number on the wire. */
  streamId: number;
  keys: Keyring;
  /** The time zero of the run, in milliseconds since 1970. */
  startMs: number;
  endNs: Ns;
  /** The most messages that a sender or a receiver may keep waiting. */
  queueLimit: number;
  /** A receiver no longer checks a message that has waited this long. */
  staleNs?: Ns;
}

/** What an adversary has done to a message. All but one tampered with in transit are its own, with ids of their own. */
export type MessageAttack = 'forged' | 'tampered' | 'replayed' | 'junk';

export const isInjected = ({ attack, isCopy }: Pick<Message, 'attack' | 'isCopy'>): boolean =>
  attack !== undefined && (attack !== 'tampered' || isCopy === true);

export interface Message {
  id: number;
  stream: number;
  createdAt: Ns;
  /** A word or two for people, such as "trip". */
  title: string;
  payload: Bytes;
  /** Set on what an adversary has made or changed. Only the bookkeeping may look. */
  attack?: MessageAttack;
  /** Set with `attack`: the intervention's place in the scenario's list. */
  attempt?: number;
  /** Set on a tampered message that is sent beside the genuine one, and not in its place. */
  isCopy?: boolean;
}

/** An authenticator or a control message in transit. */
export interface Sealed<Header> {
  /** Its counters and times: all of it that a modelled run knows. */
  header: Header;
  size: number;
  /** Present when the cryptography is real, and always once an adversary has touched it. */
  bytes?: Bytes;
  /** Set on an authenticator in the short form. */
  short?: boolean;
}

export interface Arrival<Header> {
  message: Message;
  authenticator: Sealed<Header>;
  arrivedAt: Ns;
}

export interface AuthenticatorFormat<Header> {
  /** May depend on parameters, lengths and counters, but never on keys or random values. */
  size(header: Header): number;
  /** The real bytes. Control messages are given an empty payload. */
  seal(header: Header, payload: Bytes): Bytes;
  /** Undefined if the bytes are too short or too long to hold a header. */
  parse(bytes: Bytes): Header | undefined;
  /** For a scheme with a short and a long form: whether only the message's code was signed online. */
  isShort?(header: Header): boolean;
}

/** Each handler runs as one job on its node's processor, and `now` moves on as it spends work. */
interface Io<Task> {
  readonly now: Ns;
  /** Online work that belongs to no single message. */
  spend(work: Work): void;
  /** Offline work; `task` comes back when it is done. */
  offline(work: Work, task: Task): void;
  timer(at: Ns, task: Task): void;
  /** Counts something that the scheme wants reported, such as a gap in a stream. */
  report(notice: string): void;
}

export interface SenderIo<Header, Note, Task> extends Io<Task> {
  send(message: Message, header: Header, work: Work): void;
  control(note: Note): void;
  drop(message: Message, cause: string): void;
}

/** `ok`, a check of the core's, or one that the receiver made itself. */
export type VerifyStatus = Check | (string & {});

/** Verdicts for a message that has proved authentic and is refused only for its age. Never give one unchecked. */
export const OUT_OF_DATE = ['replay', 'stale'] as const;

export interface ReceiverIo<Task> extends Io<Task> {
  /** Which of the stream's receivers this is. */
  readonly receiver: number;
  /** May be about a message that arrived earlier. */
  verdict(arrival: Arrival<unknown>, verdict: VerifyStatus, work?: Work): void;
  /** Gives up on a message, which then counts as unverified. */
  abandon(arrival: Arrival<unknown>, cause: string): void;
}

/** A sender's stock of precomputed tokens, leaves or keys, counted in those units. */
export interface Reserve {
  capacity: number;
  left: number;
  /** All that has left the reserve since time zero, whether it was used or expired. */
  spent: number;
  /** A refill makes `units` at a time, for this offline work, and starts once there is room for them. */
  refill: { units: number; work: Work };
}

export interface Sender<State, Header, Note = never, Task = never> {
  start(io: SenderIo<Header, Note, Task>): State;
  message(state: State, message: Message, io: SenderIo<Header, Note, Task>): void;
  task?(state: State, task: Task, io: SenderIo<Header, Note, Task>): void;
  reserve?(state: State): Reserve;
}

export interface Receiver<State, Header, Note = never, Task = never> {
  start(): State;
  message(state: State, arrival: Arrival<Header>, io: ReceiverIo<Task>): void;
  control?(state: State, note: Sealed<Note>, io: ReceiverIo<Task>): void;
  task?(state: State, task: Task, io: ReceiverIo<Task>): void;
}

/** What one stream needs in a run, where that can be much. */
export interface Demands {
  /** The secret key in use, in a real run. */
  keyBytes?: number;
  /** The state of the sender, and of each receiver. */
  stateBytes?: number;
  /** The control messages that it sends even if it is idle. */
  announcements?: number;
}

export interface Protocol<Header = unknown, Note = unknown> {
  /** How many bits of each message are authenticated. */
  coveredBits: number | 'all';
  /** One of each operation that this stream pays for, at a typical size. */
  operations: { sender: Work[]; receiver: Work[] };
  demands?: Demands;
  authenticator: AuthenticatorFormat<Header>;
  control?: AuthenticatorFormat<Note>;
  /** What sealing this message takes from the keyring, if it can be made elsewhere and ahead of time. */
  requestsFor?(header: Header, payload: Bytes): TokenRequest[];
  /** Where receivers hold different secrets: `seen`, with all that one receiver can make anew for `payload`. */
  impersonate?(receiver: number, payload: Bytes, seen: Bytes): Bytes;
  sender: Sender<unknown, Header, Note, unknown>;
  receiver: Receiver<unknown, Header, Note, unknown>;
}

const verdicts = new WeakMap<Sealed<unknown>, VerifyStatus>();

/**
 * Runs a check that comes out the same at every receiver, once. Without real bytes there is nothing to
 * check, and no adversary has been near them.
 */
export function checkOnce(sealed: Sealed<unknown>, check: (bytes: Bytes) => VerifyStatus): VerifyStatus {
  if (!sealed.bytes) return 'ok';
  return verdicts.get(sealed) ?? verdicts.set(sealed, check(sealed.bytes)).get(sealed)!;
}
