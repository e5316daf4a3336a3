// A multi-hop network: a routing protocol on top of a radio that can send to one neighbour.
import type { Scheduler } from '../../engine/clock.ts';
import {
  PRIORITY,
  type LinkEvent,
  type SentFrame,
  type LinkLoss,
  type LinkState,
  type RadioHooks,
  type RadioLink,
  type RadioModel,
} from '../link.ts';
import type { Movement } from '../movement/movement.ts';
import type { Positions } from '../movement/positions.ts';
import { Aodv } from './aodv/aodv.ts';
import type { AodvHooks } from './aodv/context.ts';
import { ALL_NEIGHBOURS, messageBytes, type AodvMessage } from './aodv/messages.ts';
import { newAodvNode, type AodvEvent, type AodvNode } from './aodv/state.ts';
import { StaticRoutes, type Envelope, type RouteLoss, type Router } from './router.ts';

const HOP_LIMIT = 64;

export interface NetworkConfig {
  movement: Movement;
  radio: RadioModel;
  routing: { protocol: 'static'; inOrder?: boolean } | { protocol: 'aodv'; hellos: boolean };
}

/** Events name nodes and never hold a payload, so the clock and the state may be cloned apart. */
export type NetworkEvent = LinkEvent | AodvEvent;

export type DropReason = LinkLoss | RouteLoss;

export type NetworkFrame<Payload> = SentFrame<Payload> & { kind: 'data' | 'ack' | AodvMessage['kind'] };

/** Each `send` or `forward` ends in one call of `received` or of `dropped`. The optional hooks must not send. */
export interface NetworkHooks<Payload> extends Pick<RadioHooks<Payload>, 'broadcastOver'> {
  /** A datagram has made a hop. Unless `node` is its destination, it goes on only if it is forwarded. */
  received(node: number, payload: Payload, envelope: Envelope): void;
  dropped(node: number, payload: Payload, reason: DropReason): void;
  transmitted?: (frame: NetworkFrame<Payload>) => void;
  routeFound?(node: number, destination: number, hops: number): void;
  /** A broken link has taken away an active route of `node`, whether or not data was using it. */
  routeBroken?(node: number, destination: number): void;
}

interface Data<Payload> {
  kind: 'data';
  envelope: Envelope;
  bytes: number;
  payload: Payload;
}

type Datagram<Payload> = Data<Payload> | { kind: 'broadcast'; payload: Payload } | AodvMessage;

export interface NetworkState<Payload> {
  link: LinkState;
  /** Empty under static routing. */
  aodv: AodvNode<Data<Payload>>[];
  /** The routing messages handed to the radio, and their size with all headers. */
  routingCounts: { messages: number; bytes: number };
}

export const newNetworkState = <Payload>(
  { movement: { nodes }, radio, routing }: NetworkConfig,
  seed: number,
): NetworkState<Payload> => ({
  link: radio.newState(seed, nodes),
  aodv: Array.from({ length: routing.protocol === 'aodv' ? nodes : 0 }, (_, node) => newAodvNode(seed, node)),
  routingCounts: { messages: 0, bytes: 0 },
});

/** The network as seen by code that sends only some of its kinds of payload. */
export type NetworkPort<Payload> = Omit<Network<Payload>, 'radio'> & { radio: RadioLink<never> };

export class Network<Payload> {
  readonly radio: RadioLink<Datagram<Payload>>;
  private readonly aodv: Aodv<Data<Payload>> | null;
  private readonly router: Router<Data<Payload>>;

  constructor(
    private readonly config: NetworkConfig,
    private readonly state: NetworkState<Payload>,
    clock: Scheduler<NetworkEvent>,
    private readonly hooks: NetworkHooks<Payload>,
    positions: Positions,
  ) {
    const { movement, radio, routing } = config;
    this.radio = radio.open(state.link, clock, this.radioHooks(), positions);
    const path = this.routingHooks();
    this.aodv = routing.protocol === 'aodv' ? new Aodv({ nodes: state.aodv, clock, hooks: path }) : null;
    this.router =
      this.aodv ?? new StaticRoutes(movement, radio.rangeM, path, 'inOrder' in routing && routing.inOrder);
  }

  /** Starts the routing timers. Call it once for a new state, and not after restoring a checkpoint. */
  start(): void {
    const { routing } = this.config;
    if (routing.protocol === 'aodv') this.aodv!.start(routing.hellos);
  }

