import { noPhases } from '../../engine/delivery.ts';
import type { Cost } from '../../engine/processors/hardware.ts';
import type { Scheduler } from '../../engine/clock.ts';
import type { Ns } from '../../engine/time.ts';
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
import type {
  AuthEvent,
  AuthHooks,
  AuthJob,
  AuthOutput,
  AuthSetup,
  AuthState,
  ProtocolSide,
  Received,
  RunningProtocol,
} from './contract.ts';
import type { Judgement } from './packet.ts';

/** What a job needs of the authentication layer. */
export interface JobHost<Own extends Message> {
  setup: AuthSetup;
  protocols: RunningProtocol[];
  state: AuthState<Own>;
  clock: Scheduler<AuthEvent<Own>>;
  hooks: AuthHooks<Own>;
  offline(node: number, work: Work, job: AuthJob<Own>): void;
  emit(job: JobContext<Own>, at: Ns, output?: AuthOutput<Own>, cost?: Cost): void;
  seal(format: AuthenticatorFormat<unknown>, header: unknown, message?: Message): Sealed<unknown>;
}

/** The interface through which one job acts on its node. Its outputs take effect once its work so far is done. */
export class JobContext<Own extends Message>
  implements SenderIo<unknown, unknown, unknown>, ReceiverIo<unknown>
{
  now: Ns;
  private lastJudged?: Arrival<unknown>;

  constructor(
    private readonly layer: JobHost<Own>,
    readonly node: number,
    readonly stream: number,
    readonly side: ProtocolSide,
    readonly since: Ns,
  ) {
    this.now = layer.clock.now;
  }

  get receiver(): number {
    return this.layer.setup.streams[this.stream]!.receivers.indexOf(this.node);
  }

  spend(work: Work): void {
    const cost = this.charge(work);
    this.emit(undefined, cost);
  }

  offline(work: Work, task: unknown): void {
    this.layer.offline(this.node, work, this.taskJob(task, Infinity));
  }

  timer(at: Ns, task: unknown): void {
    this.layer.clock.at(at, { type: 'auth-timer', node: this.node, job: this.taskJob(task, at) });
  }

  report(notice: string): void {
    const { notices } = this.layer.state;
    notices[notice] = (notices[notice] ?? 0) + 1;
  }

  send(message: Own, header: unknown, work: Work): void {
    this.layer.hooks.signing?.(message);
    const phases = noPhases();
    phases.wait = this.now - message.createdAt;
    const cost = this.spendOn(message, 'sign', work);
    phases.sign = this.now - message.createdAt - phases.wait;
    const format = this.layer.protocols[this.stream]!.authenticator;
    const authenticator = this.layer.seal(format, header, message);
    this.emit({ type: 'auth-packet', packet: { message, authenticator, phases } }, cost);
  }

  control(header: unknown): void {
    const note = this.layer.seal(this.layer.protocols[this.stream]!.control!, header);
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
    const { message, authenticator, phases: before, arrivedAt } = arrival as Received<Own>;
    this.lastJudged = arrival;
    const releasedAt = Math.max(arrivedAt, Math.min(this.since, this.layer.clock.now));
    const startedAt = this.now;
    const cost = work && this.spendOn(message, 'verify', work);
    const phases = {
      wait: before.wait,
      sign: before.sign,
      network: before.network,
      held: before.held + releasedAt - arrivedAt,
      queue: before.queue + startedAt - releasedAt,
      verify: before.verify + this.now - startedAt,
    };
    const { node } = this;
    this.emit({ type: 'auth-judgement', message, authenticator, phases, node, result, cause }, cost);
  }

  private spendOn(message: Own, phase: 'sign' | 'verify', work: Work): Cost | undefined {
    const from = this.now;
    const cost = this.charge(work);
    this.layer.hooks.worked?.(this.node, phase, message, from, this.now);
    return cost;
  }

  /** Only a core's time advances the job. A node with `hardware` also gets the cost, whose rest its engines do after that. */
  private charge(work: Work): Cost | undefined {
    const { hooks, setup } = this.layer;
    hooks.spent?.(work);
    const cost = setup.hardware?.[this.node]?.costOf(work);
    this.now += cost ? cost.coreNs : setup.prices[this.node]!(work);
    return cost;
  }

  private taskJob(task: unknown, since: Ns): AuthJob<Own> {
    return { kind: 'task', stream: this.stream, since, side: this.side, task };
  }

  private emit(output?: AuthOutput<Own>, cost?: Cost): void {
    this.layer.emit(this, this.now, output, cost);
  }
}
