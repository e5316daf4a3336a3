// Runs one scheme's senders and receivers on the nodes' processors. It knows nothing of the network.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Core } from '../../wasm/index.ts';
import type { Scheduler } from '../engine/clock.ts';
import { noPhases, totalOf } from '../engine/delivery.ts';
import { newProcessor, Processors, type Processor, type ProcessorEvent } from '../engine/processor.ts';
import type { Ns } from '../engine/time.ts';
import type { Bytes } from './bytes.ts';
import type { Control, Judgement, Packet } from './packet.ts';
import type {
  Arrival,
  Format,
  Message,
  Protocol,
  ReceiverIo,
  Sealed,
  SenderIo,
  Stream,
  Verdict,
} from './protocol.ts';
import type { Work } from './work.ts';

export interface AuthSetup {
  core: Core;
  streams: Stream[];
  protocols: Protocol[];
  /** One price list for each node. */
  prices: ((work: Work) => Ns)[];
  real: boolean;
  queueLimit: number;
  offlineCore: 'shared' | 'dedicated';
}

type Received<Own extends Message> = Packet<Own> & { arrivedAt: Ns };

/** `since` is when the cause of the job reached the node. */
type Job<Own extends Message> = { stream: number; since: Ns } & (
  | { kind: 'message'; message: Own }
  | { kind: 'packet'; packet: Received<Own> }
  | { kind: 'control'; note: Sealed<unknown> }
  | { kind: 'task'; side: Side; task: unknown }
);
type Side = 'sender' | 'receiver';

type Output<Own extends Message> =
  | { type: 'auth-packet'; packet: Packet<Own> }
  | { type: 'auth-control'; control: Control }
  | { type: 'auth-judgement'; judgement: Judgement<Own> };

export type AuthEvent<Own extends Message = Message> =
  ProcessorEvent<Job<Own>> | Output<Own> | { type: 'auth-timer'; node: number; job: Job<Own> };

export interface AuthState<Own extends Message = Message> {
  processors: Processor<Job<Own>>[];
  senders: unknown[];
  /** By node and stream, each made when it first hears of the stream. */
  receivers: Map<number, unknown>[];
  notices: Record<string, number>;
  /** A hash chained over every real authenticator and control message. */
  wireDigest: Bytes;
}

export interface AuthHooks<Own extends Message> {
  transmit(packet: Packet<Own>): void;
  transmitControl(control: Control): void;
  /** The sender gave up on a message. */
  unsent(message: Own, cause: string): void;
  judged(judgement: Judgement<Own>): void;
  worked?(node: number, phase: 'sign' | 'verify', message: Own, from: Ns, until: Ns): void;
}

export const newAuthState = (nodes: number): AuthState => ({
  processors: Array.from({ length: nodes }, () => newProcessor()),
  senders: [],
  receivers: Array.from({ length: nodes }, () => new Map<number, unknown>()),
  notices: {},
  wireDigest: new Uint8Array(32),
});

const NO_PAYLOAD = new Uint8Array();

export class AuthLayer<Own extends Message = Message> {
  readonly processors: Processors<Job<Own>>;

  constructor(
    readonly setup: AuthSetup,
    readonly state: AuthState<Own>,
    readonly clock: Scheduler<AuthEvent<Own>>,
    readonly hooks: AuthHooks<Own>,
  ) {
    this.processors = new Processors(
      state.processors,
      clock,
      (node, job) => this.run(node, job),
      setup.offlineCore,
    );
  }

  /** Call once, at time zero. */
  start(): void {
    this.state.senders = this.setup.protocols.map(({ sender }, stream) =>
      sender.start(new Turn(this, this.setup.streams[stream]!.sender, stream, 'sender', 0)),
    );
  }

  sign(message: Own): void {
    const { stream } = message;
    const { sender } = this.setup.streams[stream]!;
    if (this.isFull(sender)) this.hooks.unsent(message, 'sign-queue-full');
    else this.processors.submit(sender, { kind: 'message', stream, since: this.clock.now, message });
  }

  /** Whatever part of the packet's age its phases do not explain yet was spent in the network. */
  verify(node: number, { message, authenticator, phases: before }: Packet<Own>): void {
    const { now } = this.clock;
    const { stream } = message;
    const phases = { ...before };
    phases.network += now - message.createdAt - totalOf(before);
    const packet = { message, authenticator, phases, arrivedAt: now };
    if (this.isFull(node)) {
      this.hooks.judged({
        message,
        authenticator,
        phases,
        node,
        result: 'abandoned',
        cause: 'verify-queue-full',
      });
    } else this.processors.submit(node, { kind: 'packet', stream, since: now, packet });
  }

  hearControl(node: number, { stream, note }: Control): void {
    if (!this.isFull(node))
      this.processors.submit(node, { kind: 'control', stream, since: this.clock.now, note });
  }

  /** The packet's authenticator in real bytes, even in a modelled run. */
  realBytes({ message, authenticator }: Packet): Bytes {
    const format = this.setup.protocols[message.stream]!.authenticator;
    return authenticator.bytes ?? format.seal(authenticator.header, message.payload);
  }

