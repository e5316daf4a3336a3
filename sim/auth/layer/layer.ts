// Runs one scheme's senders and receivers on the nodes' processors. It knows nothing of the network.
import { concatBytes } from '@noble/hashes/utils.js';
import { newByNode, setAt, valueAt } from '../../engine/by-node.ts';
import type { Scheduler } from '../../engine/clock.ts';
import { withElapsed } from '../../engine/delivery.ts';
import type { Processor } from '../../engine/processors/processor.ts';
import { Cores } from '../../engine/processors/cores.ts';
import { aloneNs, engineTimes, type Cost } from '../../engine/processors/hardware.ts';
import { Pipeline } from '../../engine/processors/pipeline.ts';
import { append, takeFirst } from '../../engine/queues.ts';
import type { Ns } from '../../engine/time.ts';
import type { Bytes } from '../../base/bytes.ts';
import type {
  AuthEvent,
  AuthHooks,
  AuthSetup,
  AuthState,
  AuthJob,
  PacketJob,
  ProtocolSide,
  RunningProtocol,
  StreamJob,
  AuthOutput,
  PipelineResult,
} from './contract.ts';
import { JobContext, type JobHost } from './job-context.ts';
import type { Control, Packet } from './packet.ts';
import type { AuthenticatorFormat, Message, Reserve, Sealed } from '../protocol.ts';
import type { Work } from '../work.ts';

const NO_STREAM = -1;
const UNKNOWN = -1;
const NO_REQUESTS: Cost['requests'] = [];

const sideOf = <Own extends Message>(job: AuthJob<Own>): ProtocolSide =>
  job.kind === 'message' ? 'sender' : job.kind === 'task' ? job.side : 'receiver';

const queueOf = (node: number, side: ProtocolSide): number => 2 * node + (side === 'sender' ? 0 : 1);

export class AuthLayer<Own extends Message = Message> implements JobHost<Own> {
  readonly processors: Processor<AuthJob<Own>>;
  private readonly pipeline: Pipeline<PipelineResult<Own>>;
  /** By stream. */
  readonly protocols: RunningProtocol[];
  /** The id of a message that is really signed and verified, even in a modelled run. */
  opened?: number;
  /** By stream, the share of its reserve that the sender has left. It is UNKNOWN if the sender has had a job since. */
  private readonly reserveShares: Float64Array;

  constructor(
    readonly setup: AuthSetup,
    readonly state: AuthState<Own>,
    readonly clock: Scheduler<AuthEvent<Own>>,
    readonly hooks: AuthHooks<Own>,
  ) {
    // Schemes build their protocols in many shapes. Copies of one shape keep every job several times faster.
    this.protocols = setup.protocols.map(({ coveredBits, authenticator, control, sender, receiver }) => ({
      coveredBits,
      authenticator,
      control,
      sender,
      receiver,
    }));
    this.reserveShares = new Float64Array(this.protocols.length).fill(UNKNOWN);
    this.processors = new Cores(
      state.processors,
      clock,
      {
        // A node signs its own messages before it verifies those of others.
        next: (node) => {
          const side = this.isReady(node, 'sender') ? 'sender' : this.isReady(node, 'receiver') && 'receiver';
          return side ? takeFirst(state.queues, queueOf(node, side)) : undefined;
        },
        start: (node, job) => this.run(node, job),
        isEmpty: (node) => !this.isReady(node, 'sender') && !this.isReady(node, 'receiver'),
        offlineDone: (node, job) => this.submit(node, job),
      },
      setup.offlineCore,
    );
    this.pipeline = new Pipeline(state.pipeline, clock, (node) => setup.hardware?.[node], {
      done: (node, result) => this.release(node, result),
      hasRoom: (node) => this.processors.wake(node),
    });
  }

  /** Call once, at time zero. */
  start(): void {
    this.state.receivers = this.protocols.map(() => undefined);
    this.state.senders = this.protocols.map(({ sender }, stream) =>
      sender.start(new JobContext(this, this.setup.streams[stream]!.sender, stream, 'sender', 0)),
    );
  }

