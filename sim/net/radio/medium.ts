import { randomStream, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';
import type { Positions } from '../movement/positions.ts';
import type { RadioConfig } from './config.ts';
import { DETECTION_NS, type Phy } from './phy.ts';
import { fadedPower, reachM } from './propagation.ts';

export const NOBODY = -1;
export const EVERYBODY = -2;

const LIGHT_M_PER_NS = 0.299792458;

/** A frame is read only while it is 10 dB above all others together: never, when powers are equal. */
const CAPTURE_RATIO = 10;

/** Why a node did not get a frame. */
export type FrameLoss = 'collision' | 'receiver-sending' | 'fading' | 'out-of-range' | 'receiver-off';

export interface Transmission {
  /** A node, or EVERYBODY. */
  to: number;
  isAck: boolean;
  start: Ns;
  /** The end of the frame plus one flight time: to its addressee, or else over the nominal range. */
  over: Ns;
  /** The nodes at which it is strong enough to be sensed, in ascending order. */
  hearers: number[];
  /** Its power at each of them; null in the range model, where that is always 1. */
  powers: number[] | null;
}

/** The channel as one node meets it. */
export interface Antenna {
  on: boolean;
  switchedAt: Ns;
  sending: Transmission | null;
  sentUntil: Ns;
  /** The number of others' frames that are arriving, and their total power. */
  arriving: number;
  power: number;
  /** The sender whose frame it is reading, or NOBODY. */
  locked: number;
  lockedAt: Ns;
  lockedPower: number;
  /** When another frame first drowned that one; Infinity if none has. */
  spoiledAt: Ns;
  /** The latest period in which the carrier is sensed. */
  busyFrom: Ns;
  busyUntil: Ns;
  /** Virtual carrier sense: the channel is kept for an ACK. */
  reservedUntil: Ns;
  eifsUntil: Ns;
  /** The time with a frame on the air here, counted up to `countedUntil`. */
  occupiedNs: Ns;
  countedUntil: Ns;
  fading: Random;
}

export const newAntenna = (seed: number, node: number): Antenna => ({
  on: true,
  switchedAt: 0,
  sending: null,
  sentUntil: 0,
  arriving: 0,
  power: 0,
  locked: NOBODY,
  lockedAt: 0,
  lockedPower: 0,
  spoiledAt: Infinity,
  busyFrom: 0,
  busyUntil: 0,
  reservedUntil: 0,
  eifsUntil: 0,
  occupiedNs: 0,
  countedUntil: 0,
  fading: randomStream(seed, 'fading', node),
});

function occupy(antenna: Antenna, start: Ns, end: Ns, sensedFrom: Ns, sensedUntil: Ns): void {
  if (antenna.busyUntil <= start || sensedFrom < antenna.busyFrom) antenna.busyFrom = sensedFrom;
  if (sensedUntil > antenna.busyUntil) antenna.busyUntil = sensedUntil;
  if (end <= antenna.countedUntil) return;
  antenna.occupiedNs += end - Math.max(start, antenna.countedUntil);
  antenna.countedUntil = end;
}

/** Decides who senses each frame and who can read it. It schedules nothing. */
export class Medium {
  private readonly reachM: number;

  constructor(
    private readonly config: RadioConfig,
    private readonly phy: Phy,
    private readonly antennas: Antenna[],
    private readonly positions: Positions,
    private readonly clock: { readonly now: Ns },
    /** Called just before a node's view of the channel turns busy, with the time at which it notices. */
    private readonly turningBusy: (node: number, noticedAt: Ns) => void,
  ) {
    this.reachM = reachM(config.rangeM, config.fading);
  }

  /** Whether a node is switched on and on the map. */
  isLive(node: number): boolean {
    return this.antennas[node]!.on && this.positions.leg(node).present;
  }

  /** The nodes within `radiusM` that are switched on. */
  liveWithin(node: number, radiusM: number): number[] {
    const near = this.positions.within(node, radiusM);
    let kept = 0;
    for (const other of near) if (this.antennas[other]!.on) near[kept++] = other;
    if (kept < near.length) near.length = kept;
    return near;
  }

  busyNs(node: number): Ns {
    const { occupiedNs, countedUntil } = this.antennas[node]!;
    return occupiedNs - Math.max(0, countedUntil - this.clock.now);
  }

  begin(sender: number, to: number, isAck: boolean, airNs: Ns): Transmission {
    const { now } = this.clock;
    const { rangeM, fading } = this.config;
    const flightM = to === EVERYBODY ? rangeM : Math.min(this.reachM, this.positions.distance(sender, to));
    const end = now + airNs;
    const over = end + Math.round(flightM / LIGHT_M_PER_NS);
    const hearers = this.liveWithin(sender, this.reachM);
    const powers = fading && this.fade(sender, hearers);
    const transmission = { to, isAck, start: now, over, hearers, powers };

    const own = this.antennas[sender]!;
    this.turningBusy(sender, now);
    own.sending = transmission;
    own.sentUntil = end;
    own.locked = NOBODY;
    occupy(own, now, end, now, end);

    for (let i = 0; i < hearers.length; i++) {
      const antenna = this.antennas[hearers[i]!]!;
      const power = powers ? powers[i]! : 1;
      if (antenna.busyUntil <= now) this.turningBusy(hearers[i]!, now + DETECTION_NS);
      occupy(antenna, now, end, now + DETECTION_NS, over);
      this.arrive(antenna, sender, power);
    }
    return transmission;
  }

  /** Takes a node's frame off the air. Returns those who read it, in ascending order. */
  end(sender: number): number[] {
    const { now } = this.clock;
    const own = this.antennas[sender]!;
    const { hearers, powers, to, isAck } = own.sending!;
    own.sending = null;
    const reservedUntil = to === EVERYBODY || isAck ? 0 : now + this.phy.sifsNs + this.phy.ackNs;
    const readers: number[] = [];
    for (let i = 0; i < hearers.length; i++) {
      const node = hearers[i]!;
      const antenna = this.antennas[node]!;
      // Starting again from zero keeps rounding errors from piling up.
      antenna.power = --antenna.arriving === 0 ? 0 : antenna.power - (powers ? powers[i]! : 1);
      if (antenna.locked !== sender) continue;
      antenna.locked = NOBODY;
      if (antenna.spoiledAt === Infinity) {
        readers.push(node);
        antenna.eifsUntil = 0;
        if (node !== to && reservedUntil > antenna.reservedUntil) antenna.reservedUntil = reservedUntil;
      } else if (antenna.spoiledAt - antenna.lockedAt >= this.phy.fragileNs) {
        antenna.eifsUntil = now + this.phy.eifsExtraNs;
      }
    }
    return readers;
  }

  /** Why `node` did not read a frame that has just ended. */
  loss(sender: number, { hearers, start }: Transmission, node: number): FrameLoss {
    const antenna = this.antennas[node]!;
    if (!this.isLive(node) || antenna.switchedAt > start) return 'receiver-off';
    if (hearers.includes(node)) return antenna.sentUntil > start ? 'receiver-sending' : 'collision';
    const { fading, rangeM } = this.config;
    return fading && this.positions.distance(sender, node) <= rangeM ? 'fading' : 'out-of-range';
  }

  setOn(node: number, on: boolean): void {
    const antenna = this.antennas[node]!;
    if (antenna.on === on) return;
    antenna.on = on;
    antenna.switchedAt = this.clock.now;
    antenna.locked = NOBODY;
  }

  /** A receiver stays with the frame that it has locked on; a later one never takes over. */
  private arrive(antenna: Antenna, sender: number, power: number): void {
    const { now } = this.clock;
    const others = antenna.power;
    antenna.arriving++;
    antenna.power += power;
    if (antenna.locked !== NOBODY) {
      if (antenna.lockedPower >= CAPTURE_RATIO * (antenna.power - antenna.lockedPower)) return;
      antenna.spoiledAt = Math.min(antenna.spoiledAt, now);
      // Until detection there is no lock to keep, so the stronger of two simultaneous frames may win.
      if (now - antenna.lockedAt >= DETECTION_NS) return;
    }
    if (antenna.sentUntil > now || power < CAPTURE_RATIO * others) return;
    antenna.locked = sender;
    antenna.lockedAt = now;
    antenna.lockedPower = power;
    antenna.spoiledAt = Infinity;
  }

  /** Removes from `nodes` those at which this frame fades below the threshold; gives the others' powers. */
  private fade(sender: number, nodes: number[]): number[] {
    const { fading, rangeM } = this.config;
    const random = this.antennas[sender]!.fading;
    const powers: number[] = [];
    for (const node of nodes) {
      const power = fadedPower(fading!, rangeM, this.positions.distance(sender, node), random);
      if (power >= 1) nodes[powers.push(power) - 1] = node;
    }
    nodes.length = powers.length;
    return powers;
  }
}
