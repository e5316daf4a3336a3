import { bisectLeft } from 'd3-array';
import type { Ns } from '../../engine/time.ts';
import type { FrameLoss } from '../link.ts';
import type { Positions } from '../movement/positions.ts';
import { EVERYBODY, NOBODY, occupy, type Antenna, type Transmission } from './antenna.ts';
import type { RadioConfig } from './config.ts';
import { DETECTION_NS, type Phy } from './phy.ts';
import { fadedPower, reachM, type Fading } from './propagation.ts';

const LIGHT_M_PER_NS = 0.299792458;

/** A frame is read only while it is 10 dB above all others together. Frames of equal power therefore always collide. */
const CAPTURE_RATIO = 10;

/** Decides who senses each frame and who can read it. It schedules nothing. */
export class WifiMedium {
  private readonly reachM: number;
  private switchedOff: number;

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
    this.switchedOff = antennas.filter(({ on }) => !on).length;
  }

  /** Whether a node is switched on and on the map. */
  isLive(node: number): boolean {
    return this.antennas[node]!.on && this.positions.leg(node).present;
  }

  /** The nodes within `radiusM` that are switched on. */
  liveWithin(node: number, radiusM: number): readonly number[] {
    const near = this.positions.within(node, radiusM);
    return this.switchedOff === 0 ? near : near.filter((other) => this.antennas[other]!.on);
  }

  begin(sender: number, to: number, isAck: boolean, airNs: Ns, atFullPower: boolean): Transmission {
    const { now } = this.clock;
    const { rangeM, fading } = this.config;
    const flightM = to === EVERYBODY ? rangeM : Math.min(this.reachM, this.positions.distance(sender, to));
    const end = now + airNs;
    const over = end + Math.round(flightM / LIGHT_M_PER_NS);
    const own = this.antennas[sender]!;
    const ownRangeM = atFullPower ? rangeM : own.rangeShare * rangeM;
    const { hearers, powers } = fading
      ? this.fade(sender, fading, ownRangeM)
      : { hearers: this.liveWithin(sender, ownRangeM), powers: null };
    const transmission = { to, isAck, start: now, over, hearers, powers };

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

  /** Takes a node's frame off the air. Returns the nodes that read it, in ascending order. */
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
    if (hearers[bisectLeft(hearers, node)] === node)
      return antenna.sentUntil > start ? 'receiver-sending' : 'collision';
    const { fading, rangeM } = this.config;
    return fading && this.positions.distance(sender, node) <= rangeM ? 'fading' : 'out-of-range';
  }

  setOn(node: number, on: boolean): void {
    const antenna = this.antennas[node]!;
    if (antenna.on === on) return;
    antenna.on = on;
    this.switchedOff += on ? -1 : 1;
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
      // The receiver locks only once it detects a frame, so the stronger of two simultaneous frames may win.
      if (now - antenna.lockedAt >= DETECTION_NS) return;
    }
    if (antenna.sentUntil > now || power < CAPTURE_RATIO * others) return;
    antenna.locked = sender;
    antenna.lockedAt = now;
    antenna.lockedPower = power;
    antenna.spoiledAt = Infinity;
  }

  /** The nodes at which a frame from `sender` does not fade below the threshold, and its power there. */
  private fade(sender: number, fading: Fading, rangeM: number): Pick<Transmission, 'hearers' | 'powers'> {
    const random = this.antennas[sender]!.fading;
    const hearers: number[] = [];
    const powers: number[] = [];
    for (const node of this.liveWithin(sender, this.reachM)) {
      const power = fadedPower(fading, rangeM, this.positions.distance(sender, node), random);
      if (power < 1) continue;
      hearers.push(node);
      powers.push(power);
    }
    return { hearers, powers };
  }
}
