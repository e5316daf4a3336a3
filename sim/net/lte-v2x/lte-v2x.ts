// LTE-V2X mode 4 as a link model: the sidelink on which vehicles schedule themselves. This file segments packets, sends
// each subframe's blocks, and reassembles them. It sends every block once, and puts only one packet in a block.
import { ratio, sum } from '../../base/math.ts';
import type { Scheduler } from '../../engine/clock.ts';
import { uniform } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import {
  PRIORITY,
  type FrameCounts,
  type GridBlock,
  type LinkLoss,
  type RadioHooks,
  type RadioLink,
  type RadioModel,
  type Reception,
} from '../link.ts';
import type { Positions } from '../movement/positions.ts';
import { Channel, fromDbm } from './channel.ts';
import { COLLISION, DECODED, LOSSES, LteMedium } from './medium.ts';
import { SemiPersistentScheduler } from './scheduler.ts';
import {
  newLteState,
  SUBFRAME_NS,
  USUAL_PERIOD_MS,
  type Datagram,
  type LteConfig,
  type LteState,
  type SentBlock,
  type WaitingBlock,
} from './state.ts';
import { TransportBlocks } from './transport-blocks.ts';

/** The end of a subframe that has blocks. */
interface SubframeEvent {
  type: 'link-subframe';
}

/** Its tables are the same for every run, and are made on first use. */
let channel: Channel | undefined;

const microwatts = (dbm: number) => Math.round(fromDbm(dbm));

export function lteV2x(config: LteConfig): RadioModel {
  const transport = new TransportBlocks(config.subchannels, config.mcs, config.linkHeaderBytes);
  return {
    rangeM: config.rangeM,
    grid: { subchannels: config.subchannels, periodMs: config.periodMs, roomBytes: transport.roomBytes },
    newState: (seed, nodes) => newLteState(seed, nodes, microwatts(config.powerDbm)),
    open: <Payload>(
      state: LteState<Payload>,
      clock: Scheduler<SubframeEvent>,
      hooks: RadioHooks<Payload>,
      positions: Positions,
    ) => new LteV2x(config, transport, state, positions, clock, hooks),
  };
}

class LteV2x<Payload> implements RadioLink<Payload> {
  readonly frameCounts: FrameCounts;
  private readonly medium: LteMedium;
  private readonly scheduler: SemiPersistentScheduler;

  constructor(
    private readonly config: LteConfig,
    private readonly transport: TransportBlocks,
    private readonly state: LteState<Payload>,
    private readonly positions: Positions,
    private readonly clock: Scheduler<SubframeEvent>,
    private readonly hooks: RadioHooks<Payload>,
  ) {
    channel ??= new Channel();
    this.medium = new LteMedium(config.subchannels, state, channel, positions);
    this.scheduler = new SemiPersistentScheduler(config, state, channel, positions);
    this.frameCounts = state.counts;
  }

  /** A critical packet is an event, and so neither uses nor makes a reservation. */
  send(from: number, audience: readonly number[], bytes: number, priority: number, payload: Payload): void {
    const sizes = this.transport.segments(bytes);
    const formats = sizes.map((size) => this.transport.formatFor(size));
    const widths = formats.map(({ subchannels }) => subchannels);

    // The losses are listed only once a block has been sent, so that the list is short-lived and cheap to collect.
    const reception = { audience, losses: [], others: [] };
    const now = Math.floor(this.clock.now / SUBFRAME_NS);
    const isCritical = priority === PRIORITY.critical;
    const grants = this.scheduler.book(from, now, widths, !isCritical);
    if (!grants) {
      loseAll(reception, 'no-subframe');
      this.hooks.broadcastOver(from, payload, reception);
      return;
    }
    const datagram = { payload, isCritical, segments: sizes.length, sent: 0, reception };
    if (!isCritical) this.state.inOrder[from]!.push(datagram);
    grants.forEach(({ subframe, first, reserves }, i) => {
      const block = {
        subframe,
        first,
        reserves,
        sender: from,
        format: formats[i]!,
        bytes: sizes[i]!,
        datagram,
      };
      const blocks = this.state.waiting.get(subframe) ?? [];
      this.state.waiting.set(subframe, blocks);
      if (blocks.push(block) === 1) this.clock.at((subframe + 1) * SUBFRAME_NS, { type: 'link-subframe' });
    });
  }

  cost(bytes: number) {
    const sizes = this.transport.segments(bytes);
    const subchannels = sum(sizes.map((size) => this.transport.formatFor(size).subchannels));
    return { frames: sizes.length, wireBytes: sum(sizes), subchannels };
  }

  forceBackoff(): void {
    // Every resource is drawn at random already.
  }

  limitPower(node: number, belowFullDb: number): void {
    this.state.stations[node]!.powerUw = microwatts(this.config.powerDbm - belowFullDb);
  }

