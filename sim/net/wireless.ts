// The wireless network as a scenario sees it. It moves bytes, and never looks into the cargo.
//
//   const state = newWireless<Cargo>(config);
//   const network = new Wireless(config, state, loop, hooks);
//   network.start();
//   loop.run(until, (event) => …);   // passing each WirelessEvent to network.handle
//
// A clone of the state and of the clock is a checkpoint: build a new Wireless over it, without `start`.
import type { Scheduler } from '../engine/clock.ts';
import type { Ns } from '../engine/time.ts';
import type { Point } from './movement/fixed.ts';
import type { Leg } from './movement/movement.ts';
import { firstLegs, Positions } from './movement/positions.ts';
import type { AccessClass } from './wifi/config.ts';
import { Mac, type MacHooks } from './wifi/mac.ts';
import { EVERYBODY } from './wifi/antenna.ts';
import { reachM } from './wifi/propagation.ts';
import { newRadio, type FrameCounts, type RadioState } from './wifi/station.ts';
import { Aodv } from './routing/aodv/aodv.ts';
import type { AodvHooks } from './routing/aodv/context.ts';
import { messageBytes, type AodvMessage } from './routing/aodv/messages.ts';
import { newAodvNode, newRoutingCounts, type AodvNode, type RoutingCounts } from './routing/aodv/state.ts';
import type { Envelope, Router } from './routing/router.ts';
import { StaticRoutes } from './routing/static-routes.ts';
import type { WirelessConfig, WirelessEvent, WirelessHooks } from './wireless-contract.ts';

export * from './wireless-contract.ts';
export { VEHICLE_RADIO, WIFI_RADIO, type AccessClass, type RadioConfig } from './wifi/config.ts';
export { RATES_MBPS, STANDARDS, type Standard } from './wifi/phy.ts';
export type { Reception } from './wifi/station.ts';
export type { Envelope } from './routing/router.ts';

const HOP_LIMIT = 64;

interface Data<Cargo> {
  kind: 'data';
  envelope: Envelope;
  bytes: number;
  accessClass: AccessClass;
  cargo: Cargo;
}

type Payload<Cargo> = Data<Cargo> | { kind: 'broadcast'; cargo: Cargo } | AodvMessage;

export interface WirelessState<Cargo> {
  legs: Leg[];
  radio: RadioState<Payload<Cargo>>;
  /** Empty under static routing. */
  aodv: AodvNode<Data<Cargo>>[];
  routingCounts: RoutingCounts;
}

export const newWireless = <Cargo>({
  seed,
  movement,
  radio,
  routing,
}: WirelessConfig): WirelessState<Cargo> => ({
  legs: firstLegs(movement),
  radio: newRadio(radio, seed, movement.nodes),
  aodv: Array.from({ length: routing.protocol === 'aodv' ? movement.nodes : 0 }, (_, node) =>
    newAodvNode(seed, node),
  ),
  routingCounts: newRoutingCounts(),
});

/** Sizes are those of the payload; the network adds all headers. No query changes the run. */
export class Wireless<Cargo> {
  private readonly positions: Positions;
  private readonly mac: Mac<Payload<Cargo>>;
  private readonly aodv: Aodv<Data<Cargo>> | null;
  private readonly router: Router<Data<Cargo>>;

  constructor(
    private readonly config: WirelessConfig,
    private readonly state: WirelessState<Cargo>,
    private readonly clock: Scheduler<WirelessEvent>,
    private readonly hooks: WirelessHooks<Cargo>,
  ) {
    const { movement, radio, routing } = config;
    this.positions = new Positions(movement, state.legs, clock, reachM(radio.rangeM, radio.fading));
    this.mac = new Mac(radio, state.radio, this.positions, clock, this.macHooks());
    const path = this.routingHooks();
    this.aodv = routing.protocol === 'aodv' ? new Aodv({ nodes: state.aodv, clock, hooks: path }) : null;
    this.router =
      this.aodv ?? new StaticRoutes(movement, radio.rangeM, path, 'inOrder' in routing && routing.inOrder);
  }

  /** Sets the routing timers going. Call it once for a new state. */
  start(): void {
    const { routing } = this.config;
    if (routing.protocol === 'aodv') this.aodv!.start(routing.hellos);
  }

  handle(event: WirelessEvent): void {
    switch (event.type) {
      case 'radio-turn':
      case 'radio-end':
      case 'radio-ack':
      case 'radio-no-ack':
        this.mac.handle(event);
        break;
      default:
        this.aodv!.handle(event);
    }
  }

  /**
   * Sends once, over one hop, with no ACK. `broadcastOver` accounts for every node of `audience`, wherever
   * it is by then; pass the neighbours of an earlier moment if deliveries were counted before signing.
   *
   * To flood, let each node broadcast what it gets for the first time, after a random wait of a few
   * milliseconds. A frame that finds the channel idle draws no backoff, so relays that act together collide.
   */
  broadcast(
    node: number,
    bytes: number,
    cargo: Cargo,
    accessClass: AccessClass = 'routine',
    audience: readonly number[] = this.neighbours(node),
  ): void {
    this.mac.send(node, EVERYBODY, bytes, { kind: 'broadcast', cargo }, accessClass, audience);
  }

