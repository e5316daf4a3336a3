// Runs one scheme's senders and receivers on the nodes' processors. It knows nothing of the network.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Scheduler } from '../../engine/clock.ts';
import { noPhases, withElapsed } from '../../engine/delivery.ts';
import type { Processor } from '../../engine/processors/processor.ts';
import { SingleCore } from '../../engine/processors/single-core.ts';
import type { Ns } from '../../engine/time.ts';
import type { Bytes } from '../../base/bytes.ts';
import type {
  AuthEvent,
  AuthHooks,
  AuthSetup,
  AuthState,
  AuthJob,
  ProtocolSide,
  StreamJob,
  AuthOutput,
  Received,
} from './contract.ts';
import type { Control, Packet, Judgement } from './packet.ts';
import type {
  AuthenticatorFormat,
  Message,
  Protocol,
  Reserve,
  Sealed,
  Arrival,
  ReceiverIo,
  SenderIo,
  VerifyStatus,
} from '../protocol.ts';
import type { Work } from '../work.ts';

const sideOf = <Own extends Message>(job: AuthJob<Own>): ProtocolSide =>
  job.kind === 'message' ? 'sender' : job.kind === 'task' ? job.side : 'receiver';

export class AuthLayer<Own extends Message = Message> {
  readonly processors: Processor<AuthJob<Own>>;
  /** The id of a message that is really signed and verified, even in a modelled run. */
  opened?: number;

  constructor(
    readonly setup: AuthSetup,
    readonly state: AuthState<Own>,
    readonly clock: Scheduler<AuthEvent<Own>>,
    readonly hooks: AuthHooks<Own>,
  ) {
    this.processors = new SingleCore(
      state.processors,
      clock,
      {
        // A node signs its own messages before it verifies those of others.
        next(node) {
          const { sender, receiver } = state.queues[node]!;
          return (sender.length > 0 ? sender : receiver).shift();
        },
        start: (node, job) => this.run(node, job),
        isEmpty: (node) => this.backlog(node, 'sender') + this.backlog(node) === 0,
        offlineDone: (node, job) => this.submit(node, job),
      },
      setup.offlineCore,
    );
  }

