// Reads R-GOOSE and R-SV: the session protocol of IEC 61850-90-5, in a UDP datagram.
//     01 40 | A1 (GOOSE) or A2 (SV), length | 80, length | u32 length | u32 number | u16 version
//     u32 timeOfCurrentKey | u16 timeToNextKey
//     version 1: u8 cipher, u8 MAC algorithm, u32 keyID        version 2: u32 keyID, u8 n, IV
//     u32 payload length | { 81 (GOOSE) or 82 (SV), u8 simulation, u16 APPID, u16 length, PDU } …
//     [AF n padding] [85 n MAC]
// Implementations disagree on most of these lengths, so only the version, the IV's length and BER place the fields.
import { InputError } from '../../base/input-error.ts';
import { readPdu, type CapturedMessage, type Contents } from '../capture/captured-message.ts';
import { EXTENSION_MARKER } from './ethernet-frame.ts';
import { uint16At } from '../capture/link-layer.ts';
import { RESTART_TIME_TAG } from './restart-time.ts';
import type { Security } from './security-extension.ts';

export const SESSION = {
  /** The header of ISO's connectionless transport. */
  unitData: 0x0140,
  type: { tunnelled: 0xa0, goose: 0xa1, sv: 0xa2, management: 0xa3 },
  commonHeaderTag: 0x80,
  payloadTag: { goose: 0x81, sv: 0x82, tunnelled: 0x83, management: 0x84 },
  pduHeaderBytes: 6,
} as const;

const AT = { type: 2, commonHeader: 4, version: 14, cipher: 22, ivLength: 26 } as const;
const VERSION_1_HEADER_BYTES = 28;
const TRAILER_TAG = { padding: 0xaf, mac: 0x85 } as const;

/** Publishers may use another port than 102, so a session packet is known by how it starts. */
export const isSession = (data: Uint8Array): boolean =>
  uint16At(data, 0) === SESSION.unitData &&
  data[AT.type]! >= SESSION.type.tunnelled &&
  data[AT.type]! <= SESSION.type.management &&
  data[AT.commonHeader] === SESSION.commonHeaderTag;

/** The MAC ends the packet. Its own length is not used, since libiec61850 writes 16 before 32 bytes. */
function securityOf(trailer: Uint8Array): Security | undefined {
  const bytes = trailer.length;
  if (trailer[0] === EXTENSION_MARKER || trailer[0] === RESTART_TIME_TAG)
    return { origin: 'Sigscope', bytes };
  const macAt = trailer[0] === TRAILER_TAG.padding ? 2 + trailer[1]! : 0;
  const macBytes = bytes - macAt - 2;
  return trailer[macAt] === TRAILER_TAG.mac && macBytes > 0
    ? { origin: 'session', bytes, macBytes }
    : undefined;
}

function readPayload(data: Uint8Array, lengthAt: number): Contents {
  const { goose, sv, tunnelled, management } = SESSION.payloadTag;
  let at = lengthAt + 4;
  const end = at + 0x1_0000 * uint16At(data, lengthAt) + uint16At(data, lengthAt + 2);
  const messages: CapturedMessage[] = [];
  do {
    const tag = data[at];
    if (tag === tunnelled || tag === management) return { messages, unread: 'otherSession' };
    if (messages.length > 0 && (tag === TRAILER_TAG.padding || tag === TRAILER_TAG.mac)) break;
    if (tag === undefined) throw new InputError('it ends inside its IEC 61850-90-5 session packet');
    if (tag !== goose && tag !== sv)
      throw new InputError(`byte ${at} of the IEC 61850-90-5 session packet starts neither GOOSE nor SV`);
    const kind = tag === goose ? 'goose' : 'sv';
    const { id, pdu } = readPdu(kind, data.subarray(at + SESSION.pduHeaderBytes));
    messages.push({ kind, id, appId: uint16At(data, at + 2), isSimulated: data[at + 1] !== 0, pdu });
    at += SESSION.pduHeaderBytes + pdu.length;
  } while (at + SESSION.pduHeaderBytes < end);
  return { messages, security: securityOf(data.subarray(at)) };
}

/** The data must pass `isSession`. */
export function readSession(data: Uint8Array): Contents {
  if (data[AT.type] !== SESSION.type.goose && data[AT.type] !== SESSION.type.sv)
    return { messages: [], unread: 'otherSession' };
  if (data.length < VERSION_1_HEADER_BYTES)
    throw new InputError('it ends inside its IEC 61850-90-5 session header');
  const version = uint16At(data, AT.version);
  if (version !== 1 && version !== 2)
    throw new InputError(`its IEC 61850-90-5 session has version ${version}, and only 1 and 2 are read`);

  const lengthAt = version === 1 ? VERSION_1_HEADER_BYTES : AT.ivLength + 1 + data[AT.ivLength]!;
  // Version 2 does not name its cipher, and AES-GMAC has an IV without encrypting, so the payload is tried first.
  const mayBeEncrypted = data[version === 1 ? AT.cipher : AT.ivLength] !== 0;
  try {
    const contents = readPayload(data, lengthAt);
    if (contents.messages.length > 0 || !mayBeEncrypted) return contents;
  } catch (error) {
    if (!(error instanceof InputError) || !mayBeEncrypted) throw error;
  }
  return { messages: [], unread: 'encrypted' };
}
