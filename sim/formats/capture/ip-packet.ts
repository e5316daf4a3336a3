// Reads the headers of IPv4 (RFC 791) and IPv6 (RFC 8200).
import { ETHER_TYPE } from '../iec61850/ethernet-frame.ts';
import { uint16At, type LinkFrame } from './link-layer.ts';

export const IP_PROTOCOL = { udp: 17, gre: 47 } as const;
export const IPV4_HEADER_BYTES = 20;
export const IPV6_HEADER_BYTES = 40;
export const UDP_HEADER_BYTES = 8;

/** Hop-by-hop options, routing and destination options, which give their sizes alike. */
const IPV6_OPTION_HEADERS = new Set([0, 43, 60]);
const IPV6_FRAGMENT_HEADER = 44;

export interface IpPacket {
  source: Uint8Array;
  destination: Uint8Array;
  protocol: number;
  /** Without the frame's padding and trailers. */
  payload: Uint8Array;
  /** Present if the payload is only a part of the packet's. The offset is in bytes. */
  fragment?: { id: number; offset: number; isLast: boolean };
}

const fragmentOf = (id: number, offset: number, isLast: boolean) =>
  offset === 0 && isLast ? undefined : { id, offset, isLast };

function readIpv4(bytes: Uint8Array): IpPacket | undefined {
  const headerBytes = 4 * (bytes[0]! & 0xf);
  if (headerBytes < IPV4_HEADER_BYTES || headerBytes > bytes.length) return undefined;
  const flagsAndOffset = uint16At(bytes, 6);
  return {
    source: bytes.subarray(12, 16),
    destination: bytes.subarray(16, 20),
    protocol: bytes[9]!,
    payload: bytes.subarray(headerBytes, uint16At(bytes, 2)),
    fragment: fragmentOf(uint16At(bytes, 4), 8 * (flagsAndOffset & 0x1fff), !(flagsAndOffset & 0x2000)),
  };
}

function readIpv6(bytes: Uint8Array): IpPacket | undefined {
  let protocol = bytes[6]!;
  let at = IPV6_HEADER_BYTES;
  let fragment;
  while (IPV6_OPTION_HEADERS.has(protocol) && at + 8 <= bytes.length) {
    protocol = bytes[at]!;
    at += 8 * (bytes[at + 1]! + 1);
  }
  if (protocol === IPV6_FRAGMENT_HEADER) {
    const offsetAndFlag = uint16At(bytes, at + 2);
    const id = 0x1_0000 * uint16At(bytes, at + 4) + uint16At(bytes, at + 6);
    fragment = fragmentOf(id, offsetAndFlag & ~7, !(offsetAndFlag & 1));
    protocol = bytes[at]!;
    at += 8;
  }
  if (at > bytes.length) return undefined;
  const payload = bytes.subarray(at, IPV6_HEADER_BYTES + uint16At(bytes, 4));
  return { source: bytes.subarray(8, 24), destination: bytes.subarray(24, 40), protocol, payload, fragment };
}

/** Returns undefined for another protocol, or for a packet that ends inside its header. */
export function readIpPacket({ etherType, payload }: LinkFrame): IpPacket | undefined {
  if (etherType === ETHER_TYPE.ipv4) return readIpv4(payload);
  return etherType === ETHER_TYPE.ipv6 ? readIpv6(payload) : undefined;
}

/** Writes an address in its usual form. In IPv6 the longest run of two or more zero groups is left out (RFC 5952). */
export function ipAddressText(address: Uint8Array): string {
  if (address.length === 4) return address.join('.');
  const text = Array.from({ length: 8 }, (_, i) => uint16At(address, 2 * i).toString(16)).join(':');
  const [longest] = [...text.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].sort(
    (a, b) => b[0].split('0').length - a[0].split('0').length,
  );
  return longest ? `${text.slice(0, longest.index)}::${text.slice(longest.index + longest[0].length)}` : text;
}
