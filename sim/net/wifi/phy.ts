import { fromUs, type Ns } from '../../engine/time.ts';

export const STANDARDS = ['802.11b', '802.11p', '802.11a'] as const;
export type Standard = (typeof STANDARDS)[number];

export const RATES_MBPS: Record<Standard, readonly number[]> = {
  '802.11b': [1, 2, 5.5, 11],
  '802.11p': [3, 4.5, 6, 9, 12, 18, 24, 27],
  '802.11a': [6, 9, 12, 18, 24, 36, 48, 54],
};

/** A frame must have been arriving for this long before a receiver notices it. */
export const DETECTION_NS = 4000;

const ACK_BYTES = 14;

interface Timing {
  slotUs: number;
  sifsUs: number;
  /** Preamble and PHY header. */
  headerUs: number;
  /** Null for DSSS. */
  symbolUs: number | null;
  cwMin: number;
  /** An ACK goes at the highest of these that is not above the data rate. */
  ackMbps: readonly number[];
}

const TIMINGS: Record<Standard, Timing> = {
  '802.11b': { slotUs: 20, sifsUs: 10, headerUs: 192, symbolUs: null, cwMin: 31, ackMbps: [1, 2, 5.5, 11] },
  '802.11p': { slotUs: 13, sifsUs: 32, headerUs: 40, symbolUs: 8, cwMin: 15, ackMbps: [3, 6, 12] },
  '802.11a': { slotUs: 9, sifsUs: 16, headerUs: 20, symbolUs: 4, cwMin: 15, ackMbps: [6, 12, 24] },
};

/** The durations of one standard at one data rate. */
export class Phy {
  readonly slotNs: Ns;
  readonly sifsNs: Ns;
  readonly ackNs: Ns;
  /** From the end of a data frame until its sender knows that no ACK has begun. */
  readonly ackTimeoutNs: Ns;
  /** EIFS − DIFS: room for an ACK at the lowest rate, after a frame that could not be read. */
  readonly eifsExtraNs: Ns;
  /** A frame overlapped this soon is never recognised as a frame, and so causes no EIFS. */
  readonly fragileNs: Ns;
  readonly cwMin: number;
  readonly cwMax = 1023;
  private readonly timing: Timing;
  private readonly broadcastMbps: number;

  constructor(
    standard: Standard,
    private readonly rateMbps: number,
  ) {
    this.timing = TIMINGS[standard];
    const { slotUs, sifsUs, headerUs, symbolUs, cwMin, ackMbps } = this.timing;
    this.slotNs = fromUs(slotUs);
    this.sifsNs = fromUs(sifsUs);
    this.cwMin = cwMin;
    this.ackNs = this.airtime(ACK_BYTES, Math.max(...ackMbps.filter((mbps) => mbps <= rateMbps)));
    this.ackTimeoutNs = fromUs(sifsUs + slotUs + headerUs);
    this.eifsExtraNs = this.sifsNs + this.airtime(ACK_BYTES, ackMbps[0]!);
    // Spreading lets a DSSS header survive an interferer of equal power, but an OFDM header is lost.
    this.fragileNs = symbolUs === null ? DETECTION_NS : fromUs(headerUs);
    this.broadcastMbps = symbolUs === null ? RATES_MBPS[standard][0]! : rateMbps;
  }

  /** The airtime of a data frame of `bytes`, MAC header and checksum included. */
  frameNs(bytes: number, broadcast: boolean): Ns {
    return this.airtime(bytes, broadcast ? this.broadcastMbps : this.rateMbps);
  }

  private airtime(bytes: number, mbps: number): Ns {
    const { headerUs, symbolUs } = this.timing;
    if (symbolUs === null) return fromUs(headerUs + Math.ceil((8 * bytes) / mbps));
    // 16 service bits and 6 tail bits, padded to whole symbols.
    return fromUs(headerUs + symbolUs * Math.ceil((22 + 8 * bytes) / (mbps * symbolUs)));
  }
}
