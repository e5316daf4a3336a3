// The frame that the readers of pcap and pcapng both return.
import type { EpochTime } from '../iec61850/epoch-time.ts';

export interface CapturedFrame {
  /** From 1, as Wireshark counts. */
  number: number;
  linkType: number;
  /** pcapng's simple packets have none. */
  time: EpochTime | undefined;
  bytes: Uint8Array;
  /** The length on the wire. It is more than `bytes` has if the snap length kept only the frame's start. */
  length: number;
}

/** Visits each whole frame. If the file was cut off, returns where the unfinished record starts. */
export type FrameReader = (file: Uint8Array, visit: (frame: CapturedFrame) => void) => number | undefined;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