  /** Call once, at time zero. */
  start(): void {
    this.state.senders = this.setup.protocols.map(({ sender }, stream) =>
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
  verify(
    node: number,
    { message, authenticator, phases: before }: Packet<Own>,
    arrivedAt = this.clock.now,
  ): void {
    const { now } = this.clock;
    const { stream } = message;
    const phases = withElapsed(before, 'network', arrivedAt - message.createdAt);
    // A scheme that authenticates nothing does not wait for the processor.
    if (this.setup.protocols[stream]!.coveredBits === 0) {
      this.hooks.judged({ message, authenticator, phases, node, result: 'accepted', cause: undefined });
    } else if (this.isFull(node)) {
      this.hooks.judged({
        message,
        authenticator,
        phases,
        node,
        result: 'abandoned',
        cause: 'verify-queue-full',
      });
    } else {
      this.submit(node, {
        kind: 'packet',
        stream,
        since: now,
        packet: { message, authenticator, phases, arrivedAt },
      });
    }
  }

  hearControl(node: number, { stream, note }: Control): void {
    if (!this.isFull(node)) this.submit(node, { kind: 'control', stream, since: this.clock.now, note });
  }

  /** Has a stream's sender replace the keys that it has announced, if it announces any. */
  renewKeys(stream: number): void {
    const task = this.setup.protocols[stream]!.sender.renewal;
    if (task === undefined) return;
    const { sender } = this.setup.streams[stream]!;
    this.submit(sender, { kind: 'task', side: 'sender', stream, since: this.clock.now, task });
  }

  /** Queues work for the scenario, and passes `then` to `scenarioJobDone` after it. False means a full queue. */
  scenarioJob(node: number, work: Work, then: unknown): boolean {
    if (this.isFull(node)) return false;
    this.submit(node, { kind: 'scenario', ns: this.setup.prices[node]!(work), then });
    return true;
  }

  /** The packet's authenticator in real bytes, even in a modelled run. */
  realBytes({ message, authenticator }: Packet): Bytes {
    const format = this.setup.protocols[message.stream]!.authenticator;
    return authenticator.bytes ?? format.seal(authenticator.header, message.payload);
  }

  /** Returns the reserve of each stream's sender, if the scheme keeps one. */
  reserves(): Reserve[] {
    return this.setup.protocols.flatMap(({ sender }, i) => sender.reserve?.(this.state.senders[i]) ?? []);
  }

  /** The lowest share of its reserve that any sender has left, if the scheme keeps one. */
  lowestReserve(): number | null {
    const shares = this.reserves().map(({ left, capacity }) => left / capacity);
    return shares.length > 0 ? Math.min(...shares) : null;
  }

  handle(event: AuthEvent<Own>): void {
    if (event.type === 'auth-judgement') this.hooks.judged(event.judgement);
    else if (event.type === 'auth-packet') this.hooks.transmit(event.packet);
    else if (event.type === 'auth-control') this.hooks.transmitControl(event.control);
    else if (event.type === 'auth-scenario-job') this.hooks.scenarioJobDone(event.then);
    else if (event.type === 'auth-timer') this.submit(event.node, event.job);
    else this.processors.handle(event);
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
    const { sender, receiver } = this.state.queues[node]!;
    return (side === 'sender' ? sender : receiver).length;
  }

  private isFull(node: number, side?: ProtocolSide): boolean {
    return this.backlog(node, side) >= this.setup.queueLimit;
  }

  private submit(node: number, job: AuthJob<Own>): void {
    const { sender, receiver } = this.state.queues[node]!;
    (sideOf(job) === 'sender' ? sender : receiver).push(job);
    this.processors.wake(node);
  }

  private run(node: number, job: AuthJob<Own>): Ns {
    if (job.kind === 'scenario') {
      this.clock.at(this.clock.now + job.ns, { type: 'auth-scenario-job', then: job.then });
      return job.ns;
    }
    const { stream } = job;
    const protocol = this.setup.protocols[stream]!;
    const side = sideOf(job);
    const context = new JobContext(this, node, stream, side, job.since);
    if (side === 'sender') {
      const state = this.state.senders[stream];
      if (job.kind === 'message') protocol.sender.message(state, job.message, context);
      else if (job.kind === 'task') protocol.sender.task?.(state, job.task, context);
    } else this.runReceiver(protocol, job, context);
    return context.now - this.clock.now;
  }

  private runReceiver(
    { receiver, authenticator, control }: Protocol,
    job: StreamJob<Own>,
    context: JobContext<Own>,
  ): void {
    const known = (this.state.receivers[job.stream] ??= new Map<number, unknown>());
    let state = known.get(context.node);
    if (state === undefined) known.set(context.node, (state = receiver.start()));
    if (job.kind === 'task') receiver.task?.(state, job.task, context);
    else if (job.kind === 'control') {
      if (control && readHeader(control, job.note)) receiver.control?.(state, job.note, context);
    } else if (job.kind === 'packet') {
      if (context.now - job.packet.arrivedAt > (this.setup.staleNs ?? Infinity))
        context.abandon(job.packet, 'stale-in-queue');
      else if (readHeader(authenticator, job.packet.authenticator))
        receiver.message(state, job.packet, context);
      else context.verdict(job.packet, 'length');
      if (!context.hasJudged(job.packet)) this.hooks.held?.(context.node, job.packet.message);
    }
  }
}

/** If there are real bytes, the header is parsed from them, so a receiver knows only what it received. */
function readHeader(format: AuthenticatorFormat<unknown>, sealed: Sealed<unknown>): boolean {
  if (sealed.bytes) sealed.header = format.parse(sealed.bytes);
  return sealed.header !== undefined;
}

/** The interface through which one job acts on its node. Its outputs take effect once its work so far is done. */
export class JobContext<Own extends Message>
  implements SenderIo<unknown, unknown, unknown>, ReceiverIo<unknown>
{
  now: Ns;
  private lastJudged?: Arrival<unknown>;

  constructor(
    private readonly layer: AuthLayer<Own>,
    readonly node: number,
    private readonly stream: number,
    private readonly side: ProtocolSide,
    private readonly since: Ns,
  ) {
    this.now = layer.clock.now;
  }

  get receiver(): number {
    return this.layer.setup.streams[this.stream]!.receivers.indexOf(this.node);
  }

  spend(work: Work): void {
    this.layer.hooks.spent?.(work);
    this.now += this.price(work);
  }

  offline(work: Work, task: unknown): void {
    this.layer.processors.offline(this.node, this.price(work), this.taskJob(task, Infinity));
  }

  timer(at: Ns, task: unknown): void {
    this.layer.clock.at(at, { type: 'auth-timer', node: this.node, job: this.taskJob(task, at) });
  }

  report(notice: string): void {
    const { notices } = this.layer.state;
    notices[notice] = (notices[notice] ?? 0) + 1;
  }

  send(message: Own, header: unknown, work: Work): void {
    const phases = noPhases();
    phases.wait = this.now - message.createdAt;
    phases.sign = this.spendOn(message, 'sign', work);
    const format = this.layer.setup.protocols[this.stream]!.authenticator;
    const authenticator = this.layer.seal(format, header, message);
    this.emit({ type: 'auth-packet', packet: { message, authenticator, phases } });
  }

  control(header: unknown): void {
    const note = this.layer.seal(this.layer.setup.protocols[this.stream]!.control!, header);
    this.emit({ type: 'auth-control', control: { stream: this.stream, note } });
  }

  drop(message: Own, cause: string): void {
    this.layer.hooks.unsent(message, cause);
  }

  verdict(arrival: Arrival<unknown>, verdict: VerifyStatus, work?: Work): void {
    if (verdict === 'ok') this.judge(arrival, 'accepted', undefined, work);
    else this.judge(arrival, 'rejected', verdict, work);
  }

  abandon(arrival: Arrival<unknown>, cause: string): void {
    this.judge(arrival, 'abandoned', cause);
  }

  hasJudged(arrival: Arrival<unknown>): boolean {
    return this.lastJudged === arrival;
  }

  /** A packet counts as held until the key or list that it needs arrives, and as queued from then until its check. */
  private judge(arrival: Arrival<unknown>, result: Judgement['result'], cause?: string, work?: Work): void {
    const { message, authenticator, phases, arrivedAt } = arrival as Received<Own>;
    this.lastJudged = arrival;
    const releasedAt = Math.max(arrivedAt, Math.min(this.since, this.layer.clock.now));
    phases.held += releasedAt - arrivedAt;
    phases.queue += this.now - releasedAt;
    if (work) phases.verify += this.spendOn(message, 'verify', work);
    this.emit({
      type: 'auth-judgement',
      judgement: { message, authenticator, phases, node: this.node, result, cause },
    });
  }

  private spendOn(message: Own, phase: 'sign' | 'verify', work: Work): Ns {
    const from = this.now;
    this.spend(work);
    this.layer.hooks.worked?.(this.node, phase, message, from, this.now);
    return this.now - from;
  }

  private price(work: Work): Ns {
    return this.layer.setup.prices[this.node]!(work);
  }

  private taskJob(task: unknown, since: Ns): AuthJob<Own> {
    return { kind: 'task', stream: this.stream, since, side: this.side, task };
  }

  private emit(output: AuthOutput<Own>): void {
    if (this.now === this.layer.clock.now) this.layer.handle(output);
    else this.layer.clock.at(this.now, output);
  }
}
