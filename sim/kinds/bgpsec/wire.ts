// What is signed, and how long an update is (RFC 8205, sections 3 and 4.2; RFC 4271, section 4.3).
import { writeUint, type Bytes } from '../../base/bytes.ts';

/** The target AS, then the algorithm suite, AFI, SAFI and a /24 prefix. */
const SIGNED_BYTES = 4 + 8;
/** Suite 1, IPv4, unicast. */
const SUITE_AFI_SAFI = 0x01_0001_01;
/** A count, flags and an AS number. */
const SEGMENT_BYTES = 6;
const KEY_IDENTIFIER_BYTES = 20;
/** The header, two lengths, ORIGIN, and MP_REACH_NLRI with a next hop and one prefix. */
const UPDATE_BYTES = 19 + 4 + 4 + 16;
export const WITHDRAWAL_BYTES = 19 + 4 + 10;
/** The fields of RFC 8210's Router Key PDU, which a certificate holds besides its key and its signature. */
export const CERTIFICATE_FIELD_BYTES = 32;
export const SEGMENT_PAYLOAD_BYTES = 1460;
/** TCP, IP and Ethernet, with preamble and gap. */
const FRAME_OVERHEAD_BYTES = 78;

export const signedBytes = (hops: number): number => SIGNED_BYTES + SEGMENT_BYTES * hops;

/** 9 + 28n bytes and the signatures, so 9 + 100n with 72 for each. Unsigned, it is a plain AS_PATH. */
export const pathAttributeBytes = (hops: number, signatureBytes: number): number =>
  signatureBytes === 0
    ? 5 + 4 * hops
    : 9 + (SEGMENT_BYTES + KEY_IDENTIFIER_BYTES + 2) * hops + signatureBytes;

export const updateBytes = (hops: number, signatureBytes: number): number =>
  UPDATE_BYTES + pathAttributeBytes(hops, signatureBytes);

/** RFC 4271 sets the smaller limit, and RFC 8654 the larger one. */
export const mostUpdateBytes = ({ extendedMessages }: { extendedMessages: boolean }): number =>
  extendedMessages ? 65_535 : 4096;

export const framesFor = (bytes: number): number => Math.ceil(bytes / SEGMENT_PAYLOAD_BYTES);

export const onWire = (bytes: number): number => bytes + FRAME_OVERHEAD_BYTES * framesFor(bytes);

/** Prefixes are /24s, counted from 10.0.0.0. */
const FIRST_PREFIX = 10 << 16;

export function prefixText(prefix: number): string {
  const bits = FIRST_PREFIX + prefix;
  return `${bits >> 16}.${(bits >> 8) & 255}.${bits & 255}.0/24`;
}

/** What the last AS of `path` signs. The RFC adds the earlier signatures, which an aggregate does not keep. */
export function signedMessage(prefix: number, path: readonly number[], target: number): Bytes {
  const bytes = new Uint8Array(signedBytes(path.length));
  writeUint(bytes, 0, target, 4);
  let at = 4;
  for (let hop = path.length - 1; hop >= 0; hop--, at += SEGMENT_BYTES) {
    bytes[at] = 1;
    writeUint(bytes, at + 2, path[hop]!, 4);
  }
  writeUint(bytes, at, SUITE_AFI_SAFI, 4);
  writeUint(bytes, at + 4, (24 << 24) | (FIRST_PREFIX + prefix), 4);
  return bytes;
}
