// Writes classic little-endian pcap with nanosecond times: the header, then one record per Ethernet frame.
import { epochTime } from '../iec61850/epoch-time.ts';
import { LINK_TYPE } from './link-layer.ts';
import { PCAP } from './pcap.ts';

export function pcapHeader(): Uint8Array {
  const header = new Uint8Array(PCAP.headerBytes);
  const view = new DataView(header.buffer);
  view.setUint32(0, PCAP.nanosecondMagic, true);
  // Version 2.4.
  view.setUint16(4, 2, true);
  view.setUint16(6, 4, true);
  view.setUint32(16, PCAP.snapLength, true);
  view.setUint32(20, LINK_TYPE.ethernet, true);
  return header;
}

export function pcapRecord(epochMs: number, extraNs: number, frame: Uint8Array): Uint8Array {
  const { seconds, nanos } = epochTime(epochMs, extraNs);
  const record = new Uint8Array(PCAP.recordHeaderBytes + frame.length);
  const view = new DataView(record.buffer);
  view.setUint32(0, seconds, true);
  view.setUint32(4, nanos, true);
  view.setUint32(8, frame.length, true);
  view.setUint32(12, frame.length, true);
  record.set(frame, PCAP.recordHeaderBytes);
  return record;
}
