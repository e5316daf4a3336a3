import { EventLoop, newClock, type Clock } from '../../sim/engine/clock.ts';
import { fromS, type Ns } from '../../sim/engine/time.ts';
import { PRIORITY, type Reception } from '../../sim/net/link.ts';
import { LINK_MODELS } from '../../sim/net/models.ts';
import { fixed } from '../../sim/net/movement/fixed.ts';
import type { Leg } from '../../sim/net/movement/movement.ts';
import { firstLegs, Positions } from '../../sim/net/movement/positions.ts';
import {
  Network,
  newNetworkState,
  type DropReason,
  type NetworkConfig,
  type NetworkEvent,
  type NetworkFrame,
  type NetworkHooks,
  type NetworkState,
} from '../../sim/net/routing/network.ts';
import type { RadioConfig } from '../../sim/net/wifi/config.ts';

const COMMON = { lossExponent: 2.5, fading: null, mtuBytes: 1500, queueFrames: 500, queueLifetimeMs: 500 };

export const WIFI_RADIO: RadioConfig = {
  ...COMMON,
  standard: '802.11b',
  rateMbps: 11,
  rangeM: 250,
  accessClasses: false,
  encapsulation: 'udp',
};

export const VEHICLE_RADIO: RadioConfig = {
  ...COMMON,
  standard: '802.11p',
  rateMbps: 6,
  rangeM: 300,
  accessClasses: true,
  encapsulation: 'bare',
};

type AccessClass = keyof typeof PRIORITY;

export type RigConfig = Omit<NetworkConfig, 'radio'> & { seed: number; radio: RadioConfig };

export interface TestPacket {
  id: number;
  bytes: number;
}

export type Action =
  | { type: 'send'; node: number; to: number; bytes: number }
  | { type: 'broadcast'; node: number; bytes: number; accessClass?: AccessClass }
  | { type: 'switch'; node: number; on: boolean }
  | { type: 'move'; node: number; x: number; y: number };

/** Everything that changes in a run, as plain data. Packets are numbered in the order of sending. */
export interface Run {
  clock: Clock<NetworkEvent | Action>;
  legs: Leg[];
  network: NetworkState<TestPacket>;
  packets: number;
  frames: NetworkFrame<TestPacket>[];
  hops: { id: number; node: number; hops: number; at: Ns }[];
  arrivals: { id: number; node: number; hops: number; at: Ns }[];
  drops: { id: number; node: number; reason: DropReason }[];
  broadcasts: ({ id: number; at: Ns } & Reception)[];
  found: [node: number, destination: number, hops: number][];
  broken: [node: number, destination: number][];
}

/** A network that follows a script, forwards at once, and records every call of its hooks. */
export class Rig {
  readonly run: Run;
  readonly network: Network<TestPacket>;
  readonly positions: Positions;
  readonly loop: EventLoop<NetworkEvent | Action>;
  /** What each relay adds to a packet. */
  growthBytes = 0;

  constructor({ seed, movement, radio, routing }: RigConfig, checkpoint?: Run) {
    const config = { movement, routing, radio: LINK_MODELS.wifi(radio) };
    const run: Run = checkpoint ?? {
      clock: newClock(),
      legs: firstLegs(movement),
      network: newNetworkState(config, seed),
      packets: 0,
      frames: [],
      hops: [],
      arrivals: [],
      drops: [],
      broadcasts: [],
      found: [],
      broken: [],
    };
    this.run = run;
    this.loop = new EventLoop(run.clock);
    const hooks: NetworkHooks<TestPacket> = {
      received: (node, { id, bytes }, envelope) => {
        const arrived = node === envelope.destination;
        (arrived ? run.arrivals : run.hops).push({ id, node, hops: envelope.hops, at: this.loop.now });
        const grown = { id, bytes: bytes + this.growthBytes };
        if (!arrived) this.network.forward(node, envelope, grown.bytes, grown);
      },
      dropped: (node, { id }, reason) => run.drops.push({ id, node, reason }),
      broadcastOver: (_sender, { id }, reception) =>
        run.broadcasts.push({ id, at: this.loop.now, ...reception }),
      transmitted: (frame) => run.frames.push(frame),
      routeFound: (...route) => run.found.push(route),
      routeBroken: (...route) => run.broken.push(route),
    };
    this.positions = new Positions(movement, run.legs, this.loop);
    this.network = new Network(config, run.network, this.loop, hooks, this.positions);
    if (!checkpoint) this.network.start();
  }

  at(seconds: number, ...actions: Action[]): this {
    for (const action of actions) this.loop.at(fromS(seconds), action);
    return this;
  }

  until(seconds: number): Run {
    this.loop.run(fromS(seconds), (event) =>
      /^(link|route)-/.test(event.type) ? this.network.handle(event) : this.act(event),
    );
    return this.run;
  }

  private act(action: Action): void {
    const { network } = this;
    if (action.type === 'switch') return network.setOn(action.node, action.on);
    if (action.type === 'move') return this.positions.moveTo(action.node, action);
    const { node, bytes } = action;
    const packet = { id: this.run.packets++, bytes };
    if (action.type === 'send') network.send(node, action.to, bytes, packet);
    else network.broadcast(node, bytes, packet, PRIORITY[action.accessClass ?? 'routine']);
  }
}

/** Nodes that stand at these distances along a road. */
export const onRoad = (
  xs: number[],
  radio: RadioConfig,
  routing: RigConfig['routing'] = { protocol: 'static' },
): Rig => new Rig({ seed: 1, movement: fixed(xs.map((x) => ({ x, y: 0 }))), radio, routing });

export const send = (node: number, to: number, bytes = 100): Action => ({ type: 'send', node, to, bytes });

export const broadcast = (node: number, bytes = 200, accessClass: AccessClass = 'routine'): Action => ({
  type: 'broadcast',
  node,
  bytes,
  accessClass,
});

export const power = (node: number, on: boolean): Action => ({ type: 'switch', node, on });
export const move = (node: number, x: number, y = 0): Action => ({ type: 'move', node, x, y });
