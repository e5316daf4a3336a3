// A series is a scheme's sequence of numbered keys. Each key has a fixed number of slots, which messages use in order,
// and its public key is signed and announced before use. Most such keys are hash trees, so the field that numbers a key
// is called `tree` in every scheme.
import type { Bits, Core } from '../../../wasm/index.ts';
import { joined, writeUint, type Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import { checkOnce, type Arrival, type VerifyStatus } from '../protocol.ts';
import { overhead, type Work } from '../work.ts';
import type { Calendar } from './calendar.ts';
import type { Forms } from './forms.ts';
import { KeyError } from '../../base/input-error.ts';

/** An authenticator starts with an address: the stream's number, the form and the key's number. */
export const ADDRESS_BYTES = 2 + 1 + 3;
/** Every proof starts with the number of its first slot. */
export const OFFSET_BYTES = 4;

/** The overhead of looking up the key and allocating a buffer for the proof. */
export const provingOverhead = (proofBytes: number): Work[] =>
  overhead({ lookups: 1, arrays: 2, buffers: 1, moves: proofBytes / 32 });

export const EXAMINING = overhead({ receipts: 1, lookups: 1, arrays: 2 });

/** Allocates a proof and writes its offset. Space is left in front, so that `addressed` need not copy it. */
export function proofAt(offset: number, size: number): Bytes {
  const whole = new Uint8Array(ADDRESS_BYTES + size);
  writeUint(whole, ADDRESS_BYTES, offset, OFFSET_BYTES);
  return whole.subarray(ADDRESS_BYTES);
}

/** Puts the address in front of a proof. It may reuse the proof's buffer. */
export function addressed({ streamId, template, tree }: ProofPosition, proof: Bytes): Bytes {
  const whole =
    proof.byteOffset === ADDRESS_BYTES
      ? new Uint8Array(proof.buffer)
      : joined(new Uint8Array(ADDRESS_BYTES), proof);
  writeUint(whole, 0, streamId, 2);
  writeUint(whole, 2, template === undefined ? 0 : 1 + template, 1);
  writeUint(whole, 3, tree, 3);
  return whole;
}

/** The position of a proof in the series. Only the sender sets `span`; a receiver derives it from the message. */
export interface ProofPosition {
  streamId: number;
  tree: number;
  offset: number;
  /** Set in the short form: the number of the message's template among those of the key. */
  template?: number;
  span?: number;
}

export interface KeyAnnouncement {
  streamId: number;
  tree: number;
  /** Milliseconds since 1970. */
  expiresMs: number;
  /** The hashes of the templates that this key signs codes for. A later announcement of a key only adds to them. */
  templates: string[];
}

export interface AnnouncedKeys {
  base: string;
  announcements: number;
  announceGapMs: number;
}

/** A key that a receiver trusts. */
export interface Trusted<Progress = unknown> {
  expiresMs: number;
  templates: string[];
  /** Absent if the key was known at time zero or announced without real bytes. The sender's own key is then used. */
  publicKey?: Bytes;
  /** What the receiver has learnt about this key from the messages that it accepted. */
  progress?: Progress;
}

interface Examination<Progress = unknown> {
  core: Core;
  arrival: Arrival<ProofPosition>;
  /** Returns the bits that the proof must sign. Call it only if the proof has real bytes. */
  message: () => Bits;
  key: Trusted<Progress>;
  /** This may have to generate the key, so call it only if the proof has real bytes. */
  publicKey: () => Bytes;
  /** Why the message must be refused even if its proof holds. */
  refusal?: VerifyStatus;
}

export interface KeySeries<Progress = unknown> {
  /** How many keys the sender keeps ready, including the one in use. */
  reserve: number;
  calendar: Calendar;
  /** Throws an `InputError` if these keys cannot serve the stream. */
  validate(): void;

  /** Says which bits of a message are signed. In the methods below, `bits` is the number of those bits. */
  forms: Forms;
  slots: number;
  /** Returns how many slots a message advances the offset by. */
  span(bits: number): number;
  /** How many slots beyond its span a message also uses. It shares them with the next message. */
  overlap?: number;

  /** A byte in each announcement that states the key's size, such as the height of a tree. */
  shape: number;
  publicKeyBytes: number;
  /** How many bytes the signer stores for one key. */
  secretBytes: number;
  publicKey(keys: Keyring, tree: number): Bytes;
  /** Building one key takes `count` times the work `unit`. */
  build: { unit: Work; count: number };

  proofBytes(offset: number, span: number): number;
  prove(keys: Keyring, tree: number, offset: number, message: Bits): Bytes;
  signWork: (bits: number) => Work;
  /** If the cost varies from message to message, this returns the typical cost. */
  verifyWork: (bits: number) => Work;
  examine(examination: Examination<Progress>): { verdict: VerifyStatus; work?: Work };
}

/** Makes `examine` for proofs that need no receiver state, and so have the same result at every receiver. */
export const examineAlone =
  (
    check: (core: Core, publicKey: Bytes, message: Bits, proof: Bytes) => VerifyStatus,
  ): KeySeries['examine'] =>
  ({ core, arrival: { authenticator }, message, publicKey, refusal }) => {
    const verdict = checkOnce(authenticator, (bytes) =>
      check(core, publicKey(), message(), bytes.subarray(ADDRESS_BYTES)),
    );
    return { verdict: verdict === 'ok' ? (refusal ?? 'ok') : verdict };
  };

const LARGEST_KEY_MB = 64;

/** Refuses a key that would take too much memory. `param` names the parameter that the user should lower. */
export function limitKey(param: string, bytes: number): void {
  const megabytes = Math.ceil(bytes / 2 ** 20);
  if (megabytes > LARGEST_KEY_MB)
    throw new KeyError([param], `one key would take ${megabytes} MB, and may take up to ${LARGEST_KEY_MB}`);
}

/** An announcement's fragments are numbered by one byte, and the smallest frame carries 243 bytes. */
const LARGEST_ANNOUNCEMENT_BYTES = 255 * 243;
const LARGEST_ANNOUNCED_BYTES = 60_000;

export function limitAnnouncement(bytes: number): void {
  if (bytes > LARGEST_ANNOUNCEMENT_BYTES) {
    const fault = `with this signature an announcement would take ${bytes} bytes, and may take up to ${LARGEST_ANNOUNCEMENT_BYTES}`;
    throw new KeyError(['base'], fault);
  }
}

export function limitAnnounced(param: string, bytes: number): void {
  if (bytes > LARGEST_ANNOUNCED_BYTES) {
    const fault = `an announcement would carry ${bytes} bytes of keys, and holds up to ${LARGEST_ANNOUNCED_BYTES}`;
    throw new KeyError([param], fault);
  }
}