  /** A block whose sender is off when its subframe comes is not sent. */
  setOn(node: number, on: boolean): void {
    this.state.stations[node]!.on = on;
  }

  isOn(node: number): boolean {
    return this.state.stations[node]!.on && this.positions.leg(node).present;
  }

  neighbours(node: number): readonly number[] {
    const near = this.positions.within(node, this.config.rangeM);
    const isOn = (other: number) => this.state.stations[other]!.on;
    return near.every(isOn) ? near : near.filter(isOn);
  }

  /** A subframe counts by the share of its subchannels that were busy, so this is the channel busy ratio over time. */
  busyNs(node: number): Ns {
    return Math.round((this.state.busy[node]! * SUBFRAME_NS) / this.config.subchannels);
  }

  recentBlocks(): GridBlock[] {
    return this.state.recent;
  }

  handle(): void {
    const { waiting, recent, stations, counts } = this.state;
    const subframe = this.clock.now / SUBFRAME_NS - 1;
    const due = waiting.get(subframe)!;
    waiting.delete(subframe);
    const live = due.filter(({ sender }) => this.isOn(sender));
    const blocks = live.map((block) => this.onAir(block));
    const oldest = subframe - Math.max(this.config.periodMs, USUAL_PERIOD_MS);
    while (recent[0] && recent[0].subframe < oldest) recent.shift();

    this.medium.carry(blocks);
    live.forEach((block, index) => {
      const { sender, bytes, format, datagram } = block;
      const { first, width, reserves } = blocks[index]!;
      const collided = receive(datagram, this.medium.decode(blocks[index]!, index, format.mcs));
      const drawn = { sender, subframe, first, width, reserves, collided };
      recent.push(drawn);
      this.scheduler.remember(blocks[index]!);
      counts.broadcast++;
      counts.bytes += bytes;
      const [start, end] = [subframe * SUBFRAME_NS, this.clock.now];
      this.hooks.transmitted?.({ sender, to: null, start, end, payload: datagram.payload });
      this.hooks.blockSent?.(drawn);
    });
    // Hooks may send, so they are called only when every block of the subframe has been received.
    for (const { sender, datagram } of due) {
      const { booked } = stations[sender]!;
      booked.splice(booked.indexOf(subframe), 1);
      if (!this.isOn(sender)) loseAll(datagram.reception, 'sender-off');
      if (++datagram.sent === datagram.segments) this.passUp(sender, datagram);
    }
  }

  /** A sender's routine packets keep their order, as RLC has them do, although each drew its subframes at random. */
  private passUp(sender: number, complete: Datagram<Payload>): void {
    const queue = complete.isCritical ? [complete] : this.state.inOrder[sender]!;
    while (queue[0] && queue[0].sent === queue[0].segments) {
      const { payload, reception } = queue.shift()!;
      this.hooks.broadcastOver(sender, payload, reception);
    }
  }

  private onAir({ sender, subframe, first, reserves, format, datagram }: WaitingBlock<Payload>): SentBlock {
    const at = this.positions.position(sender);
    const [x, y] = [Math.round(at.x) | 0, Math.round(at.y) | 0];
    const powerUw = datagram.isCritical
      ? microwatts(this.config.powerDbm)
      : this.state.stations[sender]!.powerUw;
    const { subchannels: width, resourceBlocks } = format;
    const key = (uniform(this.state.random) * 0x1_0000_0000) | 0;
    return { sender, subframe, first, width, reserves, resourceBlocks, x, y, powerUw, key };
  }
}

/** A node has a packet only if it decodes every segment. Returns the share of the audience that collisions cost. */
function receive({ reception, sent }: Datagram<unknown>, outcomes: Uint8Array): number {
  const { audience } = reception;
  const losses = new Array<LinkLoss | null>(audience.length);
  let collisions = 0;
  for (let i = 0; i < audience.length; i++) {
    const outcome = outcomes[audience[i]!]!;
    collisions += Number(outcome === COLLISION);
    losses[i] = LOSSES[outcome]!;
    // Any value but DECODED keeps the audience out of `others`.
    outcomes[audience[i]!] = COLLISION;
  }
  if (sent === 0) {
    reception.losses = losses;
    for (let node = outcomes.indexOf(DECODED); node >= 0; node = outcomes.indexOf(DECODED, node + 1))
      reception.others.push(node);
  } else {
    reception.losses = reception.losses.map((loss, i) => loss ?? losses[i]!);
    reception.others = reception.others.filter((node) => outcomes[node] === DECODED);
  }
  return ratio(collisions, audience.length);
}

function loseAll(reception: Reception, cause: LinkLoss): void {
  reception.losses = reception.audience.map((_, i) => reception.losses[i] ?? cause);
  reception.others = [];
}
