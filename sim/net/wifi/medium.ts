import { placeIn } from '../../engine/by-node.ts';
import type { Ns } from '../../engine/time.ts';
import type { FrameLoss } from '../link.ts';
import type { Positions } from '../movement/positions.ts';
import { EVERYBODY, NOBODY, occupy, type Antennas, type Transmission } from './antenna.ts';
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
  /** Scratch space for `end`. */
  private readonly readers: number[] = [];

  constructor(
    private readonly config: RadioConfig,
    private readonly phy: Phy,
    private readonly antennas: Antennas,
    private readonly positions: Positions,
    private readonly clock: { readonly now: Ns },
    /** Called just before a frame makes the channel busy. */
    private readonly turningBusy: (sender: number, hearers: readonly number[]) => void,
  ) {
    this.reachM = reachM(config.rangeM, config.fading);
    this.switchedOff = antennas.on.filter((on) => !on).length;
  }

  /** Whether a node is switched on and on the map. */
  isLive(node: number): boolean {
    return this.antennas.on[node] === 1 && this.positions.isPresent(node);
  }

  /** The nodes within `radiusM` that are switched on. */
  liveWithin(node: number, radiusM: number): readonly number[] {
    const near = this.positions.within(node, radiusM);
    return this.switchedOff === 0 ? near : near.filter((other) => this.antennas.on[other]);
  }

  begin(sender: number, to: number, isAck: boolean, airNs: Ns, atFullPower: boolean): Transmission {
    const { now } = this.clock;
    const { rangeM, fading } = this.config;
    const flightM = to === EVERYBODY ? rangeM : Math.min(this.reachM, this.positions.distance(sender, to));
    const end = now + airNs;
    const over = end + Math.round(flightM / LIGHT_M_PER_NS);
    const { antennas } = this;
    const ownRangeM = atFullPower ? rangeM : antennas.rangeShare[sender]! * rangeM;
    const { hearers, powers } = fading
      ? this.fade(sender, fading, ownRangeM)
      : { hearers: this.liveWithin(sender, ownRangeM), powers: null };
    const transmission = { to, isAck, start: now, over, hearers, powers };

    this.turningBusy(sender, hearers);
    antennas.sending[sender] = transmission;
    antennas.sentUntil[sender] = end;
    antennas.locked[sender] = NOBODY;
    occupy(antennas, [sender], now, end, now, end);
    occupy(antennas, hearers, now, end, now + DETECTION_NS, over);
    this.arrive(sender, transmission);
    return transmission;
  }

  /** Takes a node's frame off the air. Returns the nodes that read it, in ascending order. */
  end(sender: number): readonly number[] {
    const { now } = this.clock;
    const { sending, arriving, power, locked, lockedAt, spoiledAt, reservedUntil, eifsUntil } = this.antennas;
    const { hearers, powers, to, isAck } = sending[sender]!;
    sending[sender] = null;
    const ackEnd = to === EVERYBODY || isAck ? 0 : now + this.phy.sifsNs + this.phy.ackNs;
    const { readers } = this;
    let count = 0;
    for (let i = 0; i < hearers.length; i++) {
      const node = hearers[i]!;
      // Starting again from zero keeps rounding errors from piling up.
      power[node] = --arriving[node]! === 0 ? 0 : power[node]! - (powers ? powers[i]! : 1);
      if (locked[node] !== sender) continue;
      locked[node] = NOBODY;
      if (spoiledAt[node] === Infinity) {
        readers[count++] = node;
        eifsUntil[node] = 0;
        if (ackEnd > reservedUntil[node]! && node !== to) reservedUntil[node] = ackEnd;
      } else if (spoiledAt[node]! - lockedAt[node]! >= this.phy.fragileNs) {
        eifsUntil[node] = now + this.phy.eifsExtraNs;
      }
    }
    return count === hearers.length ? hearers : readers.slice(0, count);
  }

  /** Why `node` did not read a frame that has just ended. `guess` is its likely index among the hearers. */
  loss(sender: number, { hearers, start }: Transmission, node: number, guess?: number): FrameLoss {
    const { switchedAt, sentUntil } = this.antennas;
    if (!this.isLive(node) || switchedAt[node]! > start) return 'receiver-off';
    if (placeIn(hearers, node, guess) >= 0)
      return sentUntil[node]! > start ? 'receiver-sending' : 'collision';
    const { fading, rangeM } = this.config;
    return fading && this.positions.distance(sender, node) <= rangeM ? 'fading' : 'out-of-range';
  }

  setOn(node: number, on: boolean): void {
    const { antennas } = this;
    if (antennas.on[node] === Number(on)) return;
    antennas.on[node] = Number(on);
    this.switchedOff += on ? -1 : 1;
    antennas.switchedAt[node] = this.clock.now;
    antennas.locked[node] = NOBODY;
  }

  /** A receiver stays with the frame that it has locked on; a later one never takes over. */
  private arrive(sender: number, { hearers, powers, start }: Transmission): void {
    const { arriving, power, locked, lockedAt, lockedPower, spoiledAt, sentUntil } = this.antennas;
    for (let i = 0; i < hearers.length; i++) {
      const node = hearers[i]!;
      const own = powers ? powers[i]! : 1;
      const others = power[node]!;
      arriving[node]!++;
      power[node] = others + own;
      if (locked[node] !== NOBODY) {
        if (lockedPower[node]! >= CAPTURE_RATIO * (others + own - lockedPower[node]!)) continue;
        if (start < spoiledAt[node]!) spoiledAt[node] = start;
        // The receiver locks only once it detects a frame, so the stronger of two simultaneous frames may win.
        if (start - lockedAt[node]! >= DETECTION_NS) continue;
      }
      if (sentUntil[node]! > start || own < CAPTURE_RATIO * others) continue;
      locked[node] = sender;
      lockedAt[node] = start;
      lockedPower[node] = own;
      spoiledAt[node] = Infinity;
    }
  }

  /** The nodes at which a frame from `sender` does not fade below the threshold, and its power there. */
  private fade(sender: number, fading: Fading, rangeM: number): Pick<Transmission, 'hearers' | 'powers'> {
    const random = this.antennas.fading[sender]!;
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
