// What a kind of scenario gives the run: a fixed plan, and a world that moves packets through it.
import type { z } from 'zod';
import type { AuthLayer } from '../auth/layer/layer.ts';
import type { Control, Judgement, Packet } from '../auth/layer/packet.ts';
import type { Message, Stream } from '../auth/protocol.ts';
import type { Scheme } from '../auth/scheme.ts';
import type { Work } from '../auth/work.ts';
import type { Scheduler } from '../engine/clock.ts';
import type { Delivery } from '../engine/delivery.ts';
import type { Ns } from '../engine/time.ts';
import type { Attachments } from './attachments.ts';
import type { CommonScenario } from './common-params.ts';
import type { Ledger } from './ledger.ts';
import type { TraceEvent, Observer } from './trace-events.ts';

export interface Services<Event, Own extends Message> {
  clock: Scheduler<Event>;
  auth: AuthLayer<Own>;
  ledger: Ledger;
  /** The lane's scheme, with its parameters. */
  scheme: Scheme;
  params: Record<string, unknown>;
  observe?: Observer;
}

/** One lane's traffic and network, acting on that lane's state. */
export interface World<Event = unknown, Own extends Message = Message> {
  /** Schedules the first events; called once, at time zero. */
  start(): void;
  handle(event: Event): void;
  transmit(packet: Packet<Own>): void;
  transmitControl(control: Control): void;
  judged(judgement: Judgement<Own>): void;
  scenarioJobDone?(then: unknown): void;
  /** One of each kind of job that it asks for, and whether they take the place of the streams' own work. */
  scenarioJobs?(): { works: Work[]; only: boolean };
  /** `at` is the receiver's place among those that the message was meant for. */
  settled?(message: Own, at: number, delivery: Delivery): void;
  /** This kind's own keys of a point in the time series, for the step that has just ended. */
  sample?(): Record<string, number>;
  /** What someone who starts watching now needs in order to draw the scene. */
  standingMarks(): TraceEvent[];
  /** This kind's own keys of a lane's result. */
  report(): object;
}

export interface Plan<State = unknown, Event = unknown, Own extends Message = Message> {
  nodes: { name: string; role: string }[];
  streams: Stream[];
  /** What its messages are called, in the singular. */
  messageNoun: string;
  /** The share of deliveries that may miss before the verdict calls it a failure. Radio always loses some. */
  tolerance: number;
  /** By stream, where it is not the scenario's. */
  deadlinesMs?: (number | undefined)[];
  /** How many nodes may sign, if more than those that have a stream. */
  signers?: number;
  /** Parameters whose defaults depend on others. */
  filledIn?: Record<string, unknown>;
  /** How long after `startUtc` the run’s time zero is, if it replays a later part of a recording. */
  startOffsetMs?: number;
  /** Parameters that a file takes the place of, and what kind of file that is. */
  replaced?: { by: string; keys: string[] };
  /** How long a packet may wait to be verified before it is dropped. */
  staleNs?: Ns;
  /** Whether there are too many nodes, or they move too much, to draw each one's work and verdicts. */
  crowded?: boolean;
  /** Where streams have large audiences: the most (stream, receiver) pairs, and messages in all queues. */
  crowd?: { pairs: number; waiting: number };
  /** For a world whose state is large, and quick to compute again. */
  stepsPerCheckpoint?: number;
  /** Assumptions made, and doubts about the input. */
  notes: string[];
  /** The kind's own description of the scene, for drawing. */
  scene: unknown;
  /** Why a scheme cannot run here, if it cannot. */
  refuses?(scheme: Scheme): string | undefined;
  /** Sentences of the kind's own, for the verdict. */
  remarks?(lanes: { label: string; [ownKey: string]: unknown }[]): string[];
  newState(): State;
  world(state: State, services: Services<Event, Own>): World<Event, Own>;
  /** The frames that carry a packet with real bytes, and when they leave its sender's stack. */
  capture?(
    sent: Packet | Control,
    sequence: number,
    lane: number | undefined,
  ): { delayNs: Ns; frames: Uint8Array[] };
}

export interface TextTable {
  caption: string;
  columns: string[];
  rows: string[][];
}

export interface Kind<Schema extends z.ZodObject = z.ZodObject> {
  id: string;
  name: string;
  /** Made of `commonParams` and the kind's own keys. */
  schema: Schema;
  /** The keys that name a file. */
  fileKeys: string[];
  /** Keys that a lane may set for itself. Its world finds them among the scheme's parameters. */
  laneKeys?: string[];
  /** Throws a `KeyError` where parameters that are each in range do not go together. */
  plan(scenario: z.output<Schema> & CommonScenario, attachments: Attachments): Plan;
  /** Puts into words the keys that its worlds add to each lane's result. */
  tables(lanes: { label: string; [ownKey: string]: unknown }[]): TextTable[];
}

/** Checks a plan against its own types. A lane hands a world only what that world made, so it needs none. */
export const definePlan = <State, Event, Own extends Message>(plan: Plan<State, Event, Own>): Plan =>
  plan as unknown as Plan;

export const defineKind = <Schema extends z.ZodObject>(kind: Kind<Schema>): Kind => kind;
