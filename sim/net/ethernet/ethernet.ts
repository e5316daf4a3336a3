// Full-duplex switched Ethernet: store and forward, with eight strict-priority queues (802.1Q) per port.
import type { Scheduler } from '../../engine/clock.ts';
import { exponentialGap, randomStream, uniform, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import type { LanLink, LanModel, LinkHooks } from '../link.ts';
import { forwarding, type Branches, type Port, type Topology } from './topology.ts';

const PRIORITIES = 8;
const SHORTEST_FRAME_BYTES = 60;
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
  /** Poisson cross traffic that each switch port sends on its own, as a share of the link rate. */
  background: { load: number; bytes: number; priority: number };
}

/** The settings that may differ from one network to the next. */
type PortSettings = Pick<LanSettings, 'linkMbps' | 'background'>;

interface Lan extends Omit<LanSettings, keyof PortSettings> {
  hosts: number;
  ports: (Port & PortSettings)[];
  groups: Branches[];
}

export function ethernet(
  topology: Topology,
  settings: LanSettings,
  byNetwork: PortSettings[] = [settings],
): LanModel {
  const tree = forwarding(topology, settings.flood);
  const ports = tree.ports.map((port) => {
    const { linkMbps, background } = byNetwork[port.network ?? 0]!;
    return { ...port, linkMbps, background };
  });
  const lan = { ...settings, hosts: topology.hosts, ports, groups: tree.groups };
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
  group: number;
  /** From the destination address to the last byte before the frame check sequence. */
  bytes: number;
  priority: number;
  payload: Payload;
}

interface PortState<Payload> {
  /** Background frames are null. */
  queues: (Frame<Payload> | null)[][];
  queuedBytes: number[];
  waiting: number;
  /** Waiting frames that are not background. While there are any, a `link-port-free` event is pending. */
  tracked: number;
  freeAt: Ns;
  wakeAt: Ns;
  nextBackgroundAt: Ns;
  backgroundRandom: Random;
  lossRandom: Random;
}

type EthernetEvent<Payload> =
  { type: 'link-frame'; node: number; frame: Frame<Payload> } | { type: 'link-port-free'; port: number };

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

class Ethernet<Payload> implements LanLink<Payload> {
  constructor(
    private readonly lan: Lan,
    private readonly state: PortState<Payload>[],
    private readonly clock: Scheduler<EthernetEvent<Payload>>,
    private readonly hooks: LinkHooks<Payload>,
  ) {}

  /** The caller cuts its messages into frames, so `bytes` is the size of one frame. */
  send(source: number, group: number, bytes: number, priority: number, payload: Payload): void {
    const frame = { source, group, bytes, priority, payload };
    this.clock.at(this.clock.now + this.lan.stackDelayNs, { type: 'link-frame', node: source, frame });
  }

  cost(bytes: number) {
    return { frames: 1, wireBytes: wireBytes(bytes) };
  }

  handle(event: EthernetEvent<Payload>): void {
    if (event.type === 'link-port-free') {
      this.advance(event.port);
      return;
    }
    const { node, frame } = event;
    if (node < this.lan.hosts && node !== frame.source) {
      this.hooks.received(node, frame.source, frame.payload);
      return;
    }
    for (const { port, members } of this.lan.groups[frame.group]!.get(node)!) {
      this.advance(port);
      if (this.admit(port, frame, this.clock.now)) this.advance(port);
      else this.hooks.lost(frame.source, members, frame.payload, 'buffer-full');
    }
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
      } else if (nextStart <= now) this.transmit(index, port);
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
    port.queues[priority]!.push(frame);
    port.queuedBytes[priority] = queued + bytes;
    port.freeAt = Math.max(port.freeAt, at);
    port.waiting++;
    if (frame) port.tracked++;
    return true;
  }

  private transmit(index: number, port: PortState<Payload>): void {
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
    // The hop is drawn from the frame's first bit until the far end can pass it on.
    this.hooks.transmitted?.({ sender: from, to, start, end: readyAt, payload: frame.payload });
    if (lan.loss > 0 && uniform(port.lossRandom) < lan.loss) {
      const { members } = lan.groups[frame.group]!.get(from)!.find((branch) => branch.port === index)!;
      this.hooks.lost(frame.source, members, frame.payload, 'link-loss');
    } else this.clock.at(readyAt, { type: 'link-frame', node: to, frame });
  }
}
