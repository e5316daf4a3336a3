// The interface of a kind of scenario. A kind turns a scenario into a fixed plan, whose worlds move the packets.
import type { z } from 'zod';
import type { Certificate } from '../auth/certificates/certificate.ts';
import { certificateParams } from '../auth/certificates/params.ts';
import type { AuthSetup } from '../auth/layer/contract.ts';
import type { AuthLayer } from '../auth/layer/layer.ts';
import type { Control, Judgement, Packet } from '../auth/layer/packet.ts';
import type { Message, Stream } from '../auth/protocol.ts';
import type { Scheme } from '../auth/scheme.ts';
import type { Work } from '../auth/work.ts';
import type { Scheduler } from '../engine/clock.ts';
import type { Delivery } from '../engine/delivery.ts';
import type { Ns } from '../engine/time.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import type { Attachments } from './attachments.ts';
import type { CommonScenario } from './common-params.ts';
import type { Ledger } from './ledger.ts';
import type { Overloaded } from './eligibility.ts';
import type { LaneMetric } from './metrics.ts';
import type { LaneResult } from './result.ts';
import type { TraceEvent, Observer } from './trace-events.ts';

export interface LaneServices<Event, Own extends Message> {
  clock: Scheduler<Event>;
  auth: AuthLayer<Own>;
  ledger: Ledger;
  /** The lane's scheme, with its parameters. */
  scheme: Scheme;
  params: Record<string, unknown>;
  /** Null if the scheme has no public keys. */
  certificate: Certificate | null;
  observe?: Observer;
}

/** One lane's traffic and network. It keeps everything that changes in that lane's state. */
export interface World<Event = unknown, Own extends Message = Message, Results = object> {
  /** Schedules the first events; called once, at time zero. */
  start(): void;
  handle(event: Event): void;
  /** Carries out the scenario's intervention with this index, whose time has come. */
  intervene(index: number): void;
  transmit(packet: Packet<Own>): void;
  transmitControl(control: Control): void;
  judged(judgement: Judgement<Own>): void;
  scenarioJobDone?(then: unknown): void;
  /** One of each kind of job that it asks for, and whether they take the place of the streams' own work. */
  scenarioJobs?(): { works: Work[]; only: boolean };
  /** A delivery has its outcome. `at` is the receiver's index among the message's receivers. */
  settled?(message: Own, at: number, delivery: Delivery): void;
  /** The values that this kind adds to the time series, for the step that has just ended. */
  sample?(): Record<string, number>;
  /** Trace events that describe the scene as it is now, for an observer who has seen no earlier ones. */
  stateEvents(): TraceEvent[];
  /** The keys that this kind adds to a lane's result. */
  report(): Results;
}

export interface Plan<Results = object, State = unknown, Event = unknown, Own extends Message = Message> {
  nodes: { name: string; role: string }[];
  streams: Stream[];
  /** What its messages are called, in the singular. */
  messageNoun: string;
  /** The share of deliveries that may miss before a lane fails. It is above zero for radio, which always loses some. */
  tolerance: number;
  /** The standard error of a lane's mean latency, where the network draws different delays for each lane. */
  latencyErrorUs?: number;
  /** The deadline of each stream that does not use the scenario's. */
  deadlinesMs?: (number | undefined)[];
  /** About how many messages or hops are signed in a lane. With the next two, it gives the cost of a real run. */
  signatures: number;
  /** About how many checks of them are computed, if that is not one for each. */
  checks?: number;
  /** About how many keys sign, if that is not one for each stream. */
  signers?: number;
  /** What its certificates hold besides keys and signatures, if they have a format of their own. */
  certificateFieldBytes?: number;
  /** The values of the parameters whose defaults depend on other parameters. */
  filledIn?: Record<string, unknown>;
  /** How long after `startUtc` the run’s time zero is, if it replays a later part of a recording. */
  startOffsetMs?: number;
  /** The parameters that have no effect because a file replaces them, and the type of that file. */
  replaced?: { by: string; keys: string[] };
  /** How long a packet may wait to be verified before it is dropped. */
  staleNs?: Ns;
  /** Whether the nodes are too many, or move too much, for the page to draw each one's work and verdicts. */
  crowded?: boolean;
  /** Set where streams have many receivers. It bounds the (stream, receiver) pairs and the messages in all queues. */
  crowd?: { pairs: number; waiting: number };
  /** A world whose state is large, but quick to compute again, asks for fewer checkpoints. */
  stepsPerCheckpoint?: number;
  /** The assumptions that the run makes, and its warnings about the input. */
  notes: string[];
  /** The kind's own description of the scene, for drawing. */
  scene: unknown;
  /** Why a scheme cannot run here, if it cannot. */
  refuses?(scheme: Scheme): string | undefined;
  newState(auth: AuthSetup): State;
  world(state: State, services: LaneServices<Event, Own>): World<Event, Own, Results>;
  /** The frames that carry a packet with real bytes, and when they leave its sender's stack. */
  capture?(
    sent: Packet | Control,
    sequence: number,
    lane: number | undefined,
  ): { delayNs: Ns; frames: Uint8Array[] };
  /** On a redundant network, makes the function that turns one lane's captured frames into their tagged copies. */
  newTagger?: () => (frame: Uint8Array) => Uint8Array[];
}

