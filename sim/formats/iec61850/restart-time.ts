// The time at which a publisher's counters last began again. It follows the PDU, inside the authenticated bytes,
//     A1 { A0 { 80 UtcTime } }
// which is the element that IEC 62351-6 adds to secured Sampled Values. The standard puts it inside the PDU. Here
// it comes after, so that a captured PDU stays as it was.

export const RESTART_TIME_TAG = 0xa1;
const HEADER = Uint8Array.of(RESTART_TIME_TAG, 0x0c, 0xa0, 0x0a, 0x80, 0x08);
const TIME_BYTES = 8;
export const RESTART_TIME_BYTES = HEADER.length + TIME_BYTES;

/** Always a new array. Without a time it holds the PDU alone. */
export function withRestartTime(pdu: Uint8Array, time: Uint8Array | undefined): Uint8Array {
  if (!time) return pdu.slice();
  const message = new Uint8Array(pdu.length + RESTART_TIME_BYTES);
  message.set(pdu);
  message.set(HEADER, pdu.length);
  message.set(time, pdu.length + HEADER.length);
  return message;
}

/** Where the PDU ends by its own BER length. Any bytes give some answer. */
function pduEnd(message: Uint8Array): number {
  const first = message[1] ?? 0;
  if (first < 0x80) return 2 + first;
  const contentAt = 2 + first - 0x80;
  return contentAt + message.subarray(2, contentAt).reduce((length, byte) => 256 * length + byte, 0);
}

/** Both parts are views of the message. Unless a restart time follows the PDU, the whole message is given as the PDU. */
export function splitRestartTime(message: Uint8Array): { pdu: Uint8Array; restartTime?: Uint8Array } {
  const end = message.length - RESTART_TIME_BYTES;
  if (end !== pduEnd(message) || HEADER.some((byte, i) => message[end + i] !== byte)) return { pdu: message };
  return { pdu: message.subarray(0, end), restartTime: message.subarray(end + HEADER.length) };
}
