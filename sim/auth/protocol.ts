// A protocol is a scheme opened on one stream. Senders and receivers keep their state as plain data and act only
// through `Io`. They see the same headers whether the cryptography is real or modelled, which is why both modes give
// the same digest.
import type { Check } from '../../wasm/index.ts';
import type { Ns } from '../engine/time.ts';
import type { Bytes } from '../base/bytes.ts';
import type { Keyring } from './keys/keyring.ts';
import type { Layout } from './coverage/layout.ts';
import type { TokenRequest } from './supply/token-request.ts';
import type { Work } from './work.ts';

/** One sender's flow of messages. */
export interface Stream {
  /** The name is unique in the run, and both ends know it beforehand. */
  name: string;
  sender: number;
  receivers: number[];
  /** Set if the file that gave the stream does not say who receives it, so that there may be more receivers. */
  hasAssumedReceivers?: boolean;
  maxPayloadBytes: number;
  /** Set if receivers first meet the sender during the run, so they have none of its earlier announcements. */
  amongStrangers?: boolean;
  /** How its messages split into a template and a code. Without one, they all take the long form. */
  layout?: Layout;
  /** The few bits that the papers sign: always `bits` long, zero-padded to whole bytes. */
  essential: { bits: number; of: (payload: Bytes) => Bytes };
  /** The fields that are the same in every message. `of` returns undefined for a message that it cannot read. */
  staticFields?: { configured: Bytes; of: (payload: Bytes) => Bytes | undefined };
  /** Set if its frames have room for the extension of IEC 62351-6. */
  securedFrames?: SecuredFrames;
}