  /** Makes the node's next frame draw a backoff, even if it finds the channel idle. */
  hesitate(node: number, accessClass: AccessClass): void {
    this.mac.hesitate(node, accessClass);
  }

  /** Starts a datagram on its way, finding a route first if need be. */
  send(node: number, destination: number, bytes: number, cargo: Cargo, accessClass?: AccessClass): void {
    this.forward(node, { origin: node, destination, hops: 0 }, bytes, cargo, accessClass);
  }

  /** Passes on a datagram that `node` has received with this envelope, at any later time and any size. */
  forward(
    node: number,
    envelope: Envelope,
    bytes: number,
    cargo: Cargo,
    accessClass: AccessClass = 'routine',
  ): void {
    if (node === envelope.destination) throw new Error(`Node ${node} sends a datagram to itself`);
    if (!this.isOn(node)) this.hooks.dropped(cargo, node, 'sender-off');
    else if (envelope.hops >= HOP_LIMIT) this.hooks.dropped(cargo, node, 'hop-limit');
    else this.router.route(node, { kind: 'data', envelope, bytes, accessClass, cargo });
  }

  /** Switching off drops what the node has queued. */
  setOn(node: number, on: boolean): void {
    this.mac.setOn(node, on);
    if (!on) this.aodv?.switchedOff(node);
  }

  /** Puts a node on the map at `point`, where it stays. */
  moveTo(node: number, point: Point): void {
    this.positions.moveTo(node, point);
  }

  /** Whether a node is switched on and on the map. */
  isOn(node: number): boolean {
    return this.mac.medium.isLive(node);
  }

  /** The nodes that are on and within the nominal range, in ascending order. */
  neighbours(node: number): readonly number[] {
    return this.mac.medium.liveWithin(node, this.config.radio.rangeM);
  }

  position(node: number): Point {
    return this.positions.position(node);
  }

  /** A node's present motion: its velocity, and whether it is on the map. */
  leg(node: number): Readonly<Leg> {
    return this.positions.leg(node);
  }

  distance(a: number, b: number): number {
    return this.positions.distance(a, b);
  }

  /** For how long so far a frame, its own included, has been on the air at a node. */
  busyNs(node: number): Ns {
    return this.mac.medium.busyNs(node);
  }

  frames(bytes: number): number {
    return this.mac.framing.frames(bytes);
  }

  /** What a datagram of `bytes` takes on the air over one hop, with the headers of all its fragments. */
  wireBytes(bytes: number): number {
    return this.mac.framing.totalBytes(bytes);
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

  get frameCounts(): Readonly<FrameCounts> {
    return this.state.radio.counts;
  }

  get routingCounts(): Readonly<RoutingCounts> {
    return this.state.routingCounts;
  }

  private routingHooks(): AodvHooks<Data<Cargo>> {
    const { hooks } = this;
    return {
      transmit: (node, nextHop, data) => this.mac.send(node, nextHop, data.bytes, data, data.accessClass),
      drop: (node, { cargo }, reason) => hooks.dropped(cargo, node, reason),
      send: (node, to, message) => {
        if (!this.isOn(node)) return;
        const bytes = messageBytes(message);
        const count = this.state.routingCounts[message.kind];
        count.messages++;
        count.bytes += this.wireBytes(bytes);
        this.mac.send(node, to, bytes, message, 'routine');
      },
      routeFound: (node, destination, hops) => hooks.routeFound?.(node, destination, hops),
      routeBroken: (node, destination) => hooks.routeBroken?.(node, destination),
    };
  }

  private macHooks(): MacHooks<Payload<Cargo>> {
    const { hooks } = this;
    return {
      received: (node, from, payload) => {
        if (payload.kind === 'data') {
          const { origin, destination, hops } = payload.envelope;
          this.aodv?.dataReceived(node, origin);
          hooks.received(node, from, payload.cargo, { origin, destination, hops: hops + 1 });
        } else if (payload.kind !== 'broadcast') this.aodv!.messageReceived(node, from, payload, true);
      },
      gaveUp: (node, to, payload, reason, arrived) => {
        if (reason !== 'sender-off') this.aodv?.linkFailed(node, to);
        if (payload.kind === 'data' && !arrived) hooks.dropped(payload.cargo, node, reason);
      },
      broadcastOver: (sender, payload, reception) => {
        if (payload.kind === 'broadcast') hooks.broadcastOver(sender, payload.cargo, reception);
        else if (payload.kind !== 'data') {
          for (const node of reception.others) this.aodv!.messageReceived(node, sender, payload, false);
        }
      },
      transmitted: (sender, to, payload, airNs) => {
        if (!hooks.transmitted) return;
        const { now } = this.clock;
        const frame = { sender, to: to === EVERYBODY ? null : to, start: now, end: now + airNs };
        if (payload && 'cargo' in payload)
          hooks.transmitted({ ...frame, kind: 'data', cargo: payload.cargo });
        else hooks.transmitted({ ...frame, kind: payload?.kind ?? 'ack' });
      },
    };
  }
}
