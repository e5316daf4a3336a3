// Takes the link-layer header, any VLAN tags and any PRP or HSR framing off a captured frame.
import { ETHER_TYPE } from '../iec61850/ethernet-frame.ts';

export const LINK_TYPE = { ethernet: 1, linuxSll: 113, linuxSll2: 276, rawIp: 101 } as const;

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

/** The header's size on links that carry only IP: two kinds of loopback, and raw IP of either version or of one. */
const IP_ONLY_HEADER_BYTES = new Map([
  [0, 4],
  [108, 4],
  [LINK_TYPE.rawIp, 0],
  [228, 0],
  [229, 0],
]);

/** 802.1Q, 802.1ad, and the outer tag that came before 802.1ad. */
const TAG_TYPES = new Set([ETHER_TYPE.vlan, 0x88a8, 0x9100]);
/** IEC 62439-3's ring redundancy puts path, size and sequence number before the real EtherType. */
export const HSR_TYPE = 0x892f;
/** Its parallel redundancy ends the frame with sequence number, LAN and size, and since 2012 this suffix. */
export const PRP_SUFFIX = 0x88fb;
const PRP_LANS = new Set([0xa, 0xb]);
const FCS_BYTES = 4;
const ADDRESS_BYTES = 6;

/** What a PRP trailer or an HSR tag says. */
interface Redundancy {
  protocol: 'PRP' | 'HSR';
  /** Both copies of a frame have the same number. */
  sequence: number;
  /** 0 for LAN A or port A, and 1 for B. */
  lan: number;
  /** The payload without the trailer, which is the same in both copies. */
  content: Uint8Array;
}

export interface LinkFrame {
  /** Up to 1500 it is an 802.3 length instead. */
  etherType: number;
  /** All that follows the EtherType, with any padding and trailers. */
  payload: Uint8Array;
  /** It comes from the innermost tag, since that is the publisher's own. */
  tagControl?: number;
  source?: Uint8Array;
  destination?: Uint8Array;
  redundancy?: Redundancy;
}

export function uint16At(bytes: Uint8Array, at: number): number {
  return (bytes[at]! << 8) | bytes[at + 1]!;
}

export function isKnownLinkType(linkType: number): boolean {
  return LAYOUTS.has(linkType) || IP_ONLY_HEADER_BYTES.has(linkType);
}

/** A trailer is known by its LAN and by its size, which counts from the payload on. Some captures keep the FCS. */
function prpTrailer(payload: Uint8Array): Redundancy | undefined {
  for (const end of [payload.length, payload.length - FCS_BYTES]) {
    const sizeAt = end - (uint16At(payload, end - 2) === PRP_SUFFIX ? 4 : 2);
    const lanAndSize = uint16At(payload, sizeAt);
    if (!PRP_LANS.has(lanAndSize >> 12) || (lanAndSize & 0xfff) !== end) continue;
    return {
      protocol: 'PRP',
      sequence: uint16At(payload, sizeAt - 2),
      lan: (lanAndSize >> 12) & 1,
      content: payload.subarray(0, sizeAt - 2),
    };
  }
  return undefined;
}

/** The size in the tag counts the tag's own four bytes and the EtherType. */
function hsrTag(bytes: Uint8Array, tagAt: number, payload: Uint8Array): Redundancy {
  const pathAndSize = uint16At(bytes, tagAt);
  return {
    protocol: 'HSR',
    sequence: uint16At(bytes, tagAt + 2),
    lan: (pathAndSize >> 12) & 1,
    content: payload.subarray(0, Math.max(0, (pathAndSize & 0xfff) - 6)),
  };
}

/** The link type must be known. Returns undefined for a frame that ends inside its headers. */
export function readLinkLayer(linkType: number, bytes: Uint8Array): LinkFrame | undefined {
  const layout = LAYOUTS.get(linkType);
  if (!layout) {
    const payload = bytes.subarray(IP_ONLY_HEADER_BYTES.get(linkType));
    if (payload.length === 0) return undefined;
    return { etherType: payload[0]! >> 4 === 6 ? ETHER_TYPE.ipv6 : ETHER_TYPE.ipv4, payload };
  }
  const address = (at?: number) => (at === undefined ? undefined : bytes.subarray(at, at + ADDRESS_BYTES));
  let payloadAt = layout.bytes;
  let etherTypeAt = layout.etherTypeAt;
  let tagControl: number | undefined;
  let hsrTagAt: number | undefined;
  while (payloadAt <= bytes.length) {
    const etherType = uint16At(bytes, etherTypeAt);
    if (TAG_TYPES.has(etherType)) {
      tagControl = uint16At(bytes, payloadAt);
      payloadAt += 4;
    } else if (etherType === HSR_TYPE) {
      hsrTagAt = payloadAt;
      payloadAt += 6;
    } else {
      const payload = bytes.subarray(payloadAt);
      return {
        etherType,
        payload,
        tagControl,
        source: address(layout.sourceAt),
        destination: address(layout.destinationAt),
        redundancy: hsrTagAt === undefined ? prpTrailer(payload) : hsrTag(bytes, hsrTagAt, payload),
      };
    }
    etherTypeAt = payloadAt - 2;
  }
  return undefined;
}
