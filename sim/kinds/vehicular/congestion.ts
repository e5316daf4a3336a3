// Congestion control as in SAE J2945/1, 6.3.8: a vehicle sends less often as more vehicles are heard nearby, and with less
// power as the channel fills. Sending early for a tracking error is left out. Warnings keep their full power.
import { clamp } from '../../base/math.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { trafficEnd } from '../../run/common-params.ts';
import type { RoadContext } from './road.ts';

const PERIOD_NS = fromMs(100);
const NEARBY_M = 100;
/** A vehicle counts for this long after it was last heard. It is longer than the longest interval. */
const MEMORY_NS = fromS(1);
const DENSITY_WEIGHT = 0.05;
/** The interval is 100 ms for every 25 vehicles, up to 600 ms. */
const INTERVAL_PER_VEHICLE_MS = 100 / 25;
const LONGEST_INTERVAL_MS = 600;
/** The load is smoothed, since it would otherwise swing with the power from one period to the next. */
const LOAD_WEIGHT = 0.5;
const POWER = { fromLoad: 0.5, toLoad: 0.8, mostCutDb: 10 };

export interface CongestionEvent {
  type: 'congestion';
}

/** By node. It is empty while congestion control is off. `heard` has the time at which each nearby vehicle was last heard. */
export type CongestionState = { heard: Map<number, Ns>; density: number; busyNs: Ns; load: number }[];

export class CongestionControl {
  constructor(
    private readonly context: RoadContext<CongestionEvent>,
    private readonly state: CongestionState,
  ) {}

  /** The smoothed density takes seconds to settle, so each vehicle starts as if it had heard those near it all along. */
  start(): void {
    const { plan, positions, clock } = this.context;
    if (!plan.scenario.congestionControl) return;
    for (const node of plan.names.keys()) {
      const nearby = positions.within(node, Math.min(NEARBY_M, plan.scenario.rangeM));
      const heard = new Map(nearby.map((other) => [other, 0]));
      this.state.push({ heard, density: heard.size, busyNs: 0, load: 0 });
    }
    clock.at(PERIOD_NS, { type: 'congestion' });
  }

  get isOn(): boolean {
    return this.state.length > 0;
  }

  hear(sender: number, receivers: number[]): void {
    const { positions, clock } = this.context;
    for (const node of receivers)
      if (positions.distance(node, sender) <= NEARBY_M) this.state[node]!.heard.set(sender, clock.now);
  }

  /** The seconds from one of a vehicle's safety messages to its next. */
  intervalS(node: number): number {
    const stretchedMs = Math.min(
      LONGEST_INTERVAL_MS,
      INTERVAL_PER_VEHICLE_MS * (this.state[node]?.density ?? 0),
    );
    return Math.max(1 / this.context.plan.scenario.beaconsPerS, stretchedMs / 1000);
  }

  update(): void {
    const { plan, radio, clock } = this.context;
    this.state.forEach((vehicle, node) => {
      for (const [other, at] of vehicle.heard) if (clock.now - at > MEMORY_NS) vehicle.heard.delete(other);
      vehicle.density += DENSITY_WEIGHT * (vehicle.heard.size - vehicle.density);
      const busyNs = radio.busyNs(node);
      vehicle.load += LOAD_WEIGHT * ((busyNs - vehicle.busyNs) / PERIOD_NS - vehicle.load);
      vehicle.busyNs = busyNs;
      const excess = (vehicle.load - POWER.fromLoad) / (POWER.toLoad - POWER.fromLoad);
      radio.limitPower(node, POWER.mostCutDb * clamp(excess, 0, 1));
    });
    if (clock.now < trafficEnd(plan.scenario)) clock.at(clock.now + PERIOD_NS, { type: 'congestion' });
  }
}
