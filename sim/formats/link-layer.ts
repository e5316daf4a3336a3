// Takes the link-layer header and any VLAN tags off a captured frame.
import { ETHER_TYPE } from './ethernet-frame.ts';

export const LINK_TYPE = { ethernet: 1, linuxSll: 113, linuxSll2: 276 } as const;

/** Where a header keeps its fields. Linux's cooked headers have no destination. */
interface Layout {
  bytes: number;
  etherTypeAt: number;
  sourceAt: number;
  destinationAt?: number;
}

const LAYOUTS = new Map<number, Layout>([
  [LINK_TYPE.ethernet, { bytes: 14, etherTypeAt: 12, sourceAt: 6, destinationAt: 0 }],
  [LINK_TYPE.linuxSll, { bytes: 16, etherTypeAt: 14, sourceAt: 6 }],
  [LINK_TYPE.linuxSll2, { bytes: 20, etherTypeAt: 0, sourceAt: 12 }],
]);

/** 802.1Q, 802.1ad, and the outer tag that came before 802.1ad. */
const TAG_TYPES = new Set([ETHER_TYPE.vlan, 0x88a8, 0x9100]);
/** IEC 62439-3's ring redundancy puts path, size and sequence number before the real EtherType. */
const HSR_TYPE = 0x892f;
/** Its parallel redundancy ends the frame with sequence number, LAN and size, and since 2012 this suffix. */
const PRP_SUFFIX = 0x88fb;
const PRP_LANS = new Set([0xa, 0xb]);
const FCS_BYTES = 4;

export interface LinkFrame {
  /** Up to 1500 it is an 802.3 length instead. */
  etherType: number;
  payloadAt: number;
  /** The innermost tag's, since that is the publisher's own. */
  tagControl: number | undefined;
  sourceAt: number;
  destinationAt: number | undefined;
  /** From an HSR tag or a PRP trailer. */
  redundancySequence: number | undefined;
}

export function uint16At(bytes: Uint8Array, at: number): number {
  return (bytes[at]! << 8) | bytes[at + 1]!;
}

export function isKnownLinkType(linkType: number): boolean {
  return LAYOUTS.has(linkType);
}

/** A trailer is known by its LAN and by its size, which counts from the payload on. Some captures keep the FCS. */
function prpSequence(bytes: Uint8Array, payloadAt: number): number | undefined {
  for (const end of [bytes.length, bytes.length - FCS_BYTES]) {
    const sizeAt = end - (uint16At(bytes, end - 2) === PRP_SUFFIX ? 4 : 2);
    const lanAndSize = uint16At(bytes, sizeAt);
    if (PRP_LANS.has(lanAndSize >> 12) && (lanAndSize & 0xfff) === end - payloadAt)
      return uint16At(bytes, sizeAt - 2);
  }
  return undefined;
}

/** The link type must be known. Gives nothing for a frame that ends inside its headers. */
export function readLinkLayer(linkType: number, bytes: Uint8Array): LinkFrame | undefined {
  const layout = LAYOUTS.get(linkType)!;
  let payloadAt = layout.bytes;
  let etherTypeAt = layout.etherTypeAt;
  let tagControl: number | undefined;
  let hsrSequence: number | undefined;
  while (payloadAt <= bytes.length) {
    const etherType = uint16At(bytes, etherTypeAt);
    if (TAG_TYPES.has(etherType)) {
      tagControl = uint16At(bytes, payloadAt);
      payloadAt += 4;
    } else if (etherType === HSR_TYPE) {
      hsrSequence = uint16At(bytes, payloadAt + 2);
      payloadAt += 6;
    } else {
      const { sourceAt, destinationAt } = layout;
      const redundancySequence = hsrSequence ?? prpSequence(bytes, payloadAt);
      return { etherType, payloadAt, tagControl, sourceAt, destinationAt, redundancySequence };
    }
    etherTypeAt = payloadAt - 2;
  }
  return undefined;
}
