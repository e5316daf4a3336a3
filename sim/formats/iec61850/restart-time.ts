// The time at which a publisher's counters last began again. It follows the PDU, inside the authenticated bytes,
//     A1 { A0 { 80 UtcTime } }
// which is the element that IEC 62351-6 adds to secured Sampled Values. The standard puts it inside the PDU. Here
// it comes after, so that a captured PDU stays as it was.
import { joined, readUint } from '../../base/bytes.ts';

export const RESTART_TIME_TAG = 0xa1;
const HEADER = Uint8Array.of(RESTART_TIME_TAG, 0x0c, 0xa0, 0x0a, 0x80, 0x08);
const TIME_BYTES = 8;
export const RESTART_TIME_BYTES = HEADER.length + TIME_BYTES;

/** It always returns a new array. Without a time it holds the PDU alone. */
export function withRestartTime(pdu: Uint8Array, time: Uint8Array | undefined): Uint8Array {
  if (!time) return pdu.slice();
  return joined(pdu, HEADER, time);
}

/** Where the PDU ends by its own BER length. Any bytes give some answer. */
function pduEnd(message: Uint8Array): number {
  const first = message[1] ?? 0;
  if (first < 0x80) return 2 + first;
  const width = first - 0x80;
  return 2 + width + readUint(message, 2, width);
}

/** Both parts are views of the message. Unless a restart time follows the PDU, the whole message is given as the PDU. */
export function splitRestartTime(message: Uint8Array): { pdu: Uint8Array; restartTime?: Uint8Array } {
  const end = message.length - RESTART_TIME_BYTES;
  if (end !== pduEnd(message) || HEADER.some((byte, i) => message[end + i] !== byte)) return { pdu: message };
  return { pdu: message.subarray(0, end), restartTime: message.subarray(end + HEADER.length) };
}
