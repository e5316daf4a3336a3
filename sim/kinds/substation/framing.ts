// How packets become Ethernet frames. The PDU is followed by an extension, which holds the message's restart time
// if it has one, and then the authenticator as
//     A0 ‖ u16 sequence ‖ u8 fragment ‖ u8 fragments ‖ its bytes.
// What exceeds the MTU follows in continuation frames. A scheme's control message is the one data
// item of a GOOSE message from a control block of its own; one that does not fit travels as that
// message's extension instead. The messages of a routed stream have the headers of R-GOOSE or R-SV, but their
// continuation frames and control messages do not. The extension of IEC 62351-6 replaces all this, and is never split.
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes, type Bytes } from '../../base/bytes.ts';
import type { Control, Packet } from '../../auth/layer/packet.ts';
import type { Scheme } from '../../auth/scheme.ts';
import {
  APDU_HEADER_BYTES,
  controlRef,
  encodeContinuation,
  encodeFrame,
  ETHERNET_HEADER_BYTES,
  EXTENSION_MARKER,
  type Addressing,
} from '../../formats/iec61850/ethernet-frame.ts';
import { dataItems, encodeGoose, utcTime } from '../../formats/iec61850/goose.ts';
import { RESTART_TIME_BYTES, splitRestartTime } from '../../formats/iec61850/restart-time.ts';
import { encodeRoutedFrame, routingBytes } from '../../formats/iec61850/routed-frame.ts';
import { securedFrame } from '../../formats/iec61850/security-extension.ts';

const FRAGMENT_HEADER_BYTES = 5;
const HEADERS_BYTES = ETHERNET_HEADER_BYTES + APDU_HEADER_BYTES;
/** Reserved1 has 15 bits for the extension's length. */
const LONGEST_PIECE = 0x7fff - RESTART_TIME_BYTES - FRAGMENT_HEADER_BYTES;

export const roomInFrame = (mtuBytes: number): number => mtuBytes - APDU_HEADER_BYTES - FRAGMENT_HEADER_BYTES;

/** The bytes of the authenticator that each frame carries. A PDU is never split. */
function pieces(pduBytes: number, authBytes: number, mtuBytes: number): number[] {
  const room = roomInFrame(mtuBytes);
  const sizes = [Math.min(authBytes, LONGEST_PIECE, Math.max(0, room - pduBytes))];
  for (let left = authBytes - sizes[0]!; left > 0; left -= sizes.at(-1)!)
    sizes.push(Math.min(left, room, LONGEST_PIECE));
  return sizes;
}

const controlPdu = (stream: number, sequence: number, item: Bytes) =>
  encodeGoose({
    gocbRef: controlRef(stream),
    timeAllowedToLiveMs: 1000,
    datSet: `Auth${stream + 1}/LLN0$dsKeys`,
    t: utcTime(0, 0),
    stNum: sequence + 1,
    sqNum: 0,
    confRev: 1,
    numDatSetEntries: 1,
    allData: dataItems.octets(item),
  });

/** The PDU, and the authenticator or control message that follows it. */
function contentsOf(sent: Packet | Control, sequence: number, mtuBytes: number) {
  if (!('note' in sent)) return { pdu: sent.message.payload, tail: sent.authenticator };
  const { stream, note } = sent;
  const none = new Uint8Array();
  const pdu = controlPdu(stream, sequence, note.bytes ?? new Uint8Array(note.size));
  return APDU_HEADER_BYTES + pdu.length <= mtuBytes
    ? { pdu, tail: { size: 0, bytes: none } }
    : { pdu: controlPdu(stream, sequence, none), tail: note };
}

const addressingOf = (sent: Packet | Control, stream: Addressing): Addressing =>
  'note' in sent ? { ...stream, kind: 'goose', isSimulated: false, ip: undefined } : stream;

/** Whether the lane's authenticator is the extension of IEC 62351-6. */
const isStandard = ({ capabilities }: Scheme, { ip }: Addressing) => capabilities.iec62351 && !ip;

export function frameSizes(
  sent: Packet | Control,
  sequence: number,
  mtuBytes: number,
  from: Addressing,
  scheme: Scheme,
): number[] {
  const { pdu, tail } = contentsOf(sent, sequence, mtuBytes);
  const messageBytes = routingBytes(addressingOf(sent, from)) + pdu.length;
  if (tail.size === 0 || isStandard(scheme, from)) return [HEADERS_BYTES + messageBytes + tail.size];
  return pieces(messageBytes, tail.size, mtuBytes).map(
    (piece, i) => HEADERS_BYTES + (i === 0 ? messageBytes : 0) + FRAGMENT_HEADER_BYTES + piece,
  );
}

/** The bytes of the frames. The packet or control message must have real bytes. */
export function frames(
  sent: Packet | Control,
  sequence: number,
  mtuBytes: number,
  from: Addressing,
  scheme: Scheme,
): Bytes[] {
  const to = addressingOf(sent, from);
  const { pdu: message, tail } = contentsOf(sent, sequence, mtuBytes);
  if (isStandard(scheme, from)) return [securedFrame(to, message, tail.bytes!).frame];
  const pdu = to.kind === 'plain' ? message : splitRestartTime(message).pdu;
  const restartTime = message.subarray(pdu.length);
  const bytes = tail.bytes!;
  const firstFrame = (extension: Bytes) =>
    to.ip ? encodeRoutedFrame(to, sequence, pdu, extension) : encodeFrame(to, pdu, extension);
  if (bytes.length === 0) return [firstFrame(restartTime)];
  let taken = 0;
  return pieces(routingBytes(to) + message.length, bytes.length, mtuBytes).map((piece, i, all) => {
    const header = concatBytes(
      Uint8Array.of(EXTENSION_MARKER),
      uintBytes(sequence, 2),
      Uint8Array.of(i, all.length),
    );
    const extension = concatBytes(header, bytes.subarray(taken, (taken += piece)));
    return i === 0 ? firstFrame(concatBytes(restartTime, extension)) : encodeContinuation(to, extension);
  });
}
