// Measures the channel and the processors, and makes the trace events for the map. Both wireless kinds use it.
import type { AuthLayer } from '../../auth/layer/layer.ts';
import type { Message } from '../../auth/protocol.ts';
import type { Scheduler } from '../../engine/clock.ts';
import { ratio } from '../../base/math.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import type { FrameCounts, Grid, GridBlock, SentFrame, RadioLink, Reception } from '../../net/link.ts';
import type { Road } from '../../net/movement/highway.ts';
import type { Movement } from '../../net/movement/movement.ts';
import type { Positions } from '../../net/movement/positions.ts';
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
  /** Set where the radio is LTE-V2X. */
  grid?: Grid;
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
}

/** Running totals of the network, as they stood at some time. */
interface ChannelReading {
  at: Ns;
  busyNs: Float64Array;
}

interface Reading extends ChannelReading {
  cpuNs: number[];
  frames: FrameCounts;
}

export interface MonitorState {
  lastStep?: ChannelReading;
  /** The readings at the start and at the end of the counted traffic. */
  window: Reading[];
}

export const newMonitorState = (): MonitorState => ({ window: [] });

export interface ChannelResult {
  /**
   * The share of the counted time for which a frame was on the air at a node, over those that heard any. On
   * LTE-V2X it is the share of subchannels.
   */
  channelLoad: number;
  /** Transmissions in the counted time. `abandoned` are those given up after every retry. */
  frames: FrameCounts;
  /** Each node's processor time during the counted time. */
  cpuMs: number[];
}

/** A window event marks the start or the end of the counted traffic. */
export interface WindowEvent {
  type: 'window';
}

export class ChannelMonitor<Own extends Message> {
  private readonly nodes: number[];

  constructor(
    private readonly radio: RadioLink<never>,
    private readonly positions: Positions,
    private readonly auth: AuthLayer<Own>,
    private readonly clock: Scheduler<WindowEvent>,
    private readonly state: MonitorState,
  ) {
    this.nodes = [...auth.setup.prices.keys()];
  }

  awaitTraffic(scenario: { warmupS: number; durationS: number }): void {
    for (const at of [fromS(scenario.warmupS), trafficEnd(scenario)]) this.clock.at(at, { type: 'window' });
  }

  readWindow(): void {
    this.state.window.push(this.read());
  }

  sample(): Record<string, number> {
    const reading = this.readChannel();
    const channelLoad = loadBetween(this.state.lastStep, reading);
    this.state.lastStep = reading;
    let nodesOn = 0;
    let jobs = 0;
    let longestBacklog = 0;
    for (const node of this.nodes) {
      if (!this.radio.isOn(node)) continue;
      const backlog = this.auth.backlog(node);
      nodesOn++;
      jobs += backlog;
      longestBacklog = Math.max(longestBacklog, backlog);
    }
    return { channelLoad, backlog: ratio(jobs, nodesOn), longestBacklog };
  }

  report(): ChannelResult {
    const [start = this.read(), end = this.read()] = this.state.window;
    const frames = { ...end.frames };
    for (const key of Object.keys(frames) as (keyof typeof frames)[]) frames[key] -= start.frames[key];
    return {
      channelLoad: loadBetween(start, end),
      frames,
      cpuMs: end.cpuNs.map((ns, node) => (ns - start.cpuNs[node]!) / 1e6),
    };
  }

  nodeEvent(node: number): TraceEvent {
    const { radio, positions, clock } = this;
    const { vx, vy, present } = positions.leg(node);
    const state = !present ? 'absent' : radio.isOn(node) ? 'on' : 'off';
    const backlog = this.auth.backlog(node);
    return {
      type: 'node',
      ...instant(clock.now),
      node,
      ...positions.position(node),
      vx,
      vy,
      state,
      backlog,
    };
  }

  /** Where each node is, and the transport blocks that the grid still shows. */
  nodeEvents(): TraceEvent[] {
    const blocks = this.radio.recentBlocks?.() ?? [];
    return [...this.nodes.map((node) => this.nodeEvent(node)), ...blocks.map(blockEvent)];
  }

  private readChannel(): ChannelReading {
    const busyNs = new Float64Array(this.nodes.length);
    for (const node of this.nodes) busyNs[node] = this.radio.busyNs(node);
    return { at: this.clock.now, busyNs };
  }

  private read(): Reading {
    return {
      ...this.readChannel(),
      cpuNs: this.nodes.map((node) => this.auth.processors.busyNs(node)),
      frames: { ...this.radio.frameCounts },
    };
  }
}

function loadBetween(start: ChannelReading | undefined, end: ChannelReading): number {
  let busyNs = 0;
  let busyNodes = 0;
  for (let node = 0; node < end.busyNs.length; node++) {
    const ns = end.busyNs[node]! - (start ? start.busyNs[node]! : 0);
    if (ns <= 0) continue;
    busyNs += ns;
    busyNodes++;
  }
  return ratio(busyNs, busyNodes * (end.at - (start?.at ?? 0)));
}

/** All the nodes that received a broadcast, whether or not it was meant for them. */
export const receiversOf = ({ audience, losses, others }: Reception): number[] => [
  ...audience.filter((_, i) => !losses[i]),
  ...others,
];

export const blockEvent = (block: GridBlock): TraceEvent => ({
  type: 'block',
  from: fromMs(block.subframe),
  until: fromMs(block.subframe + 1),
  ...block,
});

export function frameEvent(
  { sender, to, start, end, payload }: SentFrame<unknown>,
  message: Message | undefined,
): TraceEvent {
  const carries = !payload ? 'routing' : message ? 'data' : 'control';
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