  /** The lowest share of its reserve that any sender has left, if the scheme keeps one. */
  lowestReserve(): number | null {
    const shares = this.setup.protocols.flatMap(
      ({ sender }, i) => sender.reserve?.(this.state.senders[i]) ?? [],
    );
    return shares.length > 0 ? Math.min(...shares) : null;
  }

  handle(event: AuthEvent<Own>): void {
    if (event.type === 'auth-judgement') this.hooks.judged(event.judgement);
    else if (event.type === 'auth-packet') this.hooks.transmit(event.packet);
    else if (event.type === 'auth-control') this.hooks.transmitControl(event.control);
    else if (event.type === 'auth-timer') this.processors.submit(event.node, event.job);
    else this.processors.handle(event);
  }

  seal(format: Format<unknown>, header: unknown, payload: Bytes): Sealed<unknown> {
    const size = format.size(header);
    if (!this.setup.real) return { header, size };
    const bytes = format.seal(header, payload);
    if (bytes.length !== size) throw new Error(`A scheme declared ${size} bytes and made ${bytes.length}`);
    this.state.wireDigest = this.setup.core.hash.sha256(concatBytes(this.state.wireDigest, bytes));
    return { header, size, bytes };
  }

  private isFull(node: number): boolean {
    return this.processors.backlog(node) >= this.setup.queueLimit;
  }

  private run(node: number, job: Job<Own>): Ns {
    const { stream } = job;
    const protocol = this.setup.protocols[stream]!;
    const side = job.kind === 'task' ? job.side : job.kind === 'message' ? 'sender' : 'receiver';
    const turn = new Turn(this, node, stream, side, job.since);
    if (side === 'sender') {
      const state = this.state.senders[stream];
      if (job.kind === 'message') protocol.sender.message(state, job.message, turn);
      else if (job.kind === 'task') protocol.sender.task?.(state, job.task, turn);
    } else this.runReceiver(protocol, job, turn);
    return turn.now - this.clock.now;
  }

  private runReceiver({ receiver, authenticator, control }: Protocol, job: Job<Own>, turn: Turn<Own>): void {
    const known = this.state.receivers[turn.node]!;
    let state = known.get(job.stream);
    if (state === undefined) known.set(job.stream, (state = receiver.start()));
    if (job.kind === 'task') receiver.task?.(state, job.task, turn);
    else if (job.kind === 'control') {
      if (control && readHeader(control, job.note)) receiver.control?.(state, job.note, turn);
    } else if (job.kind === 'packet') {
      if (readHeader(authenticator, job.packet.authenticator)) receiver.message(state, job.packet, turn);
      else turn.verdict(job.packet, 'length');
    }
  }
}

/** Where there are real bytes, a receiver knows only the header that it reads from them. */
function readHeader(format: Format<unknown>, sealed: Sealed<unknown>): boolean {
  if (sealed.bytes) sealed.header = format.parse(sealed.bytes);
  return sealed.header !== undefined;
}

/** One job's view of its node. What it emits takes effect once the work spent so far is done. */
class Turn<Own extends Message> implements SenderIo<unknown, unknown, unknown>, ReceiverIo<unknown> {
  now: Ns;

  constructor(
    private readonly layer: AuthLayer<Own>,
    readonly node: number,
    private readonly stream: number,
    private readonly side: Side,
    private readonly since: Ns,
  ) {
    this.now = layer.clock.now;
  }

  get receiver(): number {
    return this.layer.setup.streams[this.stream]!.receivers.indexOf(this.node);
  }

  spend(work: Work): void {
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
    const authenticator = this.layer.seal(format, header, message.payload);
    this.emit({ type: 'auth-packet', packet: { message, authenticator, phases } });
  }

  control(header: unknown): void {
    const note = this.layer.seal(this.layer.setup.protocols[this.stream]!.control!, header, NO_PAYLOAD);
    this.emit({ type: 'auth-control', control: { stream: this.stream, note } });
  }

  drop(message: Own, cause: string): void {
    this.layer.hooks.unsent(message, cause);
  }

  verdict(arrival: Arrival<unknown>, verdict: Verdict, work?: Work): void {
    if (verdict === 'ok') this.judge(arrival, 'accepted', undefined, work);
    else this.judge(arrival, 'rejected', verdict, work);
  }

  abandon(arrival: Arrival<unknown>, cause: string): void {
    this.judge(arrival, 'abandoned', cause);
  }

  /** A packet is held until what it waits for is there, and queues from then until its own check starts. */
  private judge(arrival: Arrival<unknown>, result: Judgement['result'], cause?: string, work?: Work): void {
    const { message, authenticator, phases, arrivedAt } = arrival as Received<Own>;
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
    const ns = this.price(work);
    this.layer.hooks.worked?.(this.node, phase, message, this.now, this.now + ns);
    this.now += ns;
    return ns;
  }

  private price(work: Work): Ns {
    return this.layer.setup.prices[this.node]!(work);
  }

  private taskJob(task: unknown, since: Ns): Job<Own> {
    return { kind: 'task', stream: this.stream, since, side: this.side, task };
  }

  private emit(output: Output<Own>): void {
    if (this.now === this.layer.clock.now) this.layer.handle(output);
    else this.layer.clock.at(this.now, output);
  }
}
