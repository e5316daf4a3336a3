// Sensing-based semi-persistent scheduling (3GPP TS 36.213, 14.1.1.6): decides when and where a node sends each block.
import { quickselect } from 'd3-array';
import { uniform, type Random } from '../../engine/random.ts';
import type { Positions } from '../movement/positions.ts';
import { drawAt, fromDb, fromDbm, SENSITIVITY_UW, type Channel } from './channel.ts';
import {
  USUAL_PERIOD_MS,
  type Grant,
  type LteConfig,
  type LteState,
  type Reservation,
  type SentBlock,
  type Station,
} from './state.ts';

/** T1: a new resource is at least this many subframes ahead. */
const LEAD_MS = 4;
/** A reservation whose RSRP is above this is avoided, while enough else is left. */
const FIRST_THRESHOLD_UW = fromDbm(-110);
const THRESHOLD_STEP = fromDb(3);
/** RSRP is the power in one resource element (3GPP TS 36.214, 5.1.29), so it is lower for a wider block. */
const SUBCARRIERS_PER_RESOURCE_BLOCK = 12;
const SHORTLIST_SHARE = 0.2;
const MOST_RESERVATIONS = 2;
const SENSING_MS = 1000;

/** A block's numbers in the history. Sensing reads thousands of blocks at a time, and objects would be far slower. */
const [SUBFRAME, SENDER, X, Y, POWER, KEY, FIRST, WIDTH, RESERVES, RESOURCE_BLOCKS, FIELDS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];

const drawBelow = (random: Random, limit: number) => Math.floor(uniform(random) * limit);

export class SemiPersistentScheduler {
  // What one node has sensed about each subchannel of each subframe in its selection window.
  private readonly energies: Float64Array;
  /** The highest RSRP of a reservation. It is infinite where the node was sending, and so could not listen. */
  private readonly reserved: Float64Array;
  /** Scratch space for `select`. A candidate's resource is the place of its first subchannel in the arrays above. */
  private readonly candidates: { resources: Int32Array; energies: Float64Array; reserved: Float64Array };
  private readonly stepMs: number;

  constructor(
    private readonly config: LteConfig,
    private readonly state: LteState,
    private readonly channel: Channel,
    private readonly positions: Positions,
  ) {
    const size = config.selectionWindowMs * config.subchannels;
    this.energies = new Float64Array(size);
    this.reserved = new Float64Array(size);
    this.candidates = {
      resources: new Int32Array(size),
      energies: new Float64Array(size),
      reserved: new Float64Array(size),
    };
    this.stepMs = Math.min(USUAL_PERIOD_MS, config.periodMs);
  }

  /**
   * Books a subframe of its own for each block of a packet, given their widths in subchannels. A block takes one of the
   * node's reservations if that is wide enough and soon enough. Returns null if too few subframes are free.
   */
  book(node: number, now: number, widths: number[], isPeriodic: boolean): Grant[] | null {
    const station = this.state.stations[node]!;
    const end = now + this.config.selectionWindowMs;
    const taken = station.booked.filter((subframe) => subframe >= now + LEAD_MS).length;
    if (taken + widths.length > end - now - LEAD_MS) return null;
    // A reservation that has gone unused was not announced again, so it lapses.
    station.reservations = station.reservations.filter(({ subframe }) => subframe > now);
    let hasSensed = false;
    return widths.map((width) => {
      const suits = (one: Reservation) =>
        isPeriodic && one.width >= width && one.subframe < end && !station.booked.includes(one.subframe);
      const held = station.reservations.find(suits);
      if (held) return this.use(station, held);
      if (!hasSensed) this.sense(node, now);
      hasSensed = true;
      const resource = this.select(station, now, width);
      if (!isPeriodic || station.reservations.length === MOST_RESERVATIONS) {
        station.booked.push(resource.subframe);
        return { ...resource, reserves: 0 };
      }
      // In the first period nothing has been heard yet. Such a blind choice is given up within a second, so that it does
      // not outlast the warm-up.
      const mayBeKept = now >= this.config.periodMs;
      const left = mayBeKept ? this.counter(station, 5, 15) : this.counter(station, 1, 9);
      const reservation = { ...resource, width, left, mayBeKept };
      station.reservations.push(reservation);
      return this.use(station, reservation);
    });
  }

