// The settings and the state of an LTE-V2X channel. Subframes last 1 ms, and are numbered from the start of the run.
import { randomStream, type Random } from '../../engine/random.ts';
import type { FrameCounts, GridBlock, Reception } from '../link.ts';
import type { Format, Mcs } from './transport-blocks.ts';

export const SUBFRAME_NS = 1e6;
/** Counters and averages are defined for this period, and a shorter one scales them. */
export const USUAL_PERIOD_MS = 100;

export interface LteConfig {
  /** It decides only whom a broadcast is meant for. */
  rangeM: number;
  subchannels: number;
  powerDbm: number;
  /** The highest that may be used. */
  mcs: Mcs;
  linkHeaderBytes: number;
  /** The interval at which a reservation repeats. */
  periodMs: number;
  /** T2: a block is sent within this long of its being handed to the radio. It is at most `periodMs`. */
  selectionWindowMs: number;
  keepProbability: number;
}

/** Adjacent subchannels in one subframe. */
export interface Resource {
  subframe: number;
  first: number;
  width: number;
}

/** Its `subframe` is the next one that has no block yet. */
export interface Reservation extends Resource {
  /** The reselection counter. */
  left: number;
  mayBeKept: boolean;
}

export interface Grant {
  subframe: number;
  first: number;
  /** How many subchannels it announces that it reserves one period later, or 0. */
  reserves: number;
}

export interface Datagram<Payload> {
  payload: Payload;
  isCritical: boolean;
  segments: number;
  sent: number;
  /** Its `losses` are empty until the first segment is over. */
  reception: Reception;
}

export interface WaitingBlock<Payload> extends Grant {
  sender: number;
  format: Format;
  bytes: number;
  datagram: Datagram<Payload>;
}

export interface SentBlock extends Grant, Resource {
  sender: number;
  x: number;
  y: number;
  powerUw: number;
  resourceBlocks: number;
  /** Chooses its shadowing and its errors at each node. */
  key: number;
}

export interface Station {
  on: boolean;
  powerUw: number;
  reservations: Reservation[];
  /** The subframes of its waiting blocks. */
  booked: number[];
  random: Random;
}

export const newLteState = <Payload>(seed: number, nodes: number, powerUw: number) => ({
  stations: Array.from({ length: nodes }, (_, node): Station => ({
    on: true,
    powerUw,
    reservations: [],
    booked: [],
    random: randomStream(seed, 'lte-scheduling', node),
  })),
  /** By node, the routine packets that have not been passed up yet, oldest first. */
  inOrder: Array.from({ length: nodes }, (): Datagram<Payload>[] => []),
  /** By subframe. */
  waiting: new Map<number, WaitingBlock<Payload>[]>(),
  /** The blocks that nodes sense, oldest first, in one list for each subframe of the period. */
  history: Array.from({ length: USUAL_PERIOD_MS }, (): number[] => []),
  /** The latest blocks, for drawing. */
  recent: [] as GridBlock[],
  /** By node, the subchannels that it has sensed busy, summed over all subframes. */
  busy: new Uint32Array(nodes),
  random: randomStream(seed, 'lte-channel'),
  counts: { broadcast: 0, unicast: 0, acknowledged: 0, abandoned: 0, bytes: 0 } satisfies FrameCounts,
});
export type LteState<Payload = unknown> = ReturnType<typeof newLteState<Payload>>;