export interface Preset {
  id: string;
  name: string;
  summary: string;
  /** The parameters that the Lab shows as sliders. */
  featured: string[];
  scenario: { kind: string; [key: string]: unknown };
}

/** A table of a report with one row for each lane. Under each heading is a metric's id, or a function that words the cell. */
export interface LaneTable<Results = object> {
  caption: string;
  columns: Record<string, string | ((lane: LaneResult & Results) => string)>;
}

/** `Results` are the keys that the kind's worlds add to each lane's result. */
export interface Kind<Results = object, Schema extends z.ZodObject = z.ZodObject> {
  id: string;
  name: string;
  /** Made of `commonParams` and the kind's own keys. */
  schema: Schema;
  /** Its own keys that a lane may set for itself. Its world finds them among the scheme's parameters. */
  laneKeys?: string[];
  /** The parameter that sets how much traffic a scenario has. */
  rateKey(scenario: z.output<Schema>): string;
  presets: Preset[];
  /** The keys that name a file, each with what that file holds. */
  files: Record<string, OpenedFile['content']>;
  /** Whether such a file starts a run of this kind when it is given alone. By default it does. */
  startsFrom?(file: OpenedFile): boolean;
  /** The values that suit a run's files, which come in the order of `files`. The keys `given` are not checked yet. */
  fromFiles(files: [OpenedFile, ...OpenedFile[]], given: Record<string, unknown>): object | Promise<object>;
  /** Throws a `KeyError` where parameters that are each in range do not go together. */
  plan(scenario: z.output<Schema> & CommonScenario, attachments: Attachments): Plan<Results>;
  metrics: LaneMetric<Results>[];
  tables(lanes: (LaneResult & Results)[]): LaneTable<Results>[];
  /** What a lane gives more work than it can do, if the kind measures that. */
  overloads?(lane: Results): Overloaded | undefined;
  /** A sentence for the headline, if an attack does harm in a lane that refuses it in the end. */
  harmBeforeChecks?(lanes: (LaneResult & Results)[]): string | undefined;
  /** Sentences that the kind adds to the verdict. */
  remarks?(lanes: (LaneResult & Results)[]): string[];
}

/** The scenario's keys that a lane may set for itself. */
export const laneKeysOf = ({ laneKeys = [] }: Pick<Kind, 'laneKeys'>): string[] => [
  ...Object.keys(certificateParams),
  ...laneKeys,
];

/** Checks a plan against its own types. The cast is safe because a world receives only its own state and events. */
export const definePlan = <Results, State, Event, Own extends Message>(
  plan: Plan<Results, State, Event, Own>,
) => plan as unknown as Plan<Results>;

/**
 * Checks a kind against its own types. The cast is safe because a kind receives only its own scenarios and results.
 * `results` exists only as a type, from which `lanesOfKind` takes the keys of a lane.
 */
export const defineKind = <const Id extends string, Results, Schema extends z.ZodObject>(
  kind: Kind<Results, Schema> & { id: Id },
) => kind as unknown as Kind & { id: Id; results?: Results };
