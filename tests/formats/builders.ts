// Makes captures byte by byte, without the code under test wherever its reading is what is checked.
import * as captures from '../../sim/formats/capture/capture.ts';
import { warningsIn } from '../../sim/formats/file-notes.ts';
import { encodeGoose } from '../../sim/formats/iec61850/goose.ts';
import { encodeSv, sampleData } from '../../sim/formats/iec61850/sampled-values.ts';

export const START_S = 1_700_000_000;

export const hex = (text) => new Uint8Array(Buffer.from(text.replaceAll(/\s/g, ''), 'hex'));
export const ascii = (text) => new Uint8Array(Buffer.from(text, 'latin1'));
export const join = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Uint8Array.from(part))));

export function uint(width, value, little = false) {
  const bytes = hex(value.toString(16).padStart(2 * width, '0'));
  return little ? bytes.reverse() : bytes;
}

export function element(tag, ...parts) {
  const content = join(...parts);
  const length = content.length < 128 ? [content.length] : join([0x82], uint(2, content.length));
  return join([tag], length, content);
}

export const goose = (fields = {}) => ({
  gocbRef: 'A',
  timeAllowedToLiveMs: 2000,
  datSet: 'D',
  t: hex('6553f100 800000 14'),
  stNum: 1,
  sqNum: 0,
  confRev: 1,
  numDatSetEntries: 1,
  allData: hex('83 01 00'),
  ...fields,
});
export const asdu = (fields = {}) => ({
  svId: 'MU',
  smpCnt: 0,
  confRev: 1,
  smpSynch: 2,
  data: sampleData([1, -1]),
  ...fields,
});
export const goosePdu = (fields = {}) => encodeGoose(goose(fields));
export const svPdu = (fields = {}) => encodeSv([asdu(fields)]);

export const DESTINATION = hex('010ccd010007');
export const SOURCE = hex('020000000009');

/** From the EtherType on, with APPID 0x3001. */
export const apdu = (pdu) =>
  join(hex(pdu[0] === 0x60 ? '88ba' : '88b8'), hex('3001'), uint(2, 8 + pdu.length), uint(4, 0), pdu);
export const ethernet = (...parts) => join(DESTINATION, SOURCE, ...parts);
export const frameOf = (pdu) => ethernet(apdu(pdu));
export const sll = (...parts) => join(hex('0002 0001 0006'), SOURCE, hex('0000'), ...parts);
export const sll2 = (typed) =>
  join(typed.subarray(0, 2), hex('0000 00000003 0001 02 06'), SOURCE, hex('0000'), typed.subarray(2));

/** Each record is { frame, ns (from START_S), keep (the snap length) }. */
export function pcap(records, { little = true, nano = false, linkType = 1 } = {}) {
  const word = (value) => uint(4, value, little);
  return join(
    word(nano ? 0xa1b23c4d : 0xa1b2c3d4),
    uint(2, 2, little),
    uint(2, 4, little),
    ...[0, 0, 65535, linkType].map(word),
    ...records.map(({ frame, ns = 0, keep = frame.length }) =>
      join(
        ...[START_S + Math.floor(ns / 1e9), (ns % 1e9) / (nano ? 1 : 1000), keep, frame.length].map(word),
        frame.subarray(0, keep),
      ),
    ),
  );
}

/** The kinds of pcapng block, in one byte order. */
export function pcapng(little = true) {
  const n = (width, value) => uint(width, value, little);
  const padded = (bytes) => join(bytes, new Uint8Array(-bytes.length & 3));
  const block = (type, ...parts) => {
    const body = padded(join(...parts));
    return join(n(4, type), n(4, body.length + 12), body, n(4, body.length + 12));
  };
  const option = (code, value) => join(n(2, code), n(2, value.length), padded(value));
  const timed = (ticks, frame) =>
    join(
      n(4, ticks >> 32n),
      n(4, ticks & 0xffffffffn),
      n(4, frame.length),
      n(4, frame.length),
      padded(frame),
    );
  return {
    block,
    section: () => block(0x0a0d0d0a, n(4, 0x1a2b3c4d), n(2, 1), n(2, 0), hex('ff'.repeat(8))),
    interface: ({ linkType = 1, resolution = undefined, offsetS = undefined } = {}) =>
      block(
        1,
        n(2, linkType),
        n(2, 0),
        n(4, 65535),
        option(2, ascii('eth0.')),
        resolution === undefined ? [] : option(9, [resolution]),
        offsetS === undefined ? [] : option(14, n(8, offsetS)),
        option(0, []),
      ),
    packet: (index, ticks, frame) =>
      block(6, n(4, index), timed(ticks, frame), option(1, ascii('a comment'))),
    obsoletePacket: (index, ticks, frame) => block(2, n(2, index), n(2, 7), timed(ticks, frame)),
    simplePacket: (frame) => block(3, n(4, frame.length), frame),
  };
}

/** The capture, with the texts of its warnings. */
export function readCapture(file) {
  const capture = captures.readCapture(file);
  return { ...capture, warnings: warningsIn(capture.notes) };
}

export const timesOf = (stream) => stream.messages.map((message) => message.atNs);
export const pdusOf = (stream) => stream.messages.map((message) => message.pdu);
