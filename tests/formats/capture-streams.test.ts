import { describe, expect, test } from 'vitest';
import { encodeSv } from '../../sim/formats/iec61850/sampled-values.ts';
import {
  apdu,
  asdu,
  DESTINATION,
  ethernet,
  frameOf,
  goosePdu,
  hex,
  join,
  pcap,
  pdusOf,
  sll,
  sll2,
  SOURCE,
  START_S,
  svPdu,
  timesOf,
  readCapture,
} from './builders.ts';

const pdu = goosePdu();
const read = (frames, options = {}) =>
  readCapture(
    pcap(
      frames.map((frame, i) => ({ frame, ns: i * 1e6 })),
      options,
    ),
  );
const samplesAt = (times) =>
  readCapture(pcap(times.map((ns, smpCnt) => ({ frame: frameOf(svPdu({ smpCnt })), ns }))));
const steps = (count, stepNs, fromNs = 0) => Array.from({ length: count }, (_, i) => fromNs + i * stepNs);

describe('link layers', () => {
  const plain = {
    kind: 'goose',
    destination: DESTINATION,
    source: SOURCE,
    appId: 0x3001,
    vlanId: 0,
    priority: 4,
  };
  const tagged = { vlanId: 0x123, priority: 6 };
  const cooked = { destination: hex('010ccd010000') };

  test.each([
    ['an untagged frame that fits exactly', 1, ethernet(apdu(pdu)), {}],
    ['padding', 1, ethernet(apdu(pdu), new Uint8Array(20)), {}],
    ['a PRP trailer', 1, ethernet(apdu(pdu), hex('0001 a035 88fb')), {}],
    ['a Length that counts an extension', 1, ethernet(apdu(pdu).with(5, 51), hex('aabbccdd')), {}],
    ['a VLAN tag', 1, ethernet(hex('8100 d123'), apdu(pdu)), tagged],
    ['two VLAN tags', 1, ethernet(hex('88a8 2007 8100 c123'), apdu(pdu)), tagged],
    ['an HSR tag', 1, ethernet(hex('8100 c123 892f 0035 0001'), apdu(pdu)), tagged],
    ['Linux SLL', 113, sll(apdu(pdu)), cooked],
    ['tagged Linux SLL', 113, sll(hex('8100 c123'), apdu(pdu)), { ...cooked, ...tagged }],
    ['Linux SLL2', 276, sll2(apdu(pdu)), cooked],
    ['tagged Linux SLL2', 276, sll2(join(hex('8100 c123'), apdu(pdu))), { ...cooked, ...tagged }],
  ])('the PDU and its addressing are found with %s', (_, linkType, frame, differences) => {
    const { streams, warnings } = read([frame], { linkType });
    expect(warnings).toEqual([]);
    expect(streams.map(pdusOf)).toEqual([[pdu]]);
    expect(streams[0].addressing).toEqual({ ...plain, ...differences });
  });

  test('SV with no destination gets an address in its own multicast range', () => {
    const { streams } = read([sll(apdu(svPdu()))], { linkType: 113 });
    expect(streams[0].addressing.destination).toEqual(hex('010ccd040000'));
  });
});

describe('streams', () => {
  test('from one address are told apart by kind and id, and sorted by id', () => {
    const eight = encodeSv(steps(8, 1).map((smpCnt) => asdu({ svId: 'B', smpCnt })));
    const pdus = [goosePdu({ gocbRef: 'a' }), goosePdu({ gocbRef: 'B' }), eight, pdu, goosePdu({ sqNum: 1 })];
    const { streams } = read(pdus.map(frameOf));
    expect(streams.map(({ kind, id, frames }) => `${kind} ${id} ${frames}`)).toEqual([
      'goose A 2',
      'goose B 1',
      'sv B 1',
      'goose a 1',
    ]);
    expect(streams.map(({ name }) => name)).toEqual(['A', 'B (GOOSE)', 'B (SV)', 'a']);
    expect(pdusOf(streams[2])).toEqual([eight]);
  });

  test('leave out malformed frames, and the warning gives the first cause', () => {
    const badData = frameOf(goosePdu({ allData: hex('a203 830500') }));
    const capture = read([frameOf(pdu), badData, ethernet(hex('88b8 30')), ethernet(hex('8100 00'))]);
    expect(capture.frames).toBe(4);
    expect(capture.streams.map(pdusOf)).toEqual([[pdu]]);
    expect(capture.warnings).toEqual([
      'Skipped 3 frames that could not be decoded ' +
        '(first, frame 2: byte 2 of allData: element 0x83 claims 5 bytes, but 1 remain).',
    ]);
  });

  test('leave out a frame cut by the snap length, unless only its trailer was lost', () => {
    const frame = join(frameOf(pdu), hex('aabb'));
    const capture = readCapture(
      pcap([
        { frame, keep: frame.length - 2 },
        { frame, keep: frame.length - 3 },
      ]),
    );
    expect(capture.streams.map(pdusOf)).toEqual([[pdu]]);
    expect(capture.warnings).toEqual(["Skipped 1 frame cut short by the capture's snap length (frame 2)."]);
  });

  test('are absent from other traffic, and the warning says what it was', () => {
    const capture = read(
      ['88f7', '0800', '0800', '0026', '1234'].map((type) => ethernet(hex(`${type} 0000`))),
    );
    expect(capture).toMatchObject({ frames: 5, streams: [] });
    expect(capture.warnings).toEqual([
      'The capture holds no GOOSE or Sampled Values, only 2 frames of IPv4, 1 frame of PTP, ' +
        '1 frame of IEEE 802.3 (such as spanning tree), 1 frame of EtherType 0x1234.',
    ]);
    expect(read([])).toMatchObject({ frames: 0, startMs: 0, warnings: ['The capture holds no frames.'] });
  });
});

