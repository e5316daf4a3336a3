// The interface of a plug-in, as the package exports it. docs/reference/plug-ins.md is its reference.
import type { Bits } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Covering, Coverage } from '../coverage/coverage.ts';
import type { Context, Protocol, VerifyStatus } from '../protocol.ts';
import type { PathSigner, Scheme } from '../scheme.ts';
import type { Signer as AnySigner } from '../schemes/common/stateless.ts';
import type { Work } from '../work.ts';
import type { Toolkit } from './toolkit.ts';

export type { Arrival, Message, Protocol, Receiver, ReceiverIo, Sealed } from '../protocol.ts';
export type { Sender, SenderIo, Stream } from '../protocol.ts';
export type { Toolkit, Work };

/** Signs and checks single messages under one key, which all receivers share. */
export interface Signer extends Omit<AnySigner, 'verify' | 'impersonate'> {
  verify(message: Bytes, signature: Bytes, receiver?: number): VerifyStatus;
}

export type PluginParams = Record<string, number | string>;

export type PluginParameter = { title?: string; unit?: string; description?: string } & (
  | { default: number; min: number; max: number; whole?: boolean }
  | { default: number | string; values: (number | string)[] }
);

/** One owner's secrets. Each follows from the run's seed, so no state has to hold it. */
export interface PluginKeys {
  /** 32 pseudorandom bytes. */
  secret(purpose: string, index?: number): Bytes;
  /** Caches a costly value of about `bytes` bytes. `name` must say all that it depends on, except the parameters. */
  remember<Value extends object>(name: string, bytes: number, make: () => Value): Value;
}

/** A series of numbered keys. Each is signed by the base signature and announced, and then signs `slots` messages. */
export interface AnnouncedDesign {
  slots: number;
  publicKeyBytes: number;
  proofBytes: number;
  /** How many keys the sender keeps ready. The default is 2. */
  reserve?: number;
  /** How long a key may stay in use. The default is 60. */
  lifeS?: number;
  publicKey(key: number): Bytes;
  prove(key: number, slot: number, message: Bits): Bytes;
  verify(publicKey: Bytes, slot: number, message: Bits, proof: Bytes): boolean;
  keyWork: Work;
  signWork(messageBits: number): Work;
  verifyWork(messageBits: number): Work;
}

export interface PluginContext extends Omit<Context, 'keys'> {
  keys: PluginKeys;
  /** The plug-in's own three functions under this stream's key, if it has them. */
  signer?: Signer;
  /** The signature that the parameter `base` names, or else ECDSA, under this stream's key. */
  base: Signer;
  covering(coverage: Coverage): Covering;
  /** A protocol that spends one precomputed token on each message. The signer's work must leave the token out. */
  pooled(signer: Signer, pool: { tokenWork: Work; poolTokens: number }): Protocol;
  announced(design: AnnouncedDesign): Protocol;
}

export interface PluginHop {
  keys: PluginKeys;
  message: Bytes;
}

export interface PluginPath extends Omit<PathSigner, 'extend' | 'verify'> {
  extend(
    aggregate: Bytes | null,
    before: number,
    hop: PluginHop,
    serial: number,
    earlier?: PluginHop[],
  ): Bytes;
  verify(hops: PluginHop[], aggregate: Bytes): VerifyStatus;
}

/** It needs `generate`, `sign` and `verify`, or `open`, or all four. */
export interface PluginDefinition<Params = PluginParams, Secret = unknown> {
  version?: 1;
  id: string;
  name?: string;
  summary?: string;
  parameters?: Record<string, PluginParameter | Toolkit['shared'][keyof Toolkit['shared']]>;
  signatureBytes: number | ((params: Params) => number);
  publicKeyBytes: number | ((params: Params) => number);
  secretKeyBytes?: number | ((params: Params) => number);
  securityBits: number | ((params: Params) => number);
  postQuantum?: boolean;
  /** How the scheme can be forged, if it can. Its lane then cannot win. */
  broken?: string;
  capabilities?: Partial<Omit<Scheme['capabilities'], 'iec62351'>>;
  /** Times that hold on every device, in place of counted work. */
  signUs?: number;
  verifyUs?: number;
  tokenUs?: number;
  generate?(seed: Bytes, params: Params): { publicKey: Bytes; secretKey: Secret };
  sign?(secretKey: Secret, message: Bytes, fresh: { serial: number; random: Bytes }, params: Params): Bytes;
  verify?(publicKey: Bytes, message: Bytes, signature: Bytes, params: Params): boolean;
  open?(params: Params, context: PluginContext): Protocol;
  path?(params: Params): PluginPath;
}

/** A plug-in's default export. */
export type Plugin<Params = PluginParams, Secret = unknown> =
  PluginDefinition<Params, Secret> | ((toolkit: Toolkit) => PluginDefinition<Params, Secret>);
