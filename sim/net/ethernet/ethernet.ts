// Full-duplex switched Ethernet: store and forward, with eight strict-priority queues (802.1Q) per port.
import type { Scheduler } from '../../engine/clock.ts';
import { exponentialGap, randomStream, uniform, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import { forwarding, type Branches, type Port, type Topology } from './topology.ts';

const PRIORITIES = 8;
const SHORTEST_FRAME_BYTES = 60;
const PREAMBLE_AND_FCS_BYTES = 8 + 4;
const GAP_BYTES = 12;

export interface LanSettings {
  linkMbps: number;
  propagationNs: Ns;
  switchDelayNs: Ns;
  /** Spent in a host's protocol stack, on the way out and on the way in. */
  stackDelayNs: Ns;
  /** For each priority queue of each port. */
  bufferBytes: number;
  /** The chance that a frame is damaged on a link. */
  loss: number;
  flood: boolean;
  /** Poisson cross traffic that each switch port sends on its own, as a share of the link rate. */
  background: { load: number; bytes: number; priority: number };
}

/** What may differ from one network to the next. */
export type LinkSettings = Pick<LanSettings, 'linkMbps' | 'background'>;

export interface Lan extends Omit<LanSettings, keyof LinkSettings> {
  hosts: number;
  topology: Topology;
  ports: (Port & LinkSettings)[];
  groups: Branches[];
}

export function buildLan(
  topology: Topology,
  settings: LanSettings,
  byNetwork: LinkSettings[] = [settings],
): Lan {
  const { ports, groups } = forwarding(topology, settings.flood);
  return {
    ...settings,
    hosts: topology.hosts,
    topology,
    ports: ports.map((port) => {
      const { linkMbps, background } = byNetwork[port.network ?? 0]!;
      return { ...port, linkMbps, background };
    }),
    groups,
  };
}

export interface EthernetTransit<Cargo> {
  group: number;
  /** From the destination address to the last byte before the frame check sequence. */
  bytes: number;
  priority: number;
  cargo: Cargo;
}

interface PortState<Cargo> {
  /** Background frames are null. */
  queues: (EthernetTransit<Cargo> | null)[][];
  queuedBytes: number[];
  waiting: number;
  /** Waiting frames that are not background. While there are any, a `lan-port-free` event is pending. */
  tracked: number;
  freeAt: Ns;
  wakeAt: Ns;
  nextBackgroundAt: Ns;
  backgroundRandom: Random;
  lossRandom: Random;
}

export type LanState<Cargo> = PortState<Cargo>[];

export type LanEvent<Cargo> =
  | { type: 'lan-frame'; node: number; frame: EthernetTransit<Cargo> }
  | { type: 'lan-port-free'; port: number };

interface LanHooks<Cargo> {
  received(host: number, frame: EthernetTransit<Cargo>): void;
  /** `members` will now never get the frame. */
  dropped(frame: EthernetTransit<Cargo>, members: number[], cause: 'buffer-full' | 'link-loss'): void;
  /** From the frame's first bit on the link until the far end can pass it on. */
  carried?(port: Port, frame: EthernetTransit<Cargo>, from: Ns, until: Ns): void;
}

/** The bytes for which a frame keeps a link busy. */
export const wireBytes = (frameBytes: number): number =>
  Math.max(SHORTEST_FRAME_BYTES, frameBytes) + PREAMBLE_AND_FCS_BYTES + GAP_BYTES;

const transmissionNs = (bytes: number, { linkMbps }: LinkSettings): Ns =>
  Math.round((bytes * 8000) / linkMbps);

export const backgroundGapNs = (link: LinkSettings): number =>
  transmissionNs(wireBytes(link.background.bytes), link) / link.background.load;

export const newLanState = <Cargo>(lan: Lan, seed: number): LanState<Cargo> =>
  lan.ports.map((link, port) => {
    const backgroundRandom = randomStream(seed, 'background', port);
    const loaded = link.from >= lan.hosts && link.background.load > 0;
    return {
      queues: Array.from({ length: PRIORITIES }, () => []),
      queuedBytes: new Array<number>(PRIORITIES).fill(0),
      waiting: 0,
      tracked: 0,
      freeAt: 0,
      wakeAt: -1,
      nextBackgroundAt: loaded ? exponentialGap(backgroundRandom, backgroundGapNs(link)) : Infinity,
      backgroundRandom,
      lossRandom: randomStream(seed, 'link-loss', port),
    };
  });

export class Ethernet<Cargo> {
  constructor(
    private readonly lan: Lan,
    private readonly state: LanState<Cargo>,
    private readonly clock: Scheduler<LanEvent<Cargo>>,
    private readonly hooks: LanHooks<Cargo>,
  ) {}

  /** Hands a frame to the protocol stack of its group's source. */
  send(frame: EthernetTransit<Cargo>): void {
    const node = this.lan.topology.groups[frame.group]!.source;
    this.clock.at(this.clock.now + this.lan.stackDelayNs, { type: 'lan-frame', node, frame });
  }

  handle(event: LanEvent<Cargo>): void {
    if (event.type === 'lan-port-free') {
      this.advance(event.port);
      return;
    }
    const { node, frame } = event;
    if (node < this.lan.hosts && node !== this.lan.topology.groups[frame.group]!.source) {
      this.hooks.received(node, frame);
      return;
    }
    for (const { port, members } of this.lan.groups[frame.group]!.get(node)!) {
      this.advance(port);
      if (this.admit(port, frame, this.clock.now)) this.advance(port);
      else this.hooks.dropped(frame, members, 'buffer-full');
    }
  }

  /** Brings a port up to now. Background frames need no events: their arrivals are worked through here. */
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
      } else if (nextStart <= now) this.transmit(index, port);
      else break;
    }
    if (port.tracked === 0 || port.wakeAt === port.freeAt) return;
    port.wakeAt = port.freeAt;
    this.clock.at(port.freeAt, { type: 'lan-port-free', port: index });
  }

  /** An empty queue takes a frame of any size. */
  private admit(index: number, frame: EthernetTransit<Cargo> | null, at: Ns): boolean {
    const port = this.state[index]!;
    const { bytes, priority } = frame ?? this.lan.ports[index]!.background;
    const queued = port.queuedBytes[priority]!;
    if (queued > 0 && queued + bytes > this.lan.bufferBytes) return false;
    port.queues[priority]!.push(frame);
    port.queuedBytes[priority] = queued + bytes;
    port.freeAt = Math.max(port.freeAt, at);
    port.waiting++;
    if (frame) port.tracked++;
    return true;
  }

  private transmit(index: number, port: PortState<Cargo>): void {
    const { lan } = this;
    const link = lan.ports[index]!;
    const priority = port.queues.findLastIndex((queue) => queue.length > 0);
    const frame = port.queues[priority]!.shift();
    const { bytes } = frame ?? link.background;
    const start = port.freeAt;
    port.queuedBytes[priority]! -= bytes;
    port.waiting--;
    port.freeAt += transmissionNs(wireBytes(bytes), link);
    if (!frame) return;

    port.tracked--;
    const { from, to } = link;
    const lastBitAt = start + transmissionNs(wireBytes(bytes) - GAP_BYTES, link) + lan.propagationNs;
    const readyAt = lastBitAt + (to < lan.hosts ? lan.stackDelayNs : lan.switchDelayNs);
    this.hooks.carried?.({ from, to }, frame, start, readyAt);
    if (lan.loss > 0 && uniform(port.lossRandom) < lan.loss) {
      const { members } = lan.groups[frame.group]!.get(from)!.find((branch) => branch.port === index)!;
      this.hooks.dropped(frame, members, 'link-loss');
    } else this.clock.at(readyAt, { type: 'lan-frame', node: to, frame });
  }
}
