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

/** The state of the channel at each node. Every array is by node, so that a frame is a tight loop over its hearers. */
export function newAntennas(seed: number, nodes: number) {
  const numbers = (value = 0) => new Float64Array(nodes).fill(value);
  return {
    on: new Uint8Array(nodes).fill(1),
    switchedAt: numbers(),
    /** The share of the nominal range that its transmit power reaches. */
    rangeShare: numbers(1),
    sending: Array.from({ length: nodes }, (): Transmission | null => null),
    sentUntil: numbers(),
    /** The number of others' frames that are arriving, and their total power. */
    arriving: new Int32Array(nodes),
    power: numbers(),
    /** The sender whose frame it is reading, or NOBODY. */
    locked: new Int32Array(nodes).fill(NOBODY),
    lockedAt: numbers(),
    lockedPower: numbers(),
    /** When another frame first corrupted that one, or Infinity if none has. */
    spoiledAt: numbers(Infinity),
    /** The latest period in which the carrier is sensed. */
    busyFrom: numbers(),
    busyUntil: numbers(),
    /** Virtual carrier sense: the channel is kept for an ACK. */
    reservedUntil: numbers(),
    eifsUntil: numbers(),
    /** The time with a frame on the air here, counted up to `countedUntil`. */
    occupiedNs: numbers(),
    countedUntil: numbers(),
    fading: Array.from({ length: nodes }, (_, node) => randomStream(seed, 'fading', node)),
  };
}
export type Antennas = ReturnType<typeof newAntennas>;

/** Records a frame that is on the air from `start` to `end`. The nodes sense it a little later than that. */
export function occupy(
  { busyFrom, busyUntil, occupiedNs, countedUntil }: Antennas,
  nodes: readonly number[],
  start: Ns,
  end: Ns,
  sensedFrom: Ns,
  sensedUntil: Ns,
): void {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i]!;
    if (busyUntil[node]! <= start || sensedFrom < busyFrom[node]!) busyFrom[node] = sensedFrom;
    if (sensedUntil > busyUntil[node]!) busyUntil[node] = sensedUntil;
    const counted = countedUntil[node]!;
    if (end <= counted) continue;
    occupiedNs[node]! += end - (counted > start ? counted : start);
    countedUntil[node] = end;
  }
}

/** When a node's channel falls idle, if it hears nothing more. */
export const idleFrom = ({ busyUntil, reservedUntil, eifsUntil }: Antennas, node: number): Ns =>
  Math.max(busyUntil[node]!, reservedUntil[node]!, eifsUntil[node]!);

export const isBusy = ({ busyFrom, busyUntil, reservedUntil }: Antennas, node: number, now: Ns): boolean =>
  (busyFrom[node]! <= now && now < busyUntil[node]!) || now < reservedUntil[node]!;
