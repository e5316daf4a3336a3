// Faults strike the bays, and each source publishes what its bay shows.
import type { Message } from '../../auth/protocol.ts';
import type { Scheduler } from '../../engine/clock.ts';
import { exponentialGap, randomStream } from '../../engine/random.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import { trafficEnd } from '../../run/common-params.ts';
import type { Substation } from './params.ts';
import type { BayState, Publication, StreamSource } from './source.ts';
import { PHASES } from './sv-payload.ts';

export type StationMessage = Message & Pick<Publication, 'trips' | 'event' | 'eventAt'>;

export type PublisherEvent =
  | { type: 'random-fault'; bay: number }
  | { type: 'fault-over'; bay: number; fault: number }
  /** This event is ignored if its source restarts on a change and the bay has changed again since. */
  | { type: 'publish'; stream: number; index: number; changes: number };

export const newPublishersState = (seed: number, bays: number) => ({
  bays: Array.from({ length: bays }, (): BayState => ({
    faultedPhase: null,
    changes: 0,
    changedAt: 0,
    faults: 0,
  })),
  random: Array.from({ length: bays }, (_, bay) => randomStream(seed, 'faults', bay)),
});
export type PublishersState = ReturnType<typeof newPublishersState>;

interface PublisherHooks {
  published(stream: number, publication: Publication): void;
  faulted(bay: number, on: boolean): void;
}

export class Publishers {
  private readonly endNs: Ns;

  constructor(
    private readonly scenario: Substation,
    private readonly sources: StreamSource[],
    private readonly state: PublishersState,
    private readonly clock: Scheduler<PublisherEvent>,
    private readonly hooks: PublisherHooks,
  ) {
    this.endNs = trafficEnd(scenario);
  }

  /** A recording has no random faults. */
  start(recorded: boolean): void {
    this.sources.forEach(({ firstAt }, stream) =>
      this.schedule(firstAt, { type: 'publish', stream, index: 0, changes: 0 }),
    );
    if (recorded || this.scenario.faultsPerS === 0) return;
    this.state.bays.forEach((_, bay) => this.awaitFault(bay));
  }

  handle(event: PublisherEvent): void {
    if (event.type === 'random-fault') {
      this.fault(event.bay);
      this.awaitFault(event.bay);
    } else if (event.type === 'fault-over') {
      if (event.fault === this.state.bays[event.bay]!.faults) this.change(event.bay, null);
    } else {
      const { bay, restartsOnChange } = this.sources[event.stream]!;
      if (!restartsOnChange || event.changes === this.state.bays[bay]!.changes)
        this.publish(event.stream, event.index);
    }
  }

  /** Faults take the phases in turn, so one that strikes during another still changes the state. */
  fault(bay: number): void {
    const fault = ++this.state.bays[bay]!.faults;
    this.change(bay, fault % PHASES);
    this.schedule(this.clock.now + fromMs(this.scenario.faultMs), { type: 'fault-over', bay, fault });
  }

  private change(bay: number, faultedPhase: number | null): void {
    const state = this.state.bays[bay]!;
    Object.assign(state, { faultedPhase, changes: state.changes + 1, changedAt: this.clock.now });
    this.hooks.faulted(bay, faultedPhase !== null);
    this.sources.forEach((source, stream) => {
      if (source.bay === bay && source.restartsOnChange) this.publish(stream, 0);
    });
  }

  private publish(stream: number, index: number): void {
    const source = this.sources[stream]!;
    const bay = this.state.bays[source.bay]!;
    const publication = source.publish(index, bay);
    this.schedule(this.clock.now + publication.nextInNs, {
      type: 'publish',
      stream,
      index: index + 1,
      changes: bay.changes,
    });
    this.hooks.published(stream, publication);
  }

  private awaitFault(bay: number): void {
    const meanNs = (1e9 * this.state.bays.length) / this.scenario.faultsPerS;
    this.schedule(this.clock.now + exponentialGap(this.state.random[bay]!, meanNs), {
      type: 'random-fault',
      bay,
    });
  }

  private schedule(at: Ns, event: PublisherEvent): void {
    if (at < this.endNs) this.clock.at(at, event);
  }
}
