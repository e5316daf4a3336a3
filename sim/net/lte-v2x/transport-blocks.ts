// How a packet is cut into transport blocks, and how many subchannels each of them takes.
import { range } from 'd3-array';

export const MCS_CHOICES = [5, 7, 9, 11, 17] as const;
export type Mcs = (typeof MCS_CHOICES)[number];

/** The radio falls back no further than this, which is the most robust MCS with a published error curve. */
const FALLBACK_MCS = 7;

const CONTROL_RESOURCE_BLOCKS = 2;

/**
 * From 3GPP TS 36.213, Table 7.1.7.2.1-1, as ns-3 has it. A row gives a number of resource blocks, which must factor
 * into 2, 3 and 5, and then the bits that they hold at each of `MCS_CHOICES`.
 */
const SIZES: [resourceBlocks: number, ...bits: number[]][] = [
  [8, 680, 968, 1256, 1384, 2600],
  [9, 776, 1096, 1416, 1544, 2984],
  [10, 872, 1224, 1544, 1736, 3240],
  [12, 1032, 1480, 1864, 2088, 3880],
  [15, 1320, 1800, 2344, 2664, 4968],
  [16, 1384, 1928, 2536, 2792, 5160],
  [18, 1544, 2216, 2856, 3112, 5992],
  [20, 1736, 2472, 3112, 3496, 6456],
  [24, 2088, 2984, 3752, 4264, 7736],
  [25, 2216, 3112, 4008, 4392, 7992],
  [27, 2344, 3368, 4264, 4776, 8760],
  [30, 2664, 3624, 4776, 5352, 9912],
  [32, 2792, 3880, 5160, 5736, 10296],
  [36, 3112, 4392, 5736, 6200, 11832],
  [40, 3496, 4968, 6200, 6968, 12960],
  [45, 4008, 5544, 6968, 7992, 14688],
  [48, 4264, 5992, 7480, 8504, 15840],
  [50, 4392, 6200, 7992, 8760, 16416],
  [54, 4776, 6712, 8504, 9528, 17568],
  [60, 5352, 7224, 9528, 10680, 19848],
  [64, 5736, 7736, 10296, 11448, 20616],
  [72, 6200, 8760, 11448, 12576, 23688],
  [75, 6712, 9144, 11832, 12960, 24496],
  [80, 6968, 9912, 12576, 14112, 26416],
  [81, 7224, 9912, 12960, 14112, 26416],
  [90, 7992, 11064, 14112, 15840, 29296],
  [96, 8504, 11832, 15264, 16992, 31704],
];

/** What one transport block takes. */
export interface Format {
  mcs: Mcs;
  /** For its data. */
  resourceBlocks: number;
  subchannels: number;
  /** The most that it holds. */
  bytes: number;
}

export const bitsIn = (resourceBlocks: number, mcs: Mcs): number =>
  SIZES.find(([size]) => size === resourceBlocks)![1 + MCS_CHOICES.indexOf(mcs)]!;

export class TransportBlocks {
  /** The longest packet that is not segmented. */
  readonly roomBytes: number;
  /** In order of preference: the fewest subchannels, then the most robust MCS, then the fewest resource blocks. */
  private readonly formats: Format[];

  constructor(
    subchannels: number,
    highestMcs: Mcs,
    private readonly headerBytes: number,
  ) {
    // Up to five subchannels share the 50 resource blocks of 10 MHz. Ten of ten blocks each fill 20 MHz.
    const size = Math.max(10, Math.floor(50 / subchannels));
    const allowed = MCS_CHOICES.filter(
      (mcs) => mcs === highestMcs || (mcs >= FALLBACK_MCS && mcs < highestMcs),
    );
    this.formats = allowed
      .flatMap((mcs) =>
        SIZES.map(([resourceBlocks]) => ({
          mcs,
          resourceBlocks,
          subchannels: Math.ceil((resourceBlocks + CONTROL_RESOURCE_BLOCKS) / size),
          bytes: bitsIn(resourceBlocks, mcs) / 8,
        })),
      )
      .filter((format) => format.subchannels <= subchannels)
      .sort((a, b) => a.subchannels - b.subchannels);
    this.roomBytes = Math.max(...this.formats.map(({ bytes }) => bytes)) - headerBytes;
  }

  /** The size of each segment with its headers. Every segment but the last is full. */
  segments(bytes: number): number[] {
    return range(0, Math.max(1, bytes), this.roomBytes).map(
      (offset) => this.headerBytes + Math.min(this.roomBytes, bytes - offset),
    );
  }

  formatFor(segmentBytes: number): Format {
    return this.formats.find(({ bytes }) => bytes >= segmentBytes)!;
  }
}
