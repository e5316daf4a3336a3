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

/** The offset of the restart time's eight bytes, if one follows the PDU. */
export function restartTimeAt(message: Uint8Array): number | undefined {
  const end = message.length - RESTART_TIME_BYTES;
  if (end !== pduEnd(message)) return undefined;
  for (let i = 0; i < HEADER.length; i++) if (message[end + i] !== HEADER[i]) return undefined;
  return end + HEADER.length;
}

/** Both parts are views of the message. Unless a restart time follows the PDU, the whole message is given as the PDU. */
export function splitRestartTime(message: Uint8Array): { pdu: Uint8Array; restartTime?: Uint8Array } {
  const at = restartTimeAt(message);
  if (at === undefined) return { pdu: message };
  return { pdu: message.subarray(0, at - HEADER.length), restartTime: message.subarray(at) };
}