  sign(message: Own): void {
    const { stream } = message;
    const { sender } = this.setup.streams[stream]!;
    if (this.isFull(sender, 'sender')) this.hooks.unsent(message, 'sign-queue-full');
    else this.submit(sender, { kind: 'message', stream, since: this.clock.now, message });
  }

  /**
   * Queues a packet for verification. The part of its age that its phases do not account for is counted as time in the
   * network. If `arrivedAt` is in the past, the time since then is counted as held.
   */
  verify(node: number, packet: Packet<Own>, arrivedAt?: Ns): void {
    this.verifyJob(node, this.packetJob(packet, arrivedAt));
  }

  /** The first half of `verify`. All the nodes that receive a broadcast can share the job that it makes. */
  packetJob({ message, authenticator, phases }: Packet<Own>, arrivedAt = this.clock.now): PacketJob<Own> {
    phases = withElapsed(phases, 'network', arrivedAt - message.createdAt);
    const packet = { message, authenticator, phases, arrivedAt };
    return { kind: 'packet', stream: message.stream, since: this.clock.now, packet };
  }

  verifyJob(node: number, job: PacketJob<Own>): void {
    const { message, authenticator, phases } = job.packet;
    // A scheme that authenticates nothing does not wait for the processor.
    if (this.protocols[job.stream]!.coveredBits === 0) {
      this.hooks.judged({ message, authenticator, phases, node, result: 'accepted', cause: undefined });
    } else if (this.isFull(node)) {
      const cause = 'verify-queue-full';
      this.hooks.judged({ message, authenticator, phases, node, result: 'abandoned', cause });
    } else this.submit(node, job);
  }

  hearControl(node: number, { stream, note }: Control): void {
    if (!this.isFull(node)) this.submit(node, { kind: 'control', stream, since: this.clock.now, note });
  }

  /** Has a stream's sender replace the keys that it has announced, if it announces any. */
  renewKeys(stream: number): void {
    const task = this.protocols[stream]!.sender.renewal;
    if (task === undefined) return;
    const { sender } = this.setup.streams[stream]!;
    this.submit(sender, { kind: 'task', side: 'sender', stream, since: this.clock.now, task });
  }

  /** Queues work for the scenario, and passes `then` to `scenarioJobDone` after it. False means a full queue. */
  scenarioJob(node: number, work: Work, then: unknown): boolean {
    if (this.isFull(node)) return false;
    this.submit(node, { kind: 'scenario', cost: this.costOf(node, work), then });
    return true;
  }

  /** The packet's authenticator in real bytes, even in a modelled run. */
  realBytes({ message, authenticator }: Packet): Bytes {
    const format = this.protocols[message.stream]!.authenticator;
    return authenticator.bytes ?? format.seal(authenticator.header, message.payload);
  }

  /** Returns the reserve of each stream's sender, if the scheme keeps one. */
  reserves(): Reserve[] {
    const reserves = this.protocols.map(({ sender }, i) => sender.reserve?.(this.state.senders[i]));
    return reserves.filter((reserve) => reserve !== undefined);
  }

  /** The lowest share of its reserve that any sender has left, if the scheme keeps one. */
  lowestReserve(): number | null {
    const { reserveShares } = this;
    let lowest = Infinity;
    for (let stream = 0; stream < reserveShares.length; stream++) {
      if (reserveShares[stream] === UNKNOWN) {
        const reserve = this.protocols[stream]!.sender.reserve?.(this.state.senders[stream]);
        reserveShares[stream] = reserve ? reserve.left / reserve.capacity : Infinity;
      }
      lowest = Math.min(lowest, reserveShares[stream]!);
    }
    return lowest === Infinity ? null : lowest;
  }

  /** Returns false if the event is not one of this layer's. */
  handle(event: AuthEvent<Own>): boolean {
    switch (event.type) {
      case 'auth-judgement':
        this.hooks.judged(event);
        return true;
      case 'processor-free':
      case 'offline-due':
        this.processors.handle(event);
        return true;
      case 'auth-packet':
        this.hooks.transmit(event.packet);
        return true;
      case 'auth-control':
        this.hooks.transmitControl(event.control);
        return true;
      case 'auth-scenario-job':
        this.hooks.scenarioJobDone(event.then);
        return true;
      case 'auth-timer':
        this.submit(event.node, event.job);
        return true;
      case 'pipeline':
        this.pipeline.handle(event);
        return true;
      default:
        event satisfies never;
        return false;
    }
  }

