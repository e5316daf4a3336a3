// Adds up the frames of other protocols, which a replay turns into background load.
import { hexCode } from '../iec61850/ber.ts';
import type { LinkFrame } from './link-layer.ts';
import { hashOf, REDUNDANCY_WINDOW_NS } from './replay-timing.ts';

const PROTOCOLS = new Map([
  [0x0800, 'IPv4'],
  [0x0806, 'ARP'],
  [0x86dd, 'IPv6'],
  [0x8847, 'MPLS'],
  [0x88b9, 'GSE management'],
  [0x88cc, 'LLDP'],
  [0x88e5, 'MACsec'],
  [0x88f7, 'PTP'],
  [0x88fb, 'PRP or HSR supervision'],
]);

/** Smaller values in the EtherType's place are 802.3 lengths. */
const MIN_ETHER_TYPE = 0x600;
/** A few frames in a shorter capture would pass for a flood. */
const SHORTEST_SPAN_NS = 10e6;
/** Capturing hosts merge TCP segments into frames that no link carries. */
const LONGEST_FRAME_BYTES = 9018;

/** The frames of other protocols, over the whole capture. Two copies from PRP or HSR count as one frame. */
export interface OtherFrames {
  frames: number;
  perS: number;
  meanBytes: number;
}

export interface BackgroundFrame {
  link: LinkFrame;
  /** The frame's length on the wire. */
  bytes: number;
  atNs: number | undefined;
}

function protocolName(etherType: number): string {
  if (etherType < MIN_ETHER_TYPE) return 'IEEE 802.3 (such as spanning tree)';
  return PROTOCOLS.get(etherType) ?? `EtherType ${hexCode(etherType, 4)}`;
}

export class Background {
  /** The frames of each protocol, without the copies. */
  readonly protocols = new Map<string, number>();
  /** The second copies that PRP or HSR sent. */
  copies = 0;
  private frames = 0;
  private bytes = 0;
  /** When each redundant frame was first seen, by a hash of its sequence number and content. */
  private readonly seenAtNs = new Map<number, number>();

  add({ link, bytes, atNs = 0 }: BackgroundFrame, protocol = protocolName(link.etherType)): void {
    if (link.redundancy) {
      const key = hashOf(link.redundancy.content) ^ link.redundancy.sequence;
      if (Math.abs(atNs - (this.seenAtNs.get(key) ?? Infinity)) <= REDUNDANCY_WINDOW_NS) {
        this.copies++;
        return;
      }
      this.seenAtNs.set(key, atNs);
    }
    this.protocols.set(protocol, (this.protocols.get(protocol) ?? 0) + 1);
    this.frames++;
    this.bytes += Math.min(LONGEST_FRAME_BYTES, bytes);
  }

  over(spanNs: number): OtherFrames {
    const { frames, bytes } = this;
    const perS = (1e9 * frames) / Math.max(SHORTEST_SPAN_NS, spanNs);
    return { frames, perS, meanBytes: Math.round(bytes / Math.max(1, frames)) };
  }
}
