// What both wireless worlds measure and show of their network.
import type { AuthLayer } from '../../auth/layer/layer.ts';
import type { Message } from '../../auth/protocol.ts';
import type { Scheduler } from '../../engine/clock.ts';
import { ratio, sum } from '../../base/math.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import type { Road } from '../../net/movement/highway.ts';
import type { Movement } from '../../net/movement/movement.ts';
import type { RadioFrame, Reception, Wireless, WirelessEvent } from '../../net/wireless.ts';
import { trafficEnd } from '../../run/common-params.ts';
import { about, instant, type TraceEvent } from '../../run/trace-events.ts';

/** Up to this many nodes, a map has room to say what each is doing. */
export const FEW_NODES = 12;

/** Radio loses a few frames whatever the scheme, so a lane fails only above this share of misses. */
export const RADIO_TOLERANCE = 0.1;

export interface MapScene {
  kind: 'vehicular' | 'adhoc';
  bounds: Movement['bounds'];
  roads: Road[];
  rangeM: number;
  names: string[];
  crowded: boolean;
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
}

/** Running totals of the network, as they stood at some time. */
interface Reading {
  at: Ns;
  busyNs: number[];
  cpuNs: number[];
  frames: Wireless<unknown>['frameCounts'];
}

export interface MeterState {
  lastStep?: Reading;
  /** At the start and the end of the counted traffic. */
  window: Reading[];
}

export interface AirResult {
  /** The share of the counted time for which a frame was on the air at a node, over those that heard any. */
  channelLoad: number;
  /** Transmissions in the counted time. `abandoned` are those given up after every retry. */
  frames: Reading['frames'];
  /** Each node's processor time during it. */
  cpuMs: number[];
}

/** A window event marks the start or the end of the counted traffic. */
export type AirEvent = WirelessEvent | { type: 'window' };

export class ChannelMonitor<Cargo, Own extends Message> {
  private readonly nodes: number[];

  constructor(
    private readonly network: Wireless<Cargo>,
    private readonly auth: AuthLayer<Own>,
    private readonly clock: Scheduler<AirEvent>,
    private readonly state: MeterState,
  ) {
    this.nodes = [...auth.setup.prices.keys()];
  }

  awaitTraffic(scenario: { warmupS: number; durationS: number }): void {
    for (const at of [fromS(scenario.warmupS), trafficEnd(scenario)]) this.clock.at(at, { type: 'window' });
  }

  handle(event: AirEvent): void {
    if (event.type === 'window') this.state.window.push(this.read());
    else this.network.handle(event);
  }

  sample(): Record<string, number> {
    const reading = this.read();
    const channelLoad = loadBetween(this.state.lastStep, reading);
    this.state.lastStep = reading;
    const backlogs = this.nodes
      .filter((node) => this.network.isOn(node))
      .map((node) => this.auth.backlog(node));
    return {
      channelLoad,
      backlog: ratio(sum(backlogs), backlogs.length),
      longestBacklog: Math.max(0, ...backlogs),
    };
  }

  report(): AirResult {
    const [start = this.read(), end = this.read()] = this.state.window;
    const frames = { ...end.frames };
    for (const key of Object.keys(frames) as (keyof typeof frames)[]) frames[key] -= start.frames[key];
    return {
      channelLoad: loadBetween(start, end),
      frames,
      cpuMs: end.cpuNs.map((ns, node) => (ns - start.cpuNs[node]!) / 1e6),
    };
  }

  nodeMark(node: number): TraceEvent {
    const { network, clock } = this;
    const { vx, vy, present } = network.leg(node);
    const state = !present ? 'absent' : network.isOn(node) ? 'on' : 'off';
    const backlog = this.auth.backlog(node);
    return {
      type: 'node',
      ...instant(clock.now),
      node,
      ...network.position(node),
      vx,
      vy,
      state,
      backlog,
    };
  }

  nodeMarks(): TraceEvent[] {
    return this.nodes.map((node) => this.nodeMark(node));
  }

  private read(): Reading {
    return {
      at: this.clock.now,
      busyNs: this.nodes.map((node) => this.network.busyNs(node)),
      cpuNs: this.nodes.map((node) => this.auth.processors.busyNs(node)),
      frames: { ...this.network.frameCounts },
    };
  }
}

function loadBetween(start: Reading | undefined, end: Reading): number {
  const busy = end.busyNs.map((ns, node) => ns - (start?.busyNs[node] ?? 0)).filter((ns) => ns > 0);
  return ratio(sum(busy), busy.length * (end.at - (start?.at ?? 0)));
}

/** All that received a broadcast, whether or not it was meant for them. */
export const hearersIn = ({ audience, losses, others }: Reception): number[] => [
  ...audience.filter((_, i) => !losses[i]),
  ...others,
];

export function airMark(
  { sender, to, kind, start, end }: RadioFrame<unknown>,
  message: Message | undefined,
): TraceEvent {
  const carries = kind !== 'data' ? 'routing' : message ? 'data' : 'control';
  return {
    type: 'air',
    from: start,
    until: end,
    node: sender,
    to,
    carries,
    about: message && about(message),
  };
}
