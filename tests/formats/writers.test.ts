import { expect, test } from 'vitest';
import { encodeContinuation, encodeFrame } from '../../sim/formats/iec61850/ethernet-frame.ts';
import { pcapHeader, pcapRecord } from '../../sim/formats/capture/pcap.ts';
import { ascii, DESTINATION, goosePdu, hex, join, readCapture, SOURCE, svPdu } from './builders.ts';

const to = { kind: 'goose', destination: DESTINATION, source: SOURCE, appId: 0x3001, vlanId: 5, priority: 6 };
const LINK = '010ccd010007 020000000009 8100 c005';
// The catalogued check value of CRC-16/X-25 over these bytes is 0x906E.
const extension = ascii('123456789');

test('Length leaves the extension out, and the reserved fields hold its length and CRC', () => {
  const pdu = goosePdu();
  expect(encodeFrame(to, pdu, extension)).toEqual(
    join(hex(`${LINK} 88b8 3001 002f 0009 906e`), pdu, extension),
  );
});

test('a short frame with no extension has zero reserved fields and is padded to 60 bytes', () => {
  expect(encodeFrame({ ...to, kind: 'sv' }, hex('6000'), hex(''))).toEqual(
    join(hex(`${LINK} 88ba 3001 000a 0000 0000 6000`), new Uint8Array(32)),
  );
});

test('a continuation has the experimental EtherType and no PDU', () => {
  expect(encodeContinuation(to, extension)).toEqual(
    join(hex(`${LINK} 88b5 3001 0008 0009 906e`), extension, new Uint8Array(25)),
  );
});

test('a PDU or extension too long for its length field is refused', () => {
  expect(encodeContinuation(to, new Uint8Array(32767)).subarray(22, 24)).toEqual(hex('7fff'));
  expect(() => encodeContinuation(to, new Uint8Array(32768))).toThrow(/at most 32767 bytes of extension/);
  expect(() => encodeFrame(to, new Uint8Array(65528), extension)).toThrow(/at most 65527 bytes of PDU/);
});

test('a pcap is little-endian with nanosecond times', () => {
  expect(pcapHeader()).toEqual(hex('4d3cb2a1 0200 0400 00000000 00000000 00000400 01000000'));
  expect(pcapRecord(1_700_000_000_999, 1_000_001, hex('abcd'))).toEqual(
    hex('01f15365 01000000 02000000 02000000 abcd'),
  );
});

test('what we write reads back with its addresses and times, without the extensions', () => {
  const startMs = 1_700_000_000_123;
  const sv = { ...to, kind: 'sv', appId: 0x4000 };
  const file = join(
    pcapHeader(),
    pcapRecord(startMs, 7, encodeFrame(to, goosePdu(), extension)),
    pcapRecord(startMs, 8, encodeContinuation(to, extension)),
    pcapRecord(startMs, 36_000e9 + 1, encodeFrame(sv, svPdu(), extension)),
  );
  expect(readCapture(file)).toMatchObject({
    format: 'pcap',
    frames: 3,
    startMs,
    others: expect.objectContaining({ frames: 1, meanBytes: 60 }),
    warnings: [expect.stringContaining('from an earlier run in 2 frames (9 bytes)')],
    streams: [
      { kind: 'goose', id: 'A', frames: 1, addressing: to, messages: [{ atNs: 7, pdu: goosePdu() }] },
      { kind: 'sv', id: 'MU', frames: 1, addressing: sv, messages: [{ atNs: 36_000e9 + 1, pdu: svPdu() }] },
    ],
  });
});
