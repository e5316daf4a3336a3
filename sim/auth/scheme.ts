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
  /** Set if the key is public by the time that a message can be verified, so the proof cannot be forwarded. */
  disclosesKeys?: boolean;
  /** Set if the authenticator is the extension of IEC 62351-6 on every stream that has `securedFrames`. */
  iec62351?: boolean;
  /** The plural name of what the scheme precomputes, such as "tokens". */
  reserve?: string;
}

export interface Hop {
  keys: Keyring;
  message: Bytes;
}

/** Signs along a path, on which every hop adds its own message. */
export interface PathSigner {
  /** Whether a hop must verify the aggregate that it received before it may sign. */
  verifyFirst: boolean;
  size(hops: number): number;
  /**
   * Adds a hop to the aggregate of `before` hops. The first hop is given a null aggregate. A `verifyFirst` scheme also
   * needs the `earlier` hops, but does not verify them.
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
  /** The parts are in order, and together they make up the whole authenticator. */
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
  /** The scheme's colour in every view. tests/auth/colors.test.ts checks that it differs from the others. */
  color: string;
  capabilities: Capabilities;
  /** Set on a user's scheme. A declared scheme has only sizes and times, and a plug-in also has code. */
  own?: 'declared' | 'plug-in';
  params: Params;
  /** The whole operations that a device profile may price, with the parameters they report. */
  priced: Record<string, string[]>;
  /** The main parameter in two or three words. */
  detail(params: z.output<Params>): string;
  traits(params: z.output<Params>, stream: Stream): Traits;
  /** `size` is the length of the authenticator that is to be described. */
  anatomy(params: z.output<Params>, size: number): Anatomy;
  /** Names the library that computes the scheme, if that is not the C core. */
  backEnd?: string;
  /** Set if a real signature takes a tenth of a second or more. Runs and benchmarks then make none unless asked to. */
  isSlow?: boolean;
  /** The signatures that it is built on: its base, or the halves of a hybrid. */
  parts?(params: z.output<Params>): ConfiguredScheme[];
  /**
   * Loads the libraries that these parameters need, or else the default ones. Before that, the scheme can be opened and
   * modelled, but cannot sign or verify bytes.
   */
  load?(params?: z.output<Params>): Promise<unknown>;
  /** For plug-ins. Throws an `InputError` if a genuine signature fails, which a modelled run would not notice. */
  selfTest?(params: z.output<Params>): void;
  /** For plug-ins. Repeats `step` under one time limit, at least once, and at most until it returns false. */
  inSlice?: (step: () => boolean) => void;
  /** Returns the changes to the parameters that a key needs to fit the stream's messages, and the reason. */
  fit?(params: z.output<Params>, stream: Stream): FittedParams | undefined;
  /** Throws an `InputError` if these parameters cannot serve the stream. */
  open(params: z.output<Params>, context: Context): Protocol;
  /** For schemes that can sign hop by hop. Any keyring will do for `keys`, because each hop has its own. */
  path?(params: z.output<Params>, keys: Keyring): PathSigner;
  /** The size of the public key in a certificate, if a sender has one. */
  publicKeyBytes?(params: z.output<Params>): number;
  /** Absent from a plug-in whose messages can be verified only in a stream. */
  transcript?: TranscriptFormat<z.output<Params>>;
}

export interface ConfiguredScheme {
  scheme: Scheme;
  params: Record<string, unknown>;
}

/** The scheme, followed by all those that it is built on. */
export const withParts = ({ scheme, params }: ConfiguredScheme): Scheme[] => [
  scheme,
  ...(scheme.parts?.(params) ?? []).flatMap(withParts),
];

/** The colour of every scheme that a user supplies. */
export const OWN_COLOR = '#3d4a58';

/** Returns the kind of key that receivers must hold before they can verify. */
export function keyingOf(scheme: Scheme): 'none' | 'group' | 'pairwise' | 'public' {
  const { proves } = scheme.capabilities;
  if (proves === 'sender') return scheme.publicKeyBytes ? 'public' : 'pairwise';
  return proves === 'group' ? 'group' : 'none';
}

/** Checks a scheme against its own parameter types, which the registry then need not know. */
export const defineScheme = <Params extends z.ZodObject>(scheme: Scheme<Params>): Scheme => scheme;
