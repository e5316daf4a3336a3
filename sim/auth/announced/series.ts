// A series is a scheme's run of numbered keys. Each key has a fixed number of slots, which messages use up
// in order, and its public half is signed and announced ahead of use. Most such keys are trees, and the
// wire calls them all so.
import type { Bits, Core } from '../../../wasm/index.ts';
import { joined, writeUint, type Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import { checkOnce, type Arrival, type VerifyStatus } from '../protocol.ts';
import { overhead, type Work } from '../work.ts';
import type { Base } from './params.ts';
import type { Calendar } from './calendar.ts';
import type { Forms } from './forms.ts';
import { KeyError } from '../../base/input-error.ts';

/** The stream's number, the form and the key's counter, which open an authenticator. */
export const ADDRESS_BYTES = 2 + 1 + 3;
/** Every proof opens with its first slot. */
export const OFFSET_BYTES = 4;

/** Finding the key, and a buffer for the proof. */
export const provingOverhead = (proofBytes: number): Work[] =>
  overhead({ lookups: 1, arrays: 2, buffers: 1, moves: proofBytes / 32 });

export const EXAMINING = overhead({ receipts: 1, lookups: 1, arrays: 2 });

/** Room for a proof, with its offset written. It has room before it too, which saves `addressed` a copy. */
export function proofAt(offset: number, size: number): Bytes {
  const whole = new Uint8Array(ADDRESS_BYTES + size);
  writeUint(whole, ADDRESS_BYTES, offset, OFFSET_BYTES);
  return whole.subarray(ADDRESS_BYTES);
}

/** Takes the proof over. */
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

/** Where a proof lies. `span` is known to the sender only; a receiver takes it from the message. */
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
  base: Base;
  announcements: number;
  announceGapMs: number;
}

/** A key that a receiver trusts. */
export interface Trusted<Progress = unknown> {
  expiresMs: number;
  templates: string[];
  /** Absent if it was known at time zero, or announced without real bytes: it is then the sender's true one. */
  publicKey?: Bytes;
  /** What the receiver has learnt of it from accepted messages. */
  progress?: Progress;
}

interface Examination<Progress = unknown> {
  core: Core;
  arrival: Arrival<ProofPosition>;
  /** The bits that the proof must sign. It is for real bytes only. */
  message: () => Bits;
  key: Trusted<Progress>;
  /** Makes the key if it must, so is for real bytes only. */
  publicKey: () => Bytes;
  /** Why the message must be refused even if its proof holds. */
  refusal?: VerifyStatus;
}

export interface KeySeries<Progress = unknown> {
  /** Keys kept ready, counting the one in use. */
  reserve: number;
  calendar: Calendar;
  /** Throws an `InputError` if these keys cannot serve the stream. */
  validate(): void;

  /** What is signed of each message. Below, `bits` is the length of that. */
  forms: Forms;
  slots: number;
  /** How many slots a message moves the offset on. */
  span(bits: number): number;
  /** Slots past its span that a message also uses, and shares with the next. */
  overlap?: number;

  /** One byte about the key's size, which announcements state. */
  shape: number;
  publicKeyBytes: number;
  /** What the signer keeps of one key. */
  secretBytes: number;
  publicKey(keys: Keyring, tree: number): Bytes;
  /** Making a key is `count` of these. */
  build: { unit: Work; count: number };

  proofBytes(offset: number, span: number): number;
  prove(keys: Keyring, tree: number, offset: number, message: Bits): Bytes;
  signWork: (bits: number) => Work;
  /** At its typical cost, if that varies. */
  verifyWork: (bits: number) => Work;
  examine(examination: Examination<Progress>): { verdict: VerifyStatus; work?: Work };
}

/** For proofs that stand alone, and so come out the same at every receiver. */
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

/** `param` is the one to turn down. */
export function limitKey(param: string, bytes: number): void {
  const megabytes = Math.ceil(bytes / 2 ** 20);
  if (megabytes > LARGEST_KEY_MB)
    throw new KeyError([param], `one key would take ${megabytes} MB, and may take up to ${LARGEST_KEY_MB}`);
}

/** A fragment's number is one byte, and the smallest frame carries 243. */
const LARGEST_ANNOUNCED_BYTES = 60_000;

export function limitAnnounced(param: string, bytes: number): void {
  if (bytes > LARGEST_ANNOUNCED_BYTES) {
    const fault = `an announcement would carry ${bytes} bytes of keys, and holds up to ${LARGEST_ANNOUNCED_BYTES}`;
    throw new KeyError([param], fault);
  }
}
