// Writes a message as R-GOOSE or R-SV: IP, UDP and version 2 of the session protocol, with no key. The extension
// follows the payload, where the session's MAC would be.
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';
import { APDU_HEADER_BYTES, ETHER_TYPE, ethernetHeader, type Addressing } from './ethernet-frame.ts';
import { IP_PROTOCOL, IPV4_HEADER_BYTES, IPV6_HEADER_BYTES, UDP_HEADER_BYTES } from '../capture/ip-packet.ts';
import { SESSION } from './routed-session.ts';

const PORT = 102;
const HOP_LIMIT = 64;
/** From the SPDU's length to the length of its IV. */
const COMMON_HEADER_BYTES = 21;
/** All that lies between the UDP header and the PDU. */
const SESSION_BYTES = 6 + COMMON_HEADER_BYTES + 4 + SESSION.pduHeaderBytes;
const MAX_IP_BYTES = 0xffff;

type IpAddresses = NonNullable<Addressing['ip']>;

const isIpv4 = ({ source }: IpAddresses) => source.length === 4;
const u16 = (value: number) => uintBytes(value, 2);
const u32 = (value: number) => uintBytes(value, 4);

/** How much longer a stream's frames are for being routed. */
export function routingBytes({ ip }: Addressing): number {
  if (!ip) return 0;
  const ipBytes = isIpv4(ip) ? IPV4_HEADER_BYTES : IPV6_HEADER_BYTES;
  return ipBytes + UDP_HEADER_BYTES + SESSION_BYTES - APDU_HEADER_BYTES;
}

/** RFC 1071. It is never 0, which to UDP would mean that there is none. */
function checksum(bytes: Uint8Array): Uint8Array {
  const total = bytes.reduce((sum, byte, i) => sum + (i % 2 === 0 ? 256 * byte : byte), 0);
  return u16(0xffff - (total % 0xffff));
}

function sessionPacket(to: Addressing, sequence: number, pdu: Uint8Array, extension: Uint8Array) {
  const kind = to.kind === 'sv' ? 'sv' : 'goose';
  const afterLength = concatBytes(
    u32(sequence),
    u16(2),
    // The times of the keys, the key's id and the length of the IV.
    new Uint8Array(11),
    u32(SESSION.pduHeaderBytes + pdu.length),
    Uint8Array.of(SESSION.payloadTag[kind], to.isSimulated ? 1 : 0),
    u16(to.appId),
    u16(pdu.length),
    pdu,
    extension,
  );
  return concatBytes(
    u16(SESSION.unitData),
    Uint8Array.of(SESSION.type[kind], 2 + COMMON_HEADER_BYTES, SESSION.commonHeaderTag, COMMON_HEADER_BYTES),
    u32(afterLength.length),
    afterLength,
  );
}

function udpDatagram({ source, destination }: IpAddresses, data: Uint8Array): Uint8Array {
  const length = u16(UDP_HEADER_BYTES + data.length);
  const datagram = concatBytes(u16(PORT), u16(PORT), length, u16(0), data);
  datagram.set(checksum(concatBytes(source, destination, u16(IP_PROTOCOL.udp), length, datagram)), 6);
  return datagram;
}

function ipHeader(ip: IpAddresses, payloadBytes: number): Uint8Array {
  const addresses = concatBytes(ip.source, ip.destination);
  if (!isIpv4(ip))
    return concatBytes(u32(6 << 28), u16(payloadBytes), Uint8Array.of(IP_PROTOCOL.udp, HOP_LIMIT), addresses);
  const header = concatBytes(
    Uint8Array.of(0x45, 0),
    u16(IPV4_HEADER_BYTES + payloadBytes),
    u32(0),
    Uint8Array.of(HOP_LIMIT, IP_PROTOCOL.udp, 0, 0),
    addresses,
  );
  header.set(checksum(header), 10);
  return header;
}

/** The addressing must have IP addresses. */
export function encodeRoutedFrame(
  to: Addressing,
  sequence: number,
  pdu: Uint8Array,
  extension: Uint8Array,
): Uint8Array {
  const ip = to.ip!;
  const packetBytes = routingBytes(to) + APDU_HEADER_BYTES + pdu.length + extension.length;
  if (packetBytes > MAX_IP_BYTES)
    throw new InputError(`an IP packet holds at most ${MAX_IP_BYTES} bytes, not ${packetBytes}`);
  const datagram = udpDatagram(ip, sessionPacket(to, sequence, pdu, extension));
  const etherType = isIpv4(ip) ? ETHER_TYPE.ipv4 : ETHER_TYPE.ipv6;
  return concatBytes(ethernetHeader(to, etherType), ipHeader(ip, datagram.length), datagram);
}
