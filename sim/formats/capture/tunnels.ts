// Finds the frame inside a tunnel: ERSPAN (as in Linux's erspan.h), other GRE (RFC 2784 and 2890) and VXLAN (RFC 7348).
import { ETHER_TYPE } from '../iec61850/ethernet-frame.ts';
import { IP_PROTOCOL, UDP_HEADER_BYTES } from './ip-packet.ts';
import { LINK_TYPE, uint16At } from './link-layer.ts';

const GRE_FLAG = { checksum: 0x8000, key: 0x2000, sequence: 0x1000 } as const;
const GRE_TYPE = { erspan: 0x88be, erspan3: 0x22eb, ethernet: 0x6558 } as const;
const VXLAN_PORT = 4789;
const VXLAN_HEADER_BYTES = 8;

/** Two bits say in type II how the frame was tagged, and in type III whether it was sound. */
const WAS_UNTAGGED = 0;
const HAD_BAD_FCS = 3;
/** Type III may mirror an IP packet without its Ethernet header. */
const FRAME_TYPE_IP = 2;

export interface Tunnelled {
  tunnel: string;
  linkType: number;
  frame: Uint8Array;
  /** The VLAN and priority that ERSPAN's header reports. The switch may have taken the tag off the frame. */
  tagControl?: number;
  /** Whether the switch says that it mirrored only the frame's start. */
  isTruncated?: boolean;
  /** Whether the switch says that the frame failed its check sequence. */
  isCorrupt?: boolean;
}

/** Types II and III start alike: 4 bits of version, 12 of VLAN, 3 of priority, 2 that differ and 1 for truncation. */
function readErspan(bytes: Uint8Array, isType3: boolean): Tunnelled {
  const vlanId = uint16At(bytes, 0) & 0xfff;
  const flags = uint16At(bytes, 2);
  const tagControl = (flags & 0xe000) | vlanId;
  const state = (flags >> 11) & 3;
  const isTruncated = (flags & 0x400) !== 0;
  if (!isType3) {
    return {
      tunnel: 'ERSPAN type II',
      linkType: LINK_TYPE.ethernet,
      frame: bytes.subarray(8),
      tagControl: state === WAS_UNTAGGED ? undefined : tagControl,
      isTruncated,
    };
  }
  const last = uint16At(bytes, 10);
  const hasSubheader = last & 1;
  return {
    tunnel: 'ERSPAN type III',
    linkType: ((last >> 10) & 0x1f) === FRAME_TYPE_IP ? LINK_TYPE.rawIp : LINK_TYPE.ethernet,
    frame: bytes.subarray(hasSubheader ? 20 : 12),
    tagControl: vlanId === 0 ? undefined : tagControl,
    isTruncated,
    isCorrupt: state === HAD_BAD_FCS,
  };
}

function readGre(bytes: Uint8Array): Tunnelled | undefined {
  const flags = uint16At(bytes, 0);
  const type = uint16At(bytes, 2);
  const frame = bytes.subarray(4 + 4 * Object.values(GRE_FLAG).filter((flag) => flags & flag).length);
  if (type === GRE_TYPE.erspan3) return readErspan(frame, true);
  if (type === GRE_TYPE.erspan) {
    if (flags & GRE_FLAG.sequence) return readErspan(frame, false);
    return { tunnel: 'ERSPAN type I', linkType: LINK_TYPE.ethernet, frame };
  }
  if (type === GRE_TYPE.ethernet) return { tunnel: 'GRE', linkType: LINK_TYPE.ethernet, frame };
  if (type !== ETHER_TYPE.ipv4 && type !== ETHER_TYPE.ipv6) return undefined;
  return { tunnel: 'GRE', linkType: LINK_TYPE.rawIp, frame };
}

/** Takes an IP packet's protocol and payload, and returns undefined if it is not a tunnel. */
export function readTunnel(protocol: number, payload: Uint8Array): Tunnelled | undefined {
  if (protocol === IP_PROTOCOL.gre) return readGre(payload);
  if (protocol !== IP_PROTOCOL.udp || uint16At(payload, 2) !== VXLAN_PORT) return undefined;
  const frame = payload.subarray(UDP_HEADER_BYTES + VXLAN_HEADER_BYTES);
  return { tunnel: 'VXLAN', linkType: LINK_TYPE.ethernet, frame };
}
