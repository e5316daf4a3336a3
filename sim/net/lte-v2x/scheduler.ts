// Sensing-based semi-persistent scheduling (3GPP TS 36.213, 14.1.1.6): decides when and where a node sends each block.
import { uniform, type Random } from '../../engine/random.ts';
import type { Positions } from '../movement/positions.ts';
import { drawAt, fromDb, fromDbm, SENSITIVITY_UW, type Channel } from './channel.ts';
import {
  SENSING_MS,
  type Grant,
  type LteConfig,
  type LteState,
  type Reservation,
  type Station,
} from './state.ts';

/** T1: a new resource is at least this many subframes ahead. */
const LEAD_MS = 4;
/** A reservation that is heard above this power is avoided, while enough else is left. */
const FIRST_THRESHOLD_UW = fromDbm(-110);
const THRESHOLD_STEP = fromDb(3);
const SHORTLIST_SHARE = 0.2;
const MOST_RESERVATIONS = 2;
/** Counters and averages are defined for this period, and a shorter one scales them. */
const USUAL_PERIOD_MS = 100;

const drawBelow = (random: Random, limit: number) => Math.floor(uniform(random) * limit);

export class SemiPersistentScheduler {
  // What one node has sensed about each subchannel of each subframe in its selection window.
  private readonly energies: Float64Array;
  /** The strongest reservation. It is infinite where the node was sending, and so could not listen. */
  private readonly reserved: Float64Array;
  private readonly stepMs: number;

  constructor(
    private readonly config: LteConfig,
    private readonly state: LteState,
    private readonly channel: Channel,
    private readonly positions: Positions,
  ) {
    this.energies = new Float64Array(config.selectionWindowMs * config.subchannels);
    this.reserved = new Float64Array(this.energies.length);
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
      for (let backMs = stepMs; backMs - ahead <= SENSING_MS; backMs += stepMs) {
        const blocks = this.state.sent.get(now + ahead - backMs);
        if (!blocks) continue;
        const agoS = (backMs - ahead) / 1000;
        for (const block of blocks) {
          if (block.sender === node) {
            reserved.fill(Infinity, row, row + subchannels);
            continue;
          }
          const dx = positions.wrapped(block.x - x + vx * agoS);
          const power = block.powerUw * channel.gain(dx, block.y - y + vy * agoS, drawAt(block.key, node));
          if (power < SENSITIVITY_UW) continue;
          const at = row + block.first;
          for (let i = at; i < at + block.width; i++) energies[i]! += power / block.width;
          if (backMs !== periodMs) continue;
          for (let i = at; i < at + block.reserves; i++) reserved[i] = Math.max(reserved[i]!, power);
        }
      }
    }
  }

  /** Picks at random among the fifth of the candidates that had the least energy, apart from those that others reserve. */
  private select({ booked, random }: Station, now: number, width: number) {
    const { subchannels, selectionWindowMs } = this.config;
    const candidates = [];
    for (let ahead = LEAD_MS; ahead < selectionWindowMs; ahead++) {
      if (booked.includes(now + ahead)) continue;
      for (let first = 0; first + width <= subchannels; first++) {
        let energy = 0;
        let reserved = 0;
        for (let i = ahead * subchannels + first, end = i + width; i < end; i++) {
          energy += this.energies[i]!;
          reserved = Math.max(reserved, this.reserved[i]!);
        }
        candidates.push({ subframe: now + ahead, first, energy, reserved });
      }
    }
    const shortlist = Math.ceil(SHORTLIST_SHARE * candidates.length);
    const lowestEnough = nthLeast(
      candidates.map(({ reserved }) => reserved),
      shortlist - 1,
    );
    let threshold = FIRST_THRESHOLD_UW;
    while (threshold < lowestEnough) threshold *= THRESHOLD_STEP;
    const free = candidates.filter(({ reserved }) => reserved <= threshold);
    const drawn = nthLeast(
      free.map(({ energy }) => energy),
      drawBelow(random, shortlist),
    );
    const tied = free.filter(({ energy }) => energy === drawn);
    const { subframe, first } = tied[drawBelow(random, tied.length)]!;
    return { subframe, first };
  }
}

const nthLeast = (values: number[], n: number): number => new Float64Array(values).sort()[n]!;
