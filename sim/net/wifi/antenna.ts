import { randomStream, type Random } from '../../engine/random.ts';
import type { Ns } from '../../engine/time.ts';

export const NOBODY = -1;
export const EVERYBODY = -2;

export interface Transmission {
  /** A node, or EVERYBODY. */
  to: number;
  isAck: boolean;
  start: Ns;
  /** The end of the frame plus one flight time: to its addressee, or else over the nominal range. */
  over: Ns;
  /** The nodes at which it is strong enough to be sensed, in ascending order. */
  hearers: readonly number[];
  /** Its power at each of them; null in the range model, where that is always 1. */
  powers: number[] | null;
}

/** The state of the channel at one node. */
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
  /** When another frame first corrupted that one, or Infinity if none has. */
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

/** Records a frame that is on the air from `start` to `end`. The node senses it a little later than that. */
export function occupy(antenna: Antenna, start: Ns, end: Ns, sensedFrom: Ns, sensedUntil: Ns): void {
  if (antenna.busyUntil <= start || sensedFrom < antenna.busyFrom) antenna.busyFrom = sensedFrom;
  if (sensedUntil > antenna.busyUntil) antenna.busyUntil = sensedUntil;
  if (end <= antenna.countedUntil) return;
  antenna.occupiedNs += end - Math.max(start, antenna.countedUntil);
  antenna.countedUntil = end;
}
