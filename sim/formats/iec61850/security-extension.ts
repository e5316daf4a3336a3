// Reads and places the IEC 62351-6 extension that may follow the PDU in an Ethernet frame:
//     A0 { A4 { 80 version, 81 timeOfCurrentKey, 82 timeToNextKey, [83 IV], 84 keyID }, 85 MAC }
// Implementations disagree on the outer tag (A0, 30 or none), on whether Length counts the extension, and on whether
// Reserved1 or Reserved2 holds its length. So its own structure decides, and the header only where that is unknown.
import { joined, writeUint } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';
import { BerReader } from './ber.ts';
import {
  APDU_HEADER_BYTES,
  crc16,
  encodeFrame,
  ETHERNET_HEADER_BYTES,
  MAX_EXTENSION_BYTES,
  type Addressing,
} from './ethernet-frame.ts';
import { splitRestartTime } from './restart-time.ts';
import { uint16At } from '../capture/link-layer.ts';

const OUTER_TAGS = new Set([0xa0, 0x30]);
const TAG = { keyInformation: 0xa4, iv: 0x83, mac: 0x85 } as const;
const LENGTH_MASK = 0xfff;

/** What authenticated a captured message. */
export interface Security {
  /** Sigscope's own frames carry a lane's authenticator or a restart time. */
  origin: 'IEC 62351-6' | 'session' | 'Sigscope';
  bytes: number;
  macBytes?: number;
  /** AES-GMAC and encryption need an initialisation vector, and HMAC does not. */
  hasIv?: boolean;
}

function byStructure(trailer: Uint8Array): Security | undefined {
  const outer = new BerReader(trailer, 'the extension');
  const isWrapped = OUTER_TAGS.has(trailer[0]!);
  if (!isWrapped && trailer[0] !== TAG.keyInformation) return undefined;
  try {
    if (isWrapped) outer.next();
    let hasIv = false;
    for (const field = isWrapped ? outer.children() : outer; field.next();) {
      if (field.tag === TAG.mac)
        return { origin: 'IEC 62351-6', bytes: outer.end, macBytes: field.end - field.start, hasIv };
      if (field.tag !== TAG.keyInformation) continue;
      for (const item = field.children(); item.next();)
        hasIv ||= item.tag === TAG.iv && item.end > item.start;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return undefined;
}

/** `apdu` starts at the APPID, and its PDU ends at `pduEnd`. Padding, a PRP trailer and the FCS are no extension. */
export function readExtension(apdu: Uint8Array, pduEnd: number): Security | undefined {
  if (pduEnd >= apdu.length) return undefined;
  const trailer = apdu.subarray(pduEnd);
  const found = byStructure(trailer);
  if (found) return found;

  const [length, reserved1, reserved2] = [uint16At(apdu, 2), uint16At(apdu, 4), uint16At(apdu, 6)];
  const ownBytes = reserved1 & MAX_EXTENSION_BYTES;
  if (ownBytes > 0 && length === pduEnd && reserved2 === crc16(trailer.subarray(0, ownBytes)))
    return { origin: 'Sigscope', bytes: ownBytes };
  const bytes = reserved1 & LENGTH_MASK || (reserved2 === length - pduEnd ? reserved2 : 0);
  // The snap length may have cut an extension short, but its outer tag still shows.
  const isThere = OUTER_TAGS.has(trailer[0]!) || (bytes <= trailer.length && trailer[0] !== 0);
  return bytes > 0 && isThere ? { origin: 'IEC 62351-6', bytes } : undefined;
}

/** Whether a PDU that cannot be decoded is followed by an extension that encryption would need. */
export const looksEncrypted = (apdu: Uint8Array): boolean =>
  byStructure(apdu.subarray(Math.max(APDU_HEADER_BYTES, uint16At(apdu, 2))))?.hasIv ?? false;

/**
 * The frame of a message with its extension, and the part of it that the MAC covers: from the EtherType to the end of A4.
 * A restart time becomes the last element of A4, because Wireshark finds it malformed inside the PDU, where the
 * standard has it. A0 and A4 must each have a length of one byte.
 */
export function securedFrame(to: Addressing, message: Uint8Array, extension: Uint8Array) {
  const pdu = to.kind === 'plain' ? message : splitRestartTime(message).pdu;
  const restartTime = message.subarray(pdu.length);
  const macAt = 4 + extension[3]!;
  const whole = joined(extension.subarray(0, macAt), restartTime, extension.subarray(macAt));
  for (const lengthAt of [1, 3]) whole[lengthAt]! += restartTime.length;
  const frame = encodeFrame(to, pdu, whole);
  const pduAt = ETHERNET_HEADER_BYTES + APDU_HEADER_BYTES;
  const covered = frame.subarray(ETHERNET_HEADER_BYTES - 2, pduAt + message.length + macAt);
  // Reserved2 is the CRC of the eight bytes before it.
  writeUint(covered, 8, crc16(covered.subarray(0, 8)), 2);
  return { frame, covered };
}