  costOf(node: number, work: Work): Cost {
    const { hardware, prices } = this.setup;
    return hardware?.[node]?.costOf(work) ?? { coreNs: prices[node]!(work), requests: NO_REQUESTS };
  }

  /**
   * The time that each part of a node has worked so far: one of its cores on average, and then each engine. Dedicated
   * offline cores are a part of their own.
   */
  workedNs(node: number): Ns[] {
    const { processors, pipeline } = this;
    const engines = this.setup.hardware?.[node]?.engines ?? [];
    const onEngines = engines.map((_, engine) => pipeline.engines.busyNs(pipeline.engineId(node, engine)));
    const busyNs = processors.busyNs(node);
    const offlineNs = processors.givenNs(node).offlineNs - processors.offlineLeftNs(node);
    const onCores = this.setup.offlineCore === 'shared' ? [busyNs] : [busyNs - offlineNs, offlineNs];
    return [...onCores.map((ns) => ns / processors.coresOf(node)), ...onEngines];
  }

  /** Offline work is all charged where most of it is done: on the node's cores, or on one of its engines. */
  offlinePlace(node: number, work: Work) {
    const { coreNs, requests } = this.costOf(node, work);
    const { pipeline } = this;
    let onEngine = false;
    let id = node;
    let ns = coreNs;
    let mostNs = coreNs;
    for (const request of requests) {
      const engine = this.setup.hardware![node]!.engines[request.engine]!;
      const { busyNs } = engineTimes(engine, request, request.count);
      ns += busyNs;
      if (busyNs <= mostNs) continue;
      onEngine = true;
      id = pipeline.engineId(node, request.engine);
      mostNs = busyNs;
    }
    return { onEngine, id, ns, processor: onEngine ? pipeline.engines : this.processors };
  }

  offline(node: number, work: Work, job: AuthJob<Own>): void {
    const { onEngine, id, ns } = this.offlinePlace(node, work);
    if (onEngine)
      this.pipeline.engines.offline(id, ns, {
        result: { output: { type: 'auth-timer', node, job }, engineNs: 0 },
      });
    else this.processors.offline(id, ns, job);
  }

  /**
   * Gives a job's output at `at`, when the core has done its part of `cost`. With several cores or an engine, the
   * output also waits for the engines, and for the stream's earlier outputs.
   */
  emit(
    job: { node: number; stream: number; side: ProtocolSide },
    at: Ns,
    output?: AuthOutput<Own>,
    cost?: Cost,
  ): void {
    const { node, stream, side } = job;
    const hardware = this.setup.hardware?.[node];
    if (hardware) {
      const requests = cost?.requests ?? [];
      const result = { output, engineNs: aloneNs(hardware, { coreNs: 0, requests }) };
      this.pipeline.add({ node, origin: side, sequence: `${node} ${stream} ${side}`, requests, result }, at);
    } else if (output && at === this.clock.now && output.type !== 'auth-scenario-job') this.handle(output);
    else if (output) this.clock.at(at, output);
  }

  /** Makes an authenticator or, if `message` is absent, a control message. */
  seal(
    format: Omit<AuthenticatorFormat<unknown>, 'parse'>,
    header: unknown,
    message?: Message,
  ): Sealed<unknown> {
    const size = format.size(header);
    const short = format.isShort?.(header);
    const isWatched = message && (message.id === this.opened || message.attack);
    if (!this.setup.real && !isWatched) return { header, size, short };
    const bytes = format.seal(header, message?.payload ?? new Uint8Array());
    if (bytes.length !== size) throw new Error(`A scheme declared ${size} bytes and made ${bytes.length}`);
    this.state.wireDigest = this.setup.core.hash.sha256(concatBytes(this.state.wireDigest, bytes));
    return { header, size, short, bytes };
  }

