// Full-duplex switched Ethernet: store and forward, with eight strict-priority queues (802.1Q) per port.
import { extended } from '../../base/extended.ts';
import type { Scheduler } from '../../engine/clock.ts';
import { dequeue, enqueue, newFifo, type Fifo } from '../../engine/fifo.ts';
import { exponentialGap, randomStream, uniform, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import type { LanLink, LanModel, LinkHooks, LinkLoss, PortUse } from '../link.ts';
import { switchedFabric, type Fabric, type Port, type Topology } from './topology.ts';

const PRIORITIES = 8;
export const SHORTEST_FRAME_BYTES = 60;
const PREAMBLE_AND_FCS_BYTES = 8 + 4;
const GAP_BYTES = 12;

export interface LanSettings {
  linkMbps: number;
  propagationNs: Ns;
  switchDelayNs: Ns;
  /** The time spent in a host's protocol stack, both when sending and when receiving. */
  stackDelayNs: Ns;
  /** The capacity of each priority queue of each port. */
  bufferBytes: number;
  /** The chance that a frame is damaged on a link. */
  loss: number;
  flood: boolean;
  /** How long a ring's spanning tree takes to heal a failure. */
  recoveryNs: Ns;
  /** Poisson cross traffic that each switch port sends on its own, as a share of the link rate. */
  background: { load: number; bytes: number; priority: number };
}

/** The settings that may differ from one network to the next. */
export type PortSettings = Pick<LanSettings, 'linkMbps' | 'background'>;

interface Lan extends Omit<LanSettings, keyof PortSettings>, Fabric {
  hosts: number;
  ports: (Port & PortSettings & { failsAt: Ns })[];
}

export const ethernet = (topology: Topology, settings: LanSettings, byNetwork?: PortSettings[]): LanModel =>
  ethernetOver(switchedFabric(topology, settings.flood, settings.recoveryNs), topology, settings, byNetwork);

/** Ethernet's ports and queues, over any routes. */
export function ethernetOver(
  fabric: Fabric,
  { hosts, failsAt }: Pick<Topology, 'hosts' | 'failsAt'>,
  settings: LanSettings,
  byNetwork: PortSettings[] = [settings],
): LanModel {
  const ports = fabric.ports.map((port) => {
    const { linkMbps, background } = byNetwork[port.network ?? 0]!;
    // Background load leaves every port that passes frames on.
    const load = port.from >= hosts || port.to < hosts ? background.load : 0;
    const downFrom = (port.cable && failsAt?.get(port.cable)) ?? Infinity;
    return extended(port, { linkMbps, background: extended(background, { load }), failsAt: downFrom });
  });
  const lan = extended(extended(settings, fabric), { hosts, ports });
  return {
    backgroundPerS: ports.reduce((sum, port) => sum + 1e9 / backgroundGapNs(port), 0),
    newState: (seed) => newPorts(lan, seed),
    open: <Payload>(
      state: PortState<Payload>[],
      clock: Scheduler<EthernetEvent<Payload>>,
      hooks: LinkHooks<Payload>,
    ) => new Ethernet(lan, state, clock, hooks),
  };
}

interface Frame<Payload> {
  source: number;
  route: number;
  /** From the destination address to the last byte before the frame check sequence. */
  bytes: number;
  priority: number;
  payload: Payload;
}

interface PortState<Payload> {
  /** Background frames are null. */
  queues: Fifo<Frame<Payload> | null>[];
  queuedBytes: number[];
  waiting: number;
  /** Waiting frames that are not background. While there are any, a `link-port-free` event is pending. */
  tracked: number;
  freeAt: Ns;
  wakeAt: Ns;
  nextBackgroundAt: Ns;
  backgroundRandom: Random;
  lossRandom: Random;
  /** These two leave out background frames. */
  offeredNs: Ns;
  dropped: number;
}

type EthernetEvent<Payload> =
  /** A node is ready to pass a frame on, or a host's stack has received one. */
  | { type: 'link-frame' | 'link-arrival'; node: number; frame: Frame<Payload> }
  | { type: 'link-port-free'; port: number };

/** The bytes for which a frame keeps a link busy. */
export const wireBytes = (frameBytes: number): number =>
  Math.max(SHORTEST_FRAME_BYTES, frameBytes) + PREAMBLE_AND_FCS_BYTES + GAP_BYTES;

const transmissionNs = (bytes: number, { linkMbps }: PortSettings): Ns =>
  Math.round((bytes * 8000) / linkMbps);

const backgroundGapNs = (link: PortSettings): number =>
  transmissionNs(wireBytes(link.background.bytes), link) / link.background.load;

const newPorts = (lan: Lan, seed: number): PortState<unknown>[] =>
  lan.ports.map((link, port) => {
    const backgroundRandom = randomStream(seed, 'background', port);
    const loaded = link.background.load > 0;
    return {
      queues: Array.from({ length: PRIORITIES }, () => newFifo()),
      queuedBytes: new Array<number>(PRIORITIES).fill(0),
      waiting: 0,
      tracked: 0,
      freeAt: 0,
      wakeAt: -1,
      nextBackgroundAt: loaded ? exponentialGap(backgroundRandom, backgroundGapNs(link)) : Infinity,
      backgroundRandom,
      lossRandom: randomStream(seed, 'link-loss', port),
      offeredNs: 0,
      dropped: 0,
    };
  });

class Ethernet<Payload> implements LanLink<Payload> {
  constructor(
    private readonly lan: Lan,
    private readonly state: PortState<Payload>[],
    private readonly clock: Scheduler<EthernetEvent<Payload>>,
    private readonly hooks: LinkHooks<Payload>,
  ) {}

  /** The caller cuts its messages into frames, so `bytes` is the size of one frame. */
  send(source: number, group: number, bytes: number, priority: number, payload: Payload): void {
    const frame = { source, route: this.lan.routeOf(group, this.clock.now), bytes, priority, payload };
    this.clock.at(this.clock.now + this.lan.stackDelayNs, { type: 'link-frame', node: source, frame });
  }

  cost(bytes: number) {
    return { frames: 1, wireBytes: wireBytes(bytes) };
  }

  portUse(): PortUse[] {
    return this.lan.ports.map(({ cable, background, opensAt = 0, failsAt }, index) => {
      const { offeredNs, dropped } = this.state[index]!;
      const openNs = Math.max(0, Math.min(this.clock.now, failsAt) - opensAt);
      return { cable, offeredNs: offeredNs + background.load * openNs, dropped };
    });
  }

  handle(event: EthernetEvent<Payload>): void {
    if (event.type === 'link-port-free') {
      this.advance(event.port);
      return;
    }
    const { node, frame } = event;
    if (event.type === 'link-arrival') {
      this.hooks.received(node, frame.source, frame.payload);
      return;
    }
    for (const { port } of this.lan.routes[frame.route]!.onward(node)) this.offer(port, frame);
  }

  private offer(index: number, frame: Frame<Payload>): void {
    const link = this.lan.ports[index]!;
    const port = this.state[index]!;
    const { now } = this.clock;
    if (now >= link.failsAt) {
      this.lose(index, frame, 'link-down');
      return;
    }
    port.offeredNs += transmissionNs(wireBytes(frame.bytes), link);
    this.advance(index);
    if (port.waiting === 0 && port.freeAt <= now) {
      port.freeAt = now;
      this.transmit(index, port, frame);
    } else if (this.admit(index, frame, now)) this.advance(index);
    else {
      port.dropped++;
      this.lose(index, frame, 'buffer-full');
    }
  }

  private lose(port: number, { source, route, payload }: Frame<Payload>, cause: LinkLoss): void {
    this.hooks.lost(source, this.lan.routes[route]!.beyond(port), payload, cause);
  }

  /** Brings a port up to the present time. Background frames have no events, so their arrivals are processed here. */
  private advance(index: number): void {
    const port = this.state[index]!;
    const { now } = this.clock;
    for (;;) {
      const nextStart = port.waiting > 0 ? port.freeAt : Infinity;
      if (port.nextBackgroundAt <= now && port.nextBackgroundAt < nextStart) {
        this.admit(index, null, port.nextBackgroundAt);
        port.nextBackgroundAt += exponentialGap(
          port.backgroundRandom,
          backgroundGapNs(this.lan.ports[index]!),
        );
      } else if (nextStart <= now) this.transmit(index, port, this.takeNext(index, port));
      else break;
    }
    if (port.tracked === 0 || port.wakeAt === port.freeAt) return;
    port.wakeAt = port.freeAt;
    this.clock.at(port.freeAt, { type: 'link-port-free', port: index });
  }

  /** An empty queue takes a frame of any size. */
  private admit(index: number, frame: Frame<Payload> | null, at: Ns): boolean {
    const port = this.state[index]!;
    const { bytes, priority } = frame ?? this.lan.ports[index]!.background;
    const queued = port.queuedBytes[priority]!;
    if (queued > 0 && queued + bytes > this.lan.bufferBytes) return false;
    enqueue(port.queues[priority]!, frame);
    port.queuedBytes[priority] = queued + bytes;
    port.freeAt = Math.max(port.freeAt, at);
    port.waiting++;
    if (frame) port.tracked++;
    return true;
  }

  private takeNext(index: number, port: PortState<Payload>): Frame<Payload> | null {
    let priority = PRIORITIES - 1;
    while (port.queues[priority]!.length === 0) priority--;
    const frame = dequeue(port.queues[priority]!);
    port.queuedBytes[priority]! -= (frame ?? this.lan.ports[index]!.background).bytes;
    port.waiting--;
    if (frame) port.tracked--;
    return frame;
  }

  private transmit(index: number, port: PortState<Payload>, frame: Frame<Payload> | null): void {
    const { lan } = this;
    const link = lan.ports[index]!;
    const { bytes } = frame ?? link.background;
    const start = port.freeAt;
    port.freeAt += transmissionNs(wireBytes(bytes), link);
    if (!frame) return;

    const { from, to, cable } = link;
    const lastBitAt = start + transmissionNs(wireBytes(bytes) - GAP_BYTES, link) + lan.propagationNs;
    if (lastBitAt > link.failsAt) {
      this.lose(index, frame, 'link-down');
      return;
    }
    const route = lan.routes[frame.route]!;
    const arrives = route.isMember ? route.isMember(to) : to < lan.hosts;
    const goesOn = route.isMember ? to !== frame.source : !arrives;
    const arrivesAt = lastBitAt + lan.stackDelayNs;
    const goesOnAt = lastBitAt + lan.switchDelayNs;
    // The hop is drawn from the frame's first bit until the far end can pass it on.
    const end = goesOn ? goesOnAt : arrivesAt;
    this.hooks.transmitted?.({ sender: from, to, cable, start, end, payload: frame.payload });
    if (lan.loss > 0 && uniform(port.lossRandom) < lan.loss) {
      this.lose(index, frame, 'link-loss');
      return;
    }
    if (arrives) this.clock.at(arrivesAt, { type: 'link-arrival', node: to, frame });
    if (goesOn) this.clock.at(goesOnAt, { type: 'link-frame', node: to, frame });
  }
}
