import { randomStream } from '../../engine/random.ts';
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
export const newAntenna = (seed: number, node: number) => ({
  on: true,
  switchedAt: 0,
  /** The share of the nominal range that its transmit power reaches. */
  rangeShare: 1,
  sending: null as Transmission | null,
  sentUntil: 0,
  /** The number of others' frames that are arriving, and their total power. */
  arriving: 0,
  power: 0,
  /** The sender whose frame it is reading, or NOBODY. */
  locked: NOBODY,
  lockedAt: 0,
  lockedPower: 0,
  /** When another frame first corrupted that one, or Infinity if none has. */
  spoiledAt: Infinity,
  /** The latest period in which the carrier is sensed. */
  busyFrom: 0,
  busyUntil: 0,
  /** Virtual carrier sense: the channel is kept for an ACK. */
  reservedUntil: 0,
  eifsUntil: 0,
  /** The time with a frame on the air here, counted up to `countedUntil`. */
  occupiedNs: 0,
  countedUntil: 0,
  fading: randomStream(seed, 'fading', node),
});
export type Antenna = ReturnType<typeof newAntenna>;

/** Records a frame that is on the air from `start` to `end`. The node senses it a little later than that. */
export function occupy(antenna: Antenna, start: Ns, end: Ns, sensedFrom: Ns, sensedUntil: Ns): void {
  if (antenna.busyUntil <= start || sensedFrom < antenna.busyFrom) antenna.busyFrom = sensedFrom;
  if (sensedUntil > antenna.busyUntil) antenna.busyUntil = sensedUntil;
  if (end <= antenna.countedUntil) return;
  antenna.occupiedNs += end - Math.max(start, antenna.countedUntil);
  antenna.countedUntil = end;
}