/** What a group's MAC needs to know of a stream's frames and of its key server. */
export interface SecuredFrames {
  /** The bytes that the MAC covers, in the frame that has this message and this extension. */
  covered(payload: Bytes, extension: Bytes): Bytes;
  /** The key in use, counted from 0, and its lifetime. */
  keyAt(now: Ns): { key: number; from: Ns; until: Ns };
  /** Whether the key fails to reach the receiver with this index, which must then pull it. */
  isMissed(key: number, receiver: number): boolean;
  pullNs: Ns;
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

/** What an adversary did to a message. A message tampered with in transit keeps its id; the others get new ids. */
export type MessageAttack = 'forged' | 'tampered' | 'replayed' | 'junk';

export const isInjected = ({ attack, isCopy }: Pick<Message, 'attack' | 'isCopy'>): boolean =>
  attack !== undefined && (attack !== 'tampered' || isCopy === true);

export interface Message {
  id: number;
  stream: number;
  createdAt: Ns;
  /** A short label for display, such as "trip". */
  title: string;
  payload: Bytes;
  /** Set if an adversary made or changed the message. Only the statistics may read it, and never a scheme. */
  attack?: MessageAttack;
  /** Set with `attack`. It is the index of the intervention in the scenario's list. */
  attempt?: number;
  /** Set on a tampered message that is sent beside the genuine one, and not in its place. */
  isCopy?: boolean;
}

/** An authenticator or a control message in transit. */
export interface Sealed<Header> {
  /** The counters and times in it. A modelled run has only these, and no bytes. */
  header: Header;
  size: number;
  /** Present if the cryptography is real, or if an adversary has made or changed it. */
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
  /** The size may depend on parameters, lengths and counters, but never on keys or random values. */
  size(header: Header): number;
  /** Computes the real bytes. A control message is given an empty payload. */
  seal(header: Header, payload: Bytes): Bytes;
  /** Undefined if the bytes are too short or too long to hold a header. */
  parse(bytes: Bytes): Header | undefined;
  /** For a scheme with a short and a long form: whether only the message's code was signed online. */
  isShort?(header: Header): boolean;
}

/** Each handler runs as one job on its node's processor, and `now` advances as the handler spends work. */
interface Io<Task> {
  readonly now: Ns;
  /** Charges for online work that belongs to no single message. */
  spend(work: Work): void;
  /** Queues offline work. The `task` handler is called with `task` when the work is done. */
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

/** `ok`, or the name of the check that failed in the core or in the receiver. */
export type VerifyStatus = Check | (string & {});

/** The verdicts for an authentic message that is too old. A receiver must verify it before giving one. */
export const OUT_OF_DATE = ['replay', 'stale'] as const;

export interface ReceiverIo<Task> extends Io<Task> {
  /** This receiver's index among the stream's receivers. */
  readonly receiver: number;
  /** In `control`: when the control message arrived, which may be before the processor was free for it. */
  readonly since: Ns;
  /** Gives the verdict on a message, which may have arrived in an earlier job. */
  verdict(arrival: Arrival<unknown>, verdict: VerifyStatus, work?: Work): void;
  /** Gives up on a message, which then counts as unverified. */
  abandon(arrival: Arrival<unknown>, cause: string): void;
}

/** A sender's stock of precomputed tokens, leaves or keys, counted in those units. */
export interface Reserve {
  capacity: number;
  left: number;
  /** The units that have been used or have expired since time zero. */
  spent: number;
  /** A refill makes `units` at a time and costs this offline work. It starts once there is room for them. */
  refill: { units: number; work: Work };
}

export interface Sender<State, Header, Note = never, Task = never> {
  start(io: SenderIo<Header, Note, Task>): State;
  message(state: State, message: Message, io: SenderIo<Header, Note, Task>): void;
  task?(state: State, task: Task, io: SenderIo<Header, Note, Task>): void;
  reserve?(state: State): Reserve;
  /** The task that replaces its announced keys when its owner gets a new certificate. */
  renewal?: Task;
}

export interface Receiver<State, Header, Note = never, Task = never> {
  start(): State;
  message(state: State, arrival: Arrival<Header>, io: ReceiverIo<Task>): void;
  control?(state: State, note: Sealed<Note>, io: ReceiverIo<Task>): void;
  task?(state: State, task: Task, io: ReceiverIo<Task>): void;
}

/** The memory and traffic that one stream needs, for schemes in which they can be large. */
export interface Demands {
  /** The size of the secret key in use, in a real run. */
  keyBytes?: number;
  /** The size of the sender's state, and of each receiver's. */
  stateBytes?: number;
  /** How many control messages the sender sends even if it is idle. */
  announcements?: number;
  /** What a real run computes once and for each message, if that is not one of each of the `operations` a message. */
  realWork?: { once: Work[]; sender: Work[]; receiver: Work[] };
}

export interface Protocol<Header = unknown, Note = unknown> {
  /** How many bits of each message are authenticated. */
  coveredBits: number | 'all';
  /** One of each operation that this stream pays for, at a typical size. */
  operations: { sender: Work[]; receiver: Work[] };
  demands?: Demands;
  authenticator: AuthenticatorFormat<Header>;
  control?: AuthenticatorFormat<Note>;
  /** Lists the tokens that sealing this message needs, so that a GPU or a worker can make them in advance. */
  requestsFor?(header: Header, payload: Bytes): TokenRequest[];
  /** If receivers hold different keys, returns `seen` with all that this receiver can recompute for `payload`. */
  impersonate?(receiver: number, payload: Bytes, seen: Bytes): Bytes;
  sender: Sender<unknown, Header, Note, unknown>;
  receiver: Receiver<unknown, Header, Note, unknown>;
}

const verdicts = new WeakMap<Sealed<unknown>, VerifyStatus>();

/**
 * Runs a check once and caches the result, which must be the same at every receiver. Without real bytes the result is
 * `ok`, because anything that an adversary has touched has real bytes.
 */
export function checkOnce(sealed: Sealed<unknown>, check: (bytes: Bytes) => VerifyStatus): VerifyStatus {
  if (!sealed.bytes) return 'ok';
  return verdicts.get(sealed) ?? verdicts.set(sealed, check(sealed.bytes)).get(sealed)!;
}
