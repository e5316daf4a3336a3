// The setup, state, events and hooks of the authentication layer.
import type { Core } from '../../../wasm/index.ts';
import type { ProcessorEvent } from '../../engine/processors/processor.ts';
import { newProcessorsState, type ProcessorsState } from '../../engine/processors/cores.ts';
import {
  newPipelineState,
  type PipelineEvent,
  type PipelineState,
} from '../../engine/processors/pipeline.ts';
import type { Cost } from '../../engine/processors/hardware.ts';
import type { ByNode } from '../../engine/by-node.ts';
import { newQueues, type Queues } from '../../engine/queues.ts';
import type { Ns } from '../../engine/time.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { PricedHardware } from '../devices/hardware.ts';
import type { Control, Judgement, Packet } from './packet.ts';
import type { Message, Protocol, Sealed, Stream } from '../protocol.ts';
import type { Work } from '../work.ts';

export interface AuthSetup {
  core: Core;
  streams: Stream[];
  protocols: Protocol[];
  /** One price list for each node. It gives the time that work takes if it waits for nothing. */
  prices: ((work: Work) => Ns)[];
  /** By node, for those that have several cores or an engine. */
  hardware?: (PricedHardware | undefined)[];
  real: boolean;
  queueLimit: number;
  offlineCore: 'shared' | 'dedicated';
  /** A packet that has waited longer than this in the queue is dropped without being verified. */
  staleNs?: Ns;
}

/** The parts of a protocol that jobs use. */
export type RunningProtocol = Pick<
  Protocol,
  'coveredBits' | 'authenticator' | 'control' | 'sender' | 'receiver'
>;

export type Received<Own extends Message> = Packet<Own> & { arrivedAt: Ns };

export type ProtocolSide = 'sender' | 'receiver';

/**
 * `since` is the time at which the message, packet or timer that caused the job reached the node. A job is never
 * changed, because the receivers of a broadcast share one.
 */
export type StreamJob<Own extends Message> = { stream: number; since: Ns } & (
  | { kind: 'message'; message: Own }
  | { kind: 'packet'; packet: Received<Own> }
  | { kind: 'control'; note: Sealed<unknown> }
  | { kind: 'task'; side: ProtocolSide; task: unknown }
);

export type PacketJob<Own extends Message> = StreamJob<Own> & { kind: 'packet' };

/** A scenario job is online work that the scenario asks for, such as checking a certificate. */
export type AuthJob<Own extends Message> = StreamJob<Own> | { kind: 'scenario'; cost: Cost; then: unknown };

export type AuthOutput<Own extends Message> =
  | { type: 'auth-packet'; packet: Packet<Own> }
  | { type: 'auth-control'; control: Control }
  | ({ type: 'auth-judgement' } & Judgement<Own>)
  | { type: 'auth-scenario-job'; then: unknown }
  | { type: 'auth-timer'; node: number; job: AuthJob<Own> };

/** What leaves a node's pipeline. Work that belongs to no message has no output, but later outputs wait for it. */
export interface PipelineResult<Own extends Message> {
  output?: AuthOutput<Own>;
  /** The part of the output's signing or verifying that engines did. */
  engineNs: Ns;
}

export type AuthEvent<Own extends Message = Message> =
  ProcessorEvent<AuthJob<Own>> | PipelineEvent<PipelineResult<Own>> | AuthOutput<Own>;

export interface AuthState<Own extends Message = Message> {
  processors: ProcessorsState;
  pipeline: PipelineState<PipelineResult<Own>>;
  /** The jobs that wait for each node's processor, in a queue for each side. */
  queues: Queues<AuthJob<Own>>;
  senders: unknown[];
  /** The state of each receiver, by stream and node. It is created when the node first receives the stream, unless it is null. */
  receivers: (ByNode<unknown> | undefined)[];
  notices: Record<string, number>;
  /** A hash chained over every real authenticator and control message. */
  wireDigest: Bytes;
}

export interface AuthHooks<Own extends Message> {
  /** The sender has begun to sign a message, and has taken what that needs from its reserve. */
  signing?(message: Own): void;
  transmit(packet: Packet<Own>): void;
  transmitControl(control: Control): void;
  /** The sender gave up on a message. */
  unsent(message: Own, cause: string): void;
  judged(judgement: Judgement<Own>): void;
  /** A receiver is holding a message, and will give its verdict later. */
  held?(node: number, message: Own): void;
  scenarioJobDone(then: unknown): void;
  /** Reports all the online work of senders and receivers, before it is priced. */
  spent?(work: Work): void;
  worked?(node: number, phase: 'sign' | 'verify', message: Own, from: Ns, until: Ns): void;
}

export const newAuthState = ({ prices, hardware }: Pick<AuthSetup, 'prices' | 'hardware'>): AuthState => ({
  processors: newProcessorsState(prices.length, hardware),
  pipeline: newPipelineState(hardware),
  queues: newQueues(2 * prices.length),
  senders: [],
  receivers: [],
  notices: {},
  wireDigest: new Uint8Array(32),
});
