// dst src 8100 TCI EtherType | APPID Length Reserved1 Reserved2 | PDU | extension | padding
//
// As in IEC 62351-6, Reserved1 holds the extension's length and Reserved2 a CRC. For our own extension we widen the
// length to 15 bits (the top one marks simulated traffic) and take the CRC over the extension. Length leaves the
// extension out, since only then does Wireshark open the frame cleanly.
import { joined, uintBytes } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';

export interface Addressing {
  /** A plain message is one from a table, whose protocol is unknown. */
  kind: 'goose' | 'sv' | 'plain';
  destination: Uint8Array;
  source: Uint8Array;
  appId: number;
  vlanId: number;
  priority: number;
  /** Whether the header says that a test set sent the stream. */
  isSimulated?: boolean;
  /** The IPv4 or IPv6 addresses of a stream that travels as R-GOOSE or R-SV. */
  ip?: { source: Uint8Array; destination: Uint8Array };
}

/** With one 802.1Q tag. */
export const ETHERNET_HEADER_BYTES = 18;
export const APDU_HEADER_BYTES = 8;

/** Later fragments and plain messages have no standard form, so they use IEEE 802's local experimental types. */
export const ETHER_TYPE = {
  goose: 0x88b8,
  sv: 0x88ba,
  continuation: 0x88b5,
  plain: 0x88b6,
  vlan: 0x8100,
  ipv4: 0x0800,
  ipv6: 0x86dd,
} as const;

/** The top bit of Reserved1. */
export const SIMULATION_BIT = 0x8000;

/** Starts an extension. Wireshark takes some trailers that start with a low byte for those of an F5 load balancer. */
export const EXTENSION_MARKER = 0xa0;

/** The control block that carries a stream's roots and keys. */
export const controlRef = (stream: number): string => `Auth${stream + 1}/LLN0$GO$gcbKeys`;
export const isControlRef = (gocbRef: string): boolean => /^Auth\d+\/LLN0\$GO\$gcbKeys$/.test(gocbRef);

/** Without the frame check sequence. */
const MIN_FRAME_BYTES = 60;
const MAX_PDU_BYTES = 0xffff - APDU_HEADER_BYTES;
export const MAX_EXTENSION_BYTES = 0x7fff;

const CRC_TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x8408 : 0);
  return crc;
});

/** HDLC's CRC (ISO/IEC 13239, also called X-25), which is 0 for no bytes. */
export function crc16(bytes: Uint8Array): number {
  let crc = 0xffff;
  for (const byte of bytes) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 0xff]!;
  return crc ^ 0xffff;
}

export function ethernetHeader(to: Addressing, etherType: number): Uint8Array {
  const words = [ETHER_TYPE.vlan, (to.priority << 13) | to.vlanId, etherType];
  return joined(to.destination, to.source, ...words.map((word) => uintBytes(word, 2)));
}

function assemble(to: Addressing, etherType: number, pdu: Uint8Array, extension: Uint8Array): Uint8Array {
  if (pdu.length > MAX_PDU_BYTES) {
    throw new InputError(`a frame holds at most ${MAX_PDU_BYTES} bytes of PDU, not ${pdu.length}`);
  }
  if (extension.length > MAX_EXTENSION_BYTES) {
    throw new InputError(
      `a frame holds at most ${MAX_EXTENSION_BYTES} bytes of extension, not ${extension.length}`,
    );
  }
  const pduAt = ETHERNET_HEADER_BYTES + APDU_HEADER_BYTES;
  const frame = new Uint8Array(Math.max(MIN_FRAME_BYTES, pduAt + pdu.length + extension.length));
  frame.set(ethernetHeader(to, etherType));
  const view = new DataView(frame.buffer);
  view.setUint16(18, to.appId);
  view.setUint16(20, APDU_HEADER_BYTES + pdu.length);
  view.setUint16(22, (to.isSimulated ? SIMULATION_BIT : 0) | extension.length);
  view.setUint16(24, crc16(extension));
  frame.set(pdu, pduAt);
  frame.set(extension, pduAt + pdu.length);
  return frame;
}

export function encodeFrame(addressing: Addressing, pdu: Uint8Array, extension: Uint8Array): Uint8Array {
  return assemble(addressing, ETHER_TYPE[addressing.kind], pdu, extension);
}

/** A later fragment of an extension too long for its message's frame. */
export function encodeContinuation(addressing: Addressing, extension: Uint8Array): Uint8Array {
  return assemble(addressing, ETHER_TYPE.continuation, new Uint8Array(0), extension);
}