  /** How many jobs wait in one of a node's two queues. */
  backlog(node: number, side: ProtocolSide = 'receiver'): number {
    return this.state.queues.lengths[queueOf(node, side)]!;
  }

  /** The time in the pipeline, beyond what the engines would take for this message alone, counts as waiting. */
  private release(node: number, { output, engineNs }: PipelineResult<Own>): void {
    if (!output) return;
    const { now } = this.clock;
    if (output.type === 'auth-packet' || output.type === 'auth-judgement') {
      const isSent = output.type === 'auth-packet';
      const packet = isSent ? output.packet : output;
      const phase = isSent ? 'sign' : 'verify';
      packet.phases[phase] += engineNs;
      packet.phases = withElapsed(packet.phases, isSent ? 'wait' : 'queue', now - packet.message.createdAt);
      if (engineNs > 0) this.hooks.worked?.(node, phase, packet.message, now - engineNs, now);
    }
    this.handle(output);
  }

  /** Whether a core can take a job from one of a node's two queues. */
  private isReady(node: number, side: ProtocolSide): boolean {
    if (this.backlog(node, side) === 0) return false;
    return !this.setup.hardware?.[node] || !this.pipeline.isBackedUp(node, side);
  }

  private isFull(node: number, side?: ProtocolSide): boolean {
    return this.backlog(node, side) >= this.setup.queueLimit;
  }

  private submit(node: number, job: AuthJob<Own>): void {
    append(this.state.queues, queueOf(node, sideOf(job)), job);
    this.processors.wake(node);
  }

  private run(node: number, job: AuthJob<Own>): Ns {
    if (job.kind === 'scenario') {
      const { cost, then } = job;
      const output = { type: 'auth-scenario-job', then } as const;
      this.emit({ node, stream: NO_STREAM, side: 'receiver' }, this.clock.now + cost.coreNs, output, cost);
      return cost.coreNs;
    }
    const { stream } = job;
    const protocol = this.protocols[stream]!;
    const side = sideOf(job);
    const context = new JobContext(this, node, stream, side, job.since);
    if (side === 'sender') {
      const state = this.state.senders[stream];
      if (job.kind === 'message') protocol.sender.message(state, job.message, context);
      else if (job.kind === 'task') protocol.sender.task?.(state, job.task, context);
      this.reserveShares[stream] = UNKNOWN;
    } else this.runReceiver(protocol, job, context);
    return context.now - this.clock.now;
  }

  private runReceiver(
    { receiver, authenticator, control }: RunningProtocol,
    job: StreamJob<Own>,
    context: JobContext<Own>,
  ): void {
    const { receivers } = this.state;
    let state = receivers[job.stream] && valueAt(receivers[job.stream]!, context.node);
    if (state === undefined && (state = receiver.start()) !== null)
      setAt((receivers[job.stream] ??= newByNode()), context.node, state);
    if (job.kind === 'task') receiver.task?.(state, job.task, context);
    else if (job.kind === 'control') {
      if (control && readHeader(control, job.note)) receiver.control?.(state, job.note, context);
    } else if (job.kind === 'packet') {
      // A scheme may keep an arrival and know it by its identity, so each receiver gets its own.
      const { message, authenticator: sealed, phases, arrivedAt } = job.packet;
      const arrival = { message, authenticator: sealed, phases, arrivedAt };
      if (context.now - arrivedAt > (this.setup.staleNs ?? Infinity))
        context.abandon(arrival, 'stale-in-queue');
      else if (readHeader(authenticator, sealed)) receiver.message(state, arrival, context);
      else context.verdict(arrival, 'length');
      if (!context.hasJudged(arrival)) this.hooks.held?.(context.node, message);
    }
  }
}

/** If there are real bytes, the header is parsed from them, so a receiver knows only what it received. */
function readHeader(format: AuthenticatorFormat<unknown>, sealed: Sealed<unknown>): boolean {
  if (sealed.bytes) sealed.header = format.parse(sealed.bytes);
  return sealed.header !== undefined;
}