  handle(event: NetworkEvent): void {
    if (event.type.startsWith('link-')) this.radio.handle(event as LinkEvent);
    else this.aodv!.handle(event as AodvEvent);
  }

  /**
   * Sends to the node's neighbours. To flood, let each node repeat the payload after a random wait of a few
   * milliseconds. A frame that finds the channel idle draws no backoff, so relays that act together collide.
   */
  broadcast(node: number, bytes: number, payload: Payload, priority = PRIORITY.routine): void {
    this.radio.send(node, this.radio.neighbours(node), bytes, priority, { kind: 'broadcast', payload });
  }

  /** Starts a datagram on its way, and first finds a route if it has none. */
  send(node: number, destination: number, bytes: number, payload: Payload): void {
    this.forward(node, { origin: node, destination, hops: 0 }, bytes, payload);
  }

  /** Passes on a datagram that `node` has received with this envelope, at any later time and any size. */
  forward(node: number, envelope: Envelope, bytes: number, payload: Payload): void {
    if (node === envelope.destination) throw new Error(`Node ${node} sends a datagram to itself`);
    if (!this.radio.isOn(node)) this.hooks.dropped(node, payload, 'sender-off');
    else if (envelope.hops >= HOP_LIMIT) this.hooks.dropped(node, payload, 'hop-limit');
    else this.router.route(node, { kind: 'data', envelope, bytes, payload });
  }

  /** Switching a node off drops what it has queued, and what waits for a route. */
  setOn(node: number, on: boolean): void {
    this.radio.setOn(node, on);
    if (!on) this.aodv?.switchedOff(node);
  }

  /** The neighbour to which `node` would hand a datagram now, if it has a route. */
  nextHop(node: number, destination: number): number | undefined {
    return this.router.nextHop(node, destination);
  }

  /** The nodes that a datagram would pass now, both ends included; null if the tables do not lead there. */
  route(origin: number, destination: number): number[] | null {
    const path = [origin];
    for (let node: number | undefined = origin; node !== destination; path.push(node)) {
      node = this.router.nextHop(node, destination);
      if (node === undefined || path.includes(node)) return null;
    }
    return path;
  }

  private routingHooks(): AodvHooks<Data<Payload>> {
    const { hooks, radio } = this;
    return {
      transmit: (node, nextHop, data) => radio.unicast!(node, nextHop, data.bytes, PRIORITY.routine, data),
      drop: (node, { payload }, reason) => hooks.dropped(node, payload, reason),
      send: (node, to, message) => {
        if (!radio.isOn(node)) return;
        const bytes = messageBytes(message);
        const count = this.state.routingCounts;
        count.messages++;
        count.bytes += radio.cost(bytes).wireBytes;
        if (to === ALL_NEIGHBOURS) radio.send(node, [], bytes, PRIORITY.routine, message);
        else radio.unicast!(node, to, bytes, PRIORITY.routine, message);
      },
      routeFound: (node, destination, hops) => hooks.routeFound?.(node, destination, hops),
      routeBroken: (node, destination) => hooks.routeBroken?.(node, destination),
    };
  }

  private radioHooks(): RadioHooks<Datagram<Payload>> {
    const { hooks } = this;
    const { transmitted } = hooks;
    return {
      received: (node, from, datagram) => {
        if (datagram.kind === 'data') {
          const { origin, destination, hops } = datagram.envelope;
          this.aodv?.dataReceived(node, origin);
          hooks.received(node, datagram.payload, { origin, destination, hops: hops + 1 });
        } else if (datagram.kind !== 'broadcast') this.aodv!.messageReceived(node, from, datagram, true);
      },
      unacknowledged: (from, to) => this.aodv?.linkFailed(from, to),
      lost(from, _, datagram, cause) {
        if (datagram.kind === 'data') hooks.dropped(from, datagram.payload, cause);
      },
      broadcastOver: (sender, datagram, reception) => {
        if (datagram.kind === 'broadcast') hooks.broadcastOver(sender, datagram.payload, reception);
        else if (datagram.kind !== 'data') {
          for (const node of reception.others) this.aodv!.messageReceived(node, sender, datagram, false);
        }
      },
      transmitted:
        transmitted &&
        (({ payload: datagram, ...frame }) =>
          datagram && 'payload' in datagram
            ? transmitted({ ...frame, kind: 'data', payload: datagram.payload })
            : transmitted({ ...frame, kind: datagram?.kind ?? 'ack' })),
    };
  }
}
