import type { z } from 'zod';
import type { Bytes } from '../base/bytes.ts';
import type { Keyring } from './keys/keyring.ts';
import type { Context, Protocol, Stream, VerifyStatus } from './protocol.ts';
import type { Traits } from './traits.ts';
import type { TranscriptFormat } from './transcripts/transcript-format.ts';
import type { Work } from './work.ts';

interface Capabilities {
  /** What an accepted message proves: nothing, that a key holder sent it, or that its sender did. */
  proves: 'nothing' | 'group' | 'sender';
  /** Whether a third party can be convinced too. */
  signature: boolean;
  /** Whether a message can be verified only once anyone could have made it, so that it cannot be passed on. */
  disclosesKeys?: boolean;
  /** What it precomputes, in the plural. */
  reserve?: string;
}

export interface Hop {
  keys: Keyring;
  message: Bytes;
}

/** Signing along a path, where every hop adds its own message. */
export interface PathSigner {
  /** Whether a hop must verify what it was handed before it may sign. */
  verifyFirst: boolean;
  size(hops: number): number;
  /**
   * Adds a hop to the aggregate of `before` hops; the first is given none. A `verifyFirst` scheme also needs
   * those `earlier` hops, but does not verify them.
   */
  extend(aggregate: Bytes | null, before: number, hop: Hop, serial: number, earlier?: Hop[]): Bytes;
  verify(hops: Hop[], aggregate: Bytes): VerifyStatus;
  extendWork(before: number, messageBytes: number): Work;
  verifyWork(hops: number, messageBytes: number): Work;
}

/** Signs each hop in turn, and returns the last aggregate. */
export const signPath = (path: PathSigner, hops: Hop[], serialOf = (hop: number) => hop): Bytes =>
  hops.reduce<Bytes | null>(
    (before, hop, i) => path.extend(before, i, hop, serialOf(i), hops.slice(0, i)),
    null,
  )!;

/** How a scheme works, in a few sentences, and what its authenticator is made of. */
export interface Anatomy {
  explanation: string;
  /** In order; together they are the whole authenticator. */
  parts: { name: string; bytes: number; meaning: string }[];
}

export interface FittedParams {
  changes: Record<string, number>;
  note: string;
}

export interface Scheme<Params extends z.ZodObject = z.ZodObject> {
  id: string;
  name: string;
  summary: string;
  /** Its one colour, everywhere. tests/auth/colors.test.ts holds it apart from the others. */
  color: string;
  capabilities: Capabilities;
  /** Set on a user's scheme: one given only by its figures, or by code too. */
  own?: 'declared' | 'plug-in';
  params: Params;
  /** The whole operations that a device profile may price, with the parameters they report. */
  priced: Record<string, string[]>;
  /** The main parameter in two or three words. */
  detail(params: z.output<Params>): string;
  traits(params: z.output<Params>, stream: Stream): Traits;
  /** `size` is that of one of its authenticators on the wire. */
  anatomy(params: z.output<Params>, size: number): Anatomy;
  /** What computes it, unless that is the C core. */
  backEnd?: string;
  /** Fetches its back end. Until then it can be opened and modelled, but can make and check no bytes. */
  load?(): Promise<unknown>;
  /** For untested code: throws an `InputError` unless it verifies a genuine signature, as a modelled run assumes. */
  selfTest?(params: z.output<Params>): void;
  /** Parameters that must change for a key to hold the stream's messages, with a sentence that says why. */
  fit?(params: z.output<Params>, stream: Stream): FittedParams | undefined;
  /** Throws an `InputError` if these parameters cannot serve the stream. */
  open(params: z.output<Params>, context: Context): Protocol;
  /** For schemes that can sign hop by hop. `keys` may be anyone's; each hop brings its own. */
  path?(params: z.output<Params>, keys: Keyring): PathSigner;
  /** What a certificate must carry, if a sender has a public key. */
  publicKeyBytes?(params: z.output<Params>): number;
  transcript: TranscriptFormat<z.output<Params>>;
}

/** That of every scheme that a user brings. */
export const OWN_COLOR = '#3d4a58';

/** What receivers must hold before they can verify. */
export function keyingOf(scheme: Scheme): 'none' | 'group' | 'pairwise' | 'public' {
  const { proves } = scheme.capabilities;
  if (proves === 'sender') return scheme.publicKeyBytes ? 'public' : 'pairwise';
  return proves === 'group' ? 'group' : 'none';
}

/** Checks a scheme against its own parameter types, which the registry then need not know. */
export const defineScheme = <Params extends z.ZodObject>(scheme: Scheme<Params>): Scheme => scheme;
