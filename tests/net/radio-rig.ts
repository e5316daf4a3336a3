import { EventLoop, newClock, type Clock } from '../../sim/engine/clock.ts';
import { fromS, type Ns } from '../../sim/engine/time.ts';
import { fixed } from '../../sim/net/movement/fixed.ts';
import {
  newWireless,
  Wireless,
  type AccessClass,
  type DropReason,
  type RadioFrame,
  type RadioConfig,
  type Reception,
  type WirelessConfig,
  type WirelessEvent,
  type WirelessState,
} from '../../sim/net/wireless.ts';

export interface Parcel {
  id: number;
  bytes: number;
}

export type Action =
  | { type: 'send'; node: number; to: number; bytes: number; accessClass?: AccessClass }
  | { type: 'broadcast'; node: number; bytes: number; accessClass?: AccessClass }
  | { type: 'switch'; node: number; on: boolean }
  | { type: 'move'; node: number; x: number; y: number };

/** Everything that changes in a run, as plain data. Parcels are numbered in the order of sending. */
export interface Run {
  clock: Clock<WirelessEvent | Action>;
  wireless: WirelessState<Parcel>;
  parcels: number;
  frames: RadioFrame<Parcel>[];
  hops: { id: number; node: number; hops: number; at: Ns }[];
  arrivals: { id: number; node: number; hops: number; at: Ns }[];
  drops: { id: number; node: number; reason: DropReason }[];
  broadcasts: ({ id: number; at: Ns } & Reception)[];
  found: [node: number, destination: number, hops: number][];
  broken: [node: number, destination: number][];
}

/** A network that follows a script, forwards at once, and writes down all that it is told. */
export class Rig {
  readonly run: Run;
  readonly network: Wireless<Parcel>;
  readonly loop: EventLoop<WirelessEvent | Action>;
  /** What each relay adds to a parcel. */
  growthBytes = 0;

  constructor(config: WirelessConfig, checkpoint?: Run) {
    const run: Run = checkpoint ?? {
      clock: newClock(),
      wireless: newWireless(config),
      parcels: 0,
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
    this.network = new Wireless(config, run.wireless, this.loop, {
      received: (node, _from, { id, bytes }, envelope) => {
        const arrived = node === envelope.destination;
        (arrived ? run.arrivals : run.hops).push({ id, node, hops: envelope.hops, at: this.loop.now });
        const grown = { id, bytes: bytes + this.growthBytes };
        if (!arrived) this.network.forward(node, envelope, grown.bytes, grown);
      },
      dropped: ({ id }, node, reason) => run.drops.push({ id, node, reason }),
      broadcastOver: (_sender, { id }, reception) =>
        run.broadcasts.push({ id, at: this.loop.now, ...reception }),
      transmitted: (frame) => run.frames.push(frame),
      routeFound: (...route) => run.found.push(route),
      routeBroken: (...route) => run.broken.push(route),
    });
    if (!checkpoint) this.network.start();
  }

  at(seconds: number, ...actions: Action[]): this {
    for (const action of actions) this.loop.at(fromS(seconds), action);
    return this;
  }

  until(seconds: number): Run {
    this.loop.run(fromS(seconds), (event) =>
      /^(radio|route)-/.test(event.type) ? this.network.handle(event) : this.act(event),
    );
    return this.run;
  }

  private act(action: Action): void {
    const { network } = this;
    if (action.type === 'switch') return network.setOn(action.node, action.on);
    if (action.type === 'move') return network.moveTo(action.node, action);
    const { node, bytes, accessClass } = action;
    const parcel = { id: this.run.parcels++, bytes };
    if (action.type === 'send') network.send(node, action.to, bytes, parcel, accessClass);
    else network.broadcast(node, bytes, parcel, accessClass);
  }
}

/** Nodes that stand at these distances along a road. */
export const onRoad = (
  xs: number[],
  radio: RadioConfig,
  routing: WirelessConfig['routing'] = { protocol: 'static' },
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