  remember({
    subframe,
    sender,
    x,
    y,
    powerUw,
    key,
    first,
    width,
    reserves,
    resourceBlocks,
  }: SentBlock): void {
    const log = this.state.history[subframe % this.stepMs]!;
    let stale = 0;
    while (stale < log.length && log[stale + SUBFRAME]! <= subframe - SENSING_MS) stale += FIELDS;
    log.splice(0, stale);
    log.push(subframe, sender, x, y, powerUw, key, first, width, reserves, resourceBlocks);
  }

  private counter({ random }: Station, least: number, most: number): number {
    const scale = USUAL_PERIOD_MS / this.stepMs;
    return least * scale + drawBelow(random, (most - least) * scale + 1);
  }

  private use(station: Station, reservation: Reservation): Grant {
    const { subframe, first, width, mayBeKept } = reservation;
    station.booked.push(subframe);
    reservation.subframe += this.config.periodMs;
    if (--reservation.left === 0 && mayBeKept && uniform(station.random) < this.config.keepProbability)
      reservation.left = this.counter(station, 5, 15);
    if (reservation.left > 0) return { subframe, first, reserves: width };
    station.reservations.splice(station.reservations.indexOf(reservation), 1);
    return { subframe, first, reserves: 0 };
  }

  /** Goes through the earlier repetitions of the selection window, as the node heard them from where it then was. */
  private sense(node: number, now: number): void {
    const { energies, reserved, stepMs, channel, positions } = this;
    const { subchannels, selectionWindowMs, periodMs } = this.config;
    const { x, y } = positions.position(node);
    const { vx, vy } = positions.leg(node);
    energies.fill(0);
    reserved.fill(0);
    for (let ahead = LEAD_MS; ahead < selectionWindowMs; ahead++) {
      const row = ahead * subchannels;
      const log = this.state.history[(now + ahead) % stepMs]!;
      for (let at = 0; at < log.length; at += FIELDS) {
        const agoMs = now - log[at + SUBFRAME]!;
        if (agoMs > SENSING_MS) continue;
        if (log[at + SENDER] === node) {
          reserved.fill(Infinity, row, row + subchannels);
          continue;
        }
        const dx = positions.wrapped(log[at + X]! - x + vx * agoMs * 1e-3);
        const dy = log[at + Y]! - y + vy * agoMs * 1e-3;
        const power = log[at + POWER]! * channel.gain(dx, dy, drawAt(log[at + KEY]!, node));
        if (power < SENSITIVITY_UW) continue;
        const first = row + log[at + FIRST]!;
        const width = log[at + WIDTH]!;
        for (let i = first; i < first + width; i++) energies[i]! += power / width;
        if (ahead + agoMs !== periodMs) continue;
        const rsrp = power / (SUBCARRIERS_PER_RESOURCE_BLOCK * log[at + RESOURCE_BLOCKS]!);
        for (let i = first; i < first + log[at + RESERVES]!; i++) reserved[i] = Math.max(reserved[i]!, rsrp);
      }
    }
  }

  /** Picks at random among the fifth of the candidates that had the least energy, apart from those that others reserve. */
  private select({ booked, random }: Station, now: number, width: number) {
    const { subchannels, selectionWindowMs } = this.config;
    const { resources, energies, reserved } = this.candidates;
    let count = 0;
    for (let ahead = LEAD_MS; ahead < selectionWindowMs; ahead++) {
      if (booked.includes(now + ahead)) continue;
      for (let at = ahead * subchannels; at + width <= (ahead + 1) * subchannels; at++, count++) {
        resources[count] = at;
        energies[count] = reserved[count] = 0;
        for (let i = at; i < at + width; i++) {
          energies[count]! += this.energies[i]!;
          reserved[count] = Math.max(reserved[count]!, this.reserved[i]!);
        }
      }
    }
    const shortlist = Math.ceil(SHORTLIST_SHARE * count);
    const lowestEnough = nthLeast(reserved, count, shortlist - 1);
    let threshold = FIRST_THRESHOLD_UW;
    while (threshold < lowestEnough) threshold *= THRESHOLD_STEP;
    for (let i = 0; i < count; i++) if (reserved[i]! > threshold) energies[i] = Infinity;
    const drawn = nthLeast(energies, count, drawBelow(random, shortlist));
    const tied = [];
    for (let i = 0; i < count; i++) if (energies[i] === drawn) tied.push(resources[i]!);
    const chosen = tied[drawBelow(random, tied.length)]!;
    return { subframe: now + Math.floor(chosen / subchannels), first: chosen % subchannels };
  }
}

const nthLeast = (values: Float64Array, count: number, n: number): number =>
  quickselect(values.slice(0, count), n)[n]!;
