// A lane runs one scheme in its own copy of the world. Lanes share a plan and a seed, and nothing else.
import { newAuthState, type AuthEvent, type AuthState } from '../auth/layer/contract.ts';
import { AuthLayer } from '../auth/layer/layer.ts';
import { EventLoop, newClock, type Clock } from '../engine/clock.ts';
import { clear, percentile } from '../engine/histogram.ts';
import { fromMs, fromS, toUs, type Ns } from '../engine/time.ts';
import type { Scenario } from './common-params.ts';
import type { World } from './kind.ts';
import { Ledger, newLedgerState, type LedgerState } from './ledger.ts';
import type { LaneSample } from './result.ts';
import { about, instant, type Observer } from './trace-events.ts';
import { newReserveWatchState, ReserveWatch, type ReserveWatchState } from './reserve-watch.ts';
import type { LaneSetup, Setup } from './setup.ts';

/** A run is cut into this many steps, each of which adds a point to every lane's time series. */
export const STEPS = 120;

/** An event of the authentication layer or of the world, or an intervention with its index in the scenario. */
interface LaneEvent {
  type: string;
  index?: number;
}

/** The state is all plain data, so a structured clone of it is a checkpoint. */
export interface LaneState {
  clock: Clock<LaneEvent>;
  auth: AuthState;
  ledger: LedgerState;
  reserves: ReserveWatchState;
  world: unknown;
  series: LaneSample[];
}

export const stepEnd = ({ endNs }: Setup, step: number): Ns => Math.round((endNs * step) / STEPS);

/** With the freshness check on, a replay does no harm at a receiver that missed the original message. */
const allowsFirstCopies = ({ freshnessCheck, interventions }: Scenario): boolean =>
  freshnessCheck === true && (interventions as { kind: string }[]).some(({ kind }) => kind === 'replay');

export class Lane {
  readonly state: LaneState;
  readonly auth: AuthLayer;
  readonly world: World;
  readonly reserves: ReserveWatch;
  private readonly loop: EventLoop<LaneEvent>;
  private readonly ledger: Ledger;

  /** Starts at time zero, or continues from `restored`, which it then modifies. */
  constructor(
    private readonly setup: Setup,
    readonly of: LaneSetup,
    observe?: Observer,
    restored?: LaneState,
  ) {
    const { plan, scenario } = setup;
    this.state = restored ?? {
      clock: newClock(),
      auth: newAuthState(of.auth),
      ledger: newLedgerState(plan.streams.length, allowsFirstCopies(scenario)),
      reserves: newReserveWatchState(),
      world: plan.newState(of.auth),
      series: [],
    };
    const clock = (this.loop = new EventLoop(this.state.clock));
    const ledger = (this.ledger = new Ledger(
      this.state.ledger,
      clock,
      plan.streams.map((_, stream) => fromMs(plan.deadlinesMs?.[stream] ?? scenario.deadlineMs)),
      fromS(scenario.warmupS),
      (message, at, delivery) => {
        observe?.({
          type: 'delivery',
          ...instant(clock.now),
          delivery: { ...delivery },
          about: about(message),
        });
        this.world.settled?.(message, at, delivery);
      },
    ));
    const auth = (this.auth = new AuthLayer(of.auth, this.state.auth, clock, {
      signing: ({ stream }) => this.reserves.countSigned(stream),
      transmit: (packet) => this.world.transmit(packet),
      transmitControl: (control) => this.world.transmitControl(control),
      unsent: (message, cause) => ledger.lose(message, cause),
      judged: (judgement) => this.world.judged(judgement),
      held: (node, message) => ledger.held(message, node),
      scenarioJobDone: (then) => this.world.scenarioJobDone?.(then),
      worked:
        observe &&
        ((node, phase, message, from, until) =>
          observe({ type: 'work', node, phase, from, until, about: about(message) })),
    }));
    this.reserves = new ReserveWatch(this.state.reserves, auth, this.state.ledger.tally, scenario);
    this.world = plan.world(this.state.world, {
      clock: clock as EventLoop<unknown>,
      auth,
      ledger,
      scheme: of.scheme,
      params: of.params,
      certificate: of.certificate,
      observe,
    });
    if (restored) return;
    auth.start();
    this.world.start();
    (scenario.interventions as { atS: number }[]).forEach(({ atS }, index) =>
      clock.at(fromS(atS), { type: 'intervention', index }),
    );
  }

  get now(): Ns {
    return this.loop.now;
  }

  /** The steps that are complete. */
  get steps(): number {
    return this.state.series.length;
  }

  /** Runs toward the end of the current step, stopping early at `until` or after `most` events. */
  advance(most = Infinity, until = Infinity): void {
    const end = stepEnd(this.setup, this.steps + 1);
    const stop = Math.min(end, until);
    while (this.reserves.nextReadingAt <= stop) {
      if (!this.loop.run(this.reserves.nextReadingAt, this.dispatch, most)) return;
      this.reserves.takeReading();
    }
    if (!this.loop.run(stop, this.dispatch, most) || until < end) return;
    this.addPoint();
    if (this.steps === STEPS) this.ledger.close();
  }

  private readonly dispatch = (event: LaneEvent): void => {
    if (!this.auth.handle(event as AuthEvent)) {
      if (event.type === 'intervention') this.world.intervene(event.index!);
      else this.world.handle(event);
    }
    this.reserves.afterEvent();
  };

  private addPoint(): void {
    const { tally } = this.state.ledger;
    const recent = (percent: number) =>
      tally.recent.count > 0 ? toUs(percentile(tally.recent, percent)) : null;
    this.state.series.push({
      timeS: this.now / 1e9,
      p50Us: recent(50),
      p99Us: recent(99),
      reserve: this.auth.lowestReserve(),
      ...this.world.sample?.(),
    });
    if (tally.recent.count > 0) clear(tally.recent);
  }
}
