import type { Scheduler } from '../../engine/clock.ts';
import { noPhases } from '../../engine/delivery.ts';
import type { Processor } from '../../engine/processors/processor.ts';
import type { Ns } from '../../engine/time.ts';
import type {
  AuthEvent,
  AuthHooks,
  AuthSetup,
  AuthState,
  AuthJob,
  Output,
  Received,
  ProtocolSide,
} from './contract.ts';
import type { Judgement } from './packet.ts';
import type {
  Arrival,
  AuthenticatorFormat,
  Message,
  ReceiverIo,
  Sealed,
  SenderIo,
  VerifyStatus,
} from '../protocol.ts';
import type { Work } from '../work.ts';

/** The authentication layer, as far as a turn acts on it. */
interface Layer<Own extends Message> {
  readonly setup: AuthSetup;
  readonly state: AuthState<Own>;
  readonly clock: Scheduler<AuthEvent<Own>>;
  readonly hooks: AuthHooks<Own>;
  readonly processors: Processor<AuthJob<Own>>;
  seal(format: AuthenticatorFormat<unknown>, header: unknown, message?: Message): Sealed<unknown>;
  handle(event: AuthEvent<Own>): void;
}

/** One job's view of its node. What it emits takes effect once the work spent so far is done. */
export class JobContext<Own extends Message>
  implements SenderIo<unknown, unknown, unknown>, ReceiverIo<unknown>
{
  now: Ns;
  private lastJudged?: Arrival<unknown>;

  constructor(
    private readonly layer: Layer<Own>,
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

  /** A packet is held until what it waits for is there, and queues from then until its own check starts. */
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

  private emit(output: Output<Own>): void {
    if (this.now === this.layer.clock.now) this.layer.handle(output);
    else this.layer.clock.at(this.now, output);
  }
}