describe('replay', () => {
  test('has each message once and in order when frames repeat and time runs backwards', () => {
    const next = goosePdu({ sqNum: 1 });
    const seen = [
      [pdu, 1_000_020_000],
      [next, 1_000_060_000],
      [pdu, 999_990_000],
      [next, 1_000_022_000],
      [pdu, 1_000_070_000],
    ];
    const records = seen.map(([message, ns]) => ({ frame: sll(apdu(message)), ns }));
    const { startMs, streams, warnings } = readCapture(pcap(records, { linkType: 113 }));
    expect(startMs).toBe(START_S * 1000 + 999);
    expect(streams[0].frames).toBe(5);
    expect(streams[0].messages).toEqual([
      { atNs: 990_000, pdu },
      { atNs: 1_022_000, pdu: next },
    ]);
    expect(warnings).toEqual([expect.stringContaining('replayed once, which leaves out 3 repeated frames')]);
  });

  const word = (value) => [value >> 8, value & 0xff];
  const trailer = (sequence, lan, bytes) =>
    join(word(sequence), word(((0xa + lan) << 12) | (apdu(pdu).length - 2 + bytes)));
  test.each([
    ['PRP', (sequence, lan) => join(frameOf(pdu), trailer(sequence, lan, 6), hex('88fb'))],
    [
      'PRP with the FCS',
      (sequence, lan) => join(frameOf(pdu), trailer(sequence, lan, 6), hex('88fb 01020304')),
    ],
    ['the older PRP', (sequence, lan) => join(frameOf(pdu), trailer(sequence, lan, 4))],
    ['HSR', (sequence, lan) => ethernet(hex('892f'), word(lan << 12), word(sequence), apdu(pdu))],
  ])('pairs the copies of %s by their sequence number, for 400 ms', (_, frame) => {
    const records = [
      { ns: 0, frame: frame(1, 0) },
      { ns: 100e6, frame: frame(2, 0) },
      { ns: 112e6, frame: frame(2, 1) },
      { ns: 399e6, frame: frame(1, 1) },
      { ns: 501e6, frame: frame(2, 0) },
    ];
    expect(timesOf(readCapture(pcap(records)).streams[0])).toEqual([0, 100e6, 501e6]);
  });

  test('keeps equal samples that come a cycle apart, after their counter has wrapped', () => {
    const records = steps(160, 250_000).map((ns, i) => ({ frame: frameOf(svPdu({ smpCnt: i % 80 })), ns }));
    const { streams, warnings } = readCapture(pcap(records));
    expect(timesOf(streams[0])).toEqual(steps(160, 250_000));
    expect(warnings).toEqual([]);
  });

  test('spaces batched samples evenly over their span, in file order', () => {
    const { streams, warnings } = samplesAt(steps(41, 1).map((i) => Math.floor(i / 8) * 2e6));
    expect(timesOf(streams[0])).toEqual(steps(41, 250_000));
    expect(pdusOf(streams[0])).toEqual(steps(41, 1).map((smpCnt) => svPdu({ smpCnt })));
    expect(warnings).toEqual([expect.stringContaining('spaced evenly in MU (4000 frames/s)')]);
  });

  test('keeps the jitter and the pauses of samples that are not batched', () => {
    const times = [...steps(20, 250_000), ...steps(20, 250_000, 5e9)].map((ns, i) => ns + (i % 3) * 20_000);
    const { streams, warnings } = samplesAt(times);
    expect(timesOf(streams[0])).toEqual(times);
    expect(warnings).toEqual([]);
  });

  test('keeps a pause between two batched runs', () => {
    const { streams } = samplesAt([0, 0, 1e6, 5e9, 5e9, 5e9 + 1e6]);
    expect(timesOf(streams[0])).toEqual([...steps(3, 0.5e6), ...steps(3, 0.5e6, 5e9)]);
  });

  test('never moves GOOSE, whose bursts are real', () => {
    const times = [0, 32_000, 64_000, 200e6];
    const { streams } = readCapture(
      pcap(times.map((ns, stNum) => ({ frame: frameOf(goosePdu({ stNum })), ns }))),
    );
    expect(timesOf(streams[0])).toEqual(times);
  });
});
