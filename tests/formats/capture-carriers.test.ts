import { describe, expect, test } from 'vitest';
import { ipAddressText } from '../../sim/formats/capture/ip-packet.ts';
import { apdu, element, goosePdu, hex, join, pcap, pdusOf, readCapture, svPdu, timesOf } from './builders.ts';
import {
  apduWith,
  ERSPAN,
  filled,
  fragments,
  framed,
  hsr,
  ipv4,
  ipv6,
  keyAndMac,
  overIp,
  prp,
  routed,
  session,
  udp,
} from './carrier-builders.ts';

const pdu = goosePdu();
const next = goosePdu({ sqNum: 1 });
const sample = svPdu();
const plain = framed(apdu(pdu));

/** The frames come 12 ms apart, which is too far for equal ones to be taken for repeats without PRP or HSR. */
const read = (frames, { stepNs = 12e6, linkType = 1 } = {}) =>
  readCapture(
    pcap(
      frames.map((frame, i) => ({ frame, ns: i * stepNs })),
      { linkType },
    ),
  );
const countsIn = ({ streams }) =>
  streams.map(({ name, frames, messages }) => [name, frames, messages.length]);
const textsIn = ({ notes }) => notes.map(({ text }) => text);

describe('R-GOOSE and R-SV', () => {
  test.each([
    ['version 2', routed([pdu])],
    ['version 1', routed([pdu], { version: 1 })],
    ['an IV', routed([pdu], { iv: filled(12) })],
    ['IPv4 options', routed([pdu], { options: hex('94040000') })],
    ['IPv6', framed(ipv6(17, udp(session([pdu]))))],
    ['another port', framed(ipv4(17, udp(session([pdu]), 10_102)))],
    ['an FCS', join(routed([pdu]), hex('85020304'))],
    ['a GRE tunnel', overIp(join(hex('2000 0800 00000005'), ipv4(17, udp(session([pdu]))).subarray(2)))],
  ])('give their PDU with %s', (_, frame) => {
    const { streams, warnings, others } = read([frame]);
    expect(streams.map(pdusOf)).toEqual([[pdu]]);
    expect(streams[0].addressing.appId).toBe(0x3001);
    expect([warnings, others.frames]).toEqual([[], 0]);
  });

  test.each([
    ['raw IP', 101, []],
    ['a loopback interface', 0, hex('02000000')],
  ])('are read from %s', (_, linkType, header) => {
    const packets = [ipv4(17, udp(session([pdu]))), ipv6(17, udp(session([sample])))];
    const { streams } = read(
      packets.map((typed) => join(header, typed.subarray(2))),
      { linkType },
    );
    expect(streams.map(pdusOf)).toEqual([[pdu], [sample]]);
  });

  test.each([0, 2])('give each PDU of a packet when its length field is %i too large', (extra) => {
    const samples = [0, 1, 2, 3].map((smpCnt) => svPdu({ smpCnt }));
    const packets = [[pdu, goosePdu({ gocbRef: 'B' })], samples.slice(0, 2), samples.slice(2)];
    const capture = read(packets.map((pdus) => routed(pdus, { extra })));
    expect(countsIn(capture)).toEqual([
      ['A', 1, 1],
      ['B', 1, 1],
      ['MU', 2, 4],
    ]);
    expect(timesOf(capture.streams[2])).toEqual([12e6, 12e6, 24e6, 24e6]);
    expect(textsIn(capture)).toEqual([
      'Read 2 GOOSE messages in 2 streams and 4 SV messages in 1 stream. This includes 2 frames of R-SV, 1 frame of R-GOOSE.',
    ]);
  });

  test('are told apart by IP address, whichever router forwarded them', () => {
    const from = (ip, host, message, hop) => framed(ip(17, udp(session([message])), { host }), hop);
    const frames = [from(ipv4, 1, pdu), from(ipv6, 2, pdu), from(ipv4, 1, next, { vlan: 9, host: 3 })];
    expect(countsIn(read(frames))).toEqual([
      ['A (from 192.0.2.1)', 2, 2],
      ['A (from 2001:db8::2)', 1, 1],
    ]);
  });

  test.each([
    ['a MAC', join(hex('8510'), filled(16)), '18 bytes, with a MAC of 16'],
    ['padding and a MAC', join(hex('af03 030303 8510'), filled(16)), '23 bytes, with a MAC of 16'],
    ['a MAC longer than its length says', join(hex('8510'), filled(32)), '34 bytes, with a MAC of 32'],
  ])('with %s say that it is left out', (_, trailer, sizes) => {
    const { streams, warnings } = read([routed([pdu], { trailer })]);
    expect(streams.map(pdusOf)).toEqual([[pdu]]);
    expect(warnings).toEqual([expect.stringContaining(`IEC 61850-90-5 signature in 1 frame (${sizes})`)]);
  });

  test.each([
    ['encrypted GOOSE or SV', { version: 1, cipher: 1, payload: filled(48) }],
    ['encrypted GOOSE or SV', { iv: filled(12), payload: filled(48, 0x81) }],
    ['encrypted GOOSE or SV', { iv: filled(12), payload: filled(48, 0x83) }],
    ['tunnelled or management data', { type: 0xa0 }],
    ['has version 3, and only 1 and 2 are read', { version: 3 }],
    ['byte 31 of the IEC 61850-90-5 session packet starts neither', { payload: filled(48) }],
  ])('that cannot be read are named: %s', (cause, options) => {
    const { streams, warnings } = read([routed([pdu], options)]);
    expect(streams).toEqual([]);
    expect(warnings).toEqual([
      'The capture holds no usable GOOSE or Sampled Values.',
      expect.stringContaining(cause),
    ]);
  });
});

describe.each([
  ['IPv4', ipv4],
  ['IPv6', ipv6],
])('fragments of %s', (name, ip) => {
  const long = goosePdu({ datSet: 'D'.repeat(30) });
  const parts = fragments(ip, 17, udp(session([long]))).map((typed) => framed(typed));

  test('are put together in any order, at the time of the last to come', () => {
    const capture = read([parts[2], parts[0], parts[1]]);
    expect(capture.streams.map(pdusOf)).toEqual([[long]]);
    expect(timesOf(capture.streams[0])).toEqual([24e6]);
    expect([capture.warnings, capture.others.frames]).toEqual([[], 0]);
  });

  test('that were each captured twice give the message once', () => {
    const capture = read(
      parts.flatMap((part) => [part, part]),
      { stepNs: 1000 },
    );
    expect([countsIn(capture), capture.others.frames]).toEqual([[['A', 2, 1]], 0]);
  });

  test('are counted and named when one is missing, or comes too late', () => {
    expect(read([parts[0], parts[2]]).warnings[1]).toMatch(/^Skipped 2 frames with IP fragments/);
    expect(read(parts, { stepNs: 2e9 }).streams).toEqual([]);
    expect(read(parts.slice(1)).warnings[0]).toContain('only 2 frames of incomplete IP fragments');
  });

  test('of other traffic are background load', () => {
    const frames = fragments(ip, 17, udp(filled(100), 161)).map((typed) => framed(typed));
    expect(read(frames).warnings[0]).toContain(`only 3 frames of ${name}`);
  });
});

test.each([
  ['00000000 00000000 00000000 00000001', '::1'],
  ['fe800000 00000000 00000000 00000000', 'fe80::'],
  ['20010000 00000010 00000000 00000a00', '2001:0:0:10::a00'],
  ['20010db8 00000001 00010001 00010001', '2001:db8:0:1:1:1:1:1'],
])('the IPv6 address %s is written %s', (address, text) => {
  expect(ipAddressText(hex(address))).toBe(text);
});

describe('a mirrored frame', () => {
  const tagged = framed(apdu(pdu), { vlan: 5 });

  test.each([
    ...Object.entries(ERSPAN).map(([type, wrap]) => [`ERSPAN type ${type}`, overIp(wrap(tagged))]),
    ['ERSPAN over IPv6', overIp(ERSPAN.II(tagged), ipv6)],
    ['GRE with a checksum and a key', overIp(join(hex('a000 6558 00000000 00000005'), tagged))],
    ['VXLAN', framed(ipv4(17, udp(join(hex('08000000 00000100'), tagged), 4789)))],
  ])('in %s gives the same stream as the frame itself', (_, frame) => {
    expect(read([frame]).streams).toEqual(read([tagged]).streams);
  });

  test('may come in fragments, and may be R-GOOSE', () => {
    const frames = fragments(ipv4, 47, ERSPAN.III(routed([pdu]))).map((typed) => framed(typed));
    const capture = read(frames);
    expect(capture.streams.map(pdusOf)).toEqual([[pdu]]);
    expect(textsIn(capture)[0]).toContain(
      '1 frame of R-GOOSE, 1 frame of reassembled IP fragments, 1 frame of ERSPAN type III',
    );
  });

  test.each([
    ['II', '1123 d001', { vlanId: 0x123, priority: 6 }],
    ['II', '1123 0001', { vlanId: 0, priority: 4 }],
    ['III', '2123 c001', { vlanId: 0x123, priority: 6 }],
  ])('without a tag has the VLAN that the header of type %s gives in %s', (type, words, tag) => {
    expect(read([overIp(ERSPAN[type](plain, words))]).streams[0].addressing).toMatchObject(tag);
  });

  test('is skipped if the switch cut it short or found it corrupt', () => {
    const frames = [ERSPAN.II(plain.subarray(0, 40), '1000 0401'), ERSPAN.III(plain, '2000 1801')];
    expect(read(frames.map((gre) => overIp(gre))).warnings.slice(1)).toEqual([
      'Skipped 1 frame cut short by the switch that sent the ERSPAN copy (frame 1).',
      'Skipped 1 frame that ERSPAN marks as received with a bad check sequence (frame 2).',
    ]);
  });

  test('of another protocol is background load at its own size', () => {
    const capture = read([overIp(ERSPAN.II(framed(join(hex('88f7'), filled(46)))))]);
    expect(capture.others).toMatchObject({ frames: 1, meanBytes: 60 });
    expect(capture.warnings[0]).toContain('only 1 frame of PTP');
  });
});

describe.each([
  ['PRP', prp],
  ['HSR', hsr],
])('the two copies of %s', (protocol, copy) => {
  const both = (typed, sequence, [a, b] = [{}, {}]) => [
    copy(typed, sequence, 0, a),
    copy(typed, sequence, 1, b),
  ];

  test.each([
    ['the same addresses', [{}, {}]],
    ['different VLANs', [{ vlan: 10 }, { vlan: 20 }]],
    ['different source addresses', [{ host: 1 }, { host: 2 }]],
  ])('with %s are one message, also inside ERSPAN', (_, lans) => {
    const frames = [...both(apdu(pdu), 1, lans), ...both(apdu(next), 2, lans)];
    expect(countsIn(read(frames))).toEqual([['A', 4, 2]]);
    expect(countsIn(read(frames.map((frame) => overIp(ERSPAN.II(frame)))))).toEqual([['A', 4, 2]]);
  });

  test('make a capture redundant, unless most of its frames have no tag', () => {
    expect(read([...both(apdu(next), 1), plain]).redundancy).toBe(protocol.toLowerCase());
    expect(read([copy(apdu(next), 1, 0), plain, plain]).redundancy).toBeUndefined();
  });

  test('of a routed packet give each of its messages once', () => {
    const capture = read(both(ipv4(17, udp(session([pdu, next]))), 1));
    expect(countsIn(capture)).toEqual([['A', 2, 2]]);
    expect(capture.warnings).toEqual([expect.stringContaining('leaves out 1 repeated frame')]);
  });

  test('do not join two publishers whose messages and sequence numbers are equal', () => {
    const frames = [1, 2].flatMap((host) => both(apdu(sample), 1, [{ host }, { host }]));
    expect(countsIn(read(frames))).toEqual([
      ['MU (from 02:00:00:00:00:01)', 2, 1],
      ['MU (from 02:00:00:00:00:02)', 2, 1],
    ]);
  });

  test('of another protocol count once in the background load', () => {
    const ptp = join(hex('88f7'), filled(46));
    const capture = read([plain, ...both(ptp, 1), ...both(ptp, 2)]);
    expect(capture.others.frames).toBe(2);
    expect(textsIn(capture)[1]).toContain('2 frames of PTP, not counting 2 duplicates');
  });
});

describe('streams that share an id', () => {
  test.each([
    ['APPID', [plain, framed(apduWith(pdu, { appId: 0x3a }))], ['APPID 0x3001', 'APPID 0x003A']],
    ['source', [plain, framed(apdu(pdu), { host: 1 })], ['from 02:00:00:00:00:09', 'from 02:00:00:00:00:01']],
    ['VLAN', [10, 20].map((vlan) => framed(apdu(pdu), { vlan })), ['VLAN 10', 'VLAN 20']],
    [
      'simulation flag',
      [plain, framed(apduWith(pdu, { reserved1: 0x8000 }))],
      ['not simulated', 'simulated'],
    ],
    [
      'APPID or VLAN',
      [
        [1, 10],
        [1, 20],
        [2, 20],
      ].map(([appId, vlan]) => framed(apduWith(pdu, { appId }), { vlan })),
      ['APPID 0x0001 VLAN 10', 'APPID 0x0001 VLAN 20', 'APPID 0x0002 VLAN 20'],
    ],
  ])('are separate, and named by their %s, even if their messages are equal', (_, frames, differences) => {
    expect(countsIn(read(frames, { stepNs: 1000 }))).toEqual(
      differences.map((text) => [`A (${text})`, 1, 1]),
    );
  });

  test('are one if the same frames were captured with and without their tag', () => {
    const frames = [pdu, next].flatMap((one) => [framed(apdu(one), { vlan: 10 }), framed(apdu(one))]);
    const capture = read(frames, { stepNs: 1000 });
    expect(countsIn(capture)).toEqual([['A', 4, 2]]);
    expect(capture.streams[0].addressing.vlanId).toBe(10);
  });
});

test('a frame whose Length covers two PDUs gives both', () => {
  expect(read([framed(apdu(join(pdu, next)))]).streams.map(pdusOf)).toEqual([[pdu, next]]);
});

describe('an IEC 62351-6 extension', () => {
  const standard = element(0xa0, keyAndMac(16));
  const secured = (extension, fields = { reserved1: extension.length }) =>
    join(apduWith(pdu, fields), extension);

  test.each([
    ['as in the standard', framed(secured(standard)), '37 bytes, with a MAC of 16'],
    ['with an IV', framed(secured(element(0xa0, keyAndMac(8, 12)))), '43 bytes, with a MAC of 8'],
    ['in a SEQUENCE', framed(secured(element(0x30, keyAndMac(32)))), '53 bytes, with a MAC of 32'],
    ['with no outer tag', framed(secured(keyAndMac(16))), '35 bytes, with a MAC of 16'],
    [
      'that Length and Reserved2 count',
      framed(secured(standard, { length: 8 + pdu.length + 37, reserved2: 37 })),
      '37 bytes, with a MAC of 16',
    ],
    ['that no field counts', framed(secured(standard, {})), '37 bytes, with a MAC of 16'],
    ['before a PRP trailer', prp(secured(standard), 1, 0), '37 bytes, with a MAC of 16'],
    ['of an unknown layout', framed(secured(filled(128))), '128 bytes'],
  ])('%s is measured and left out', (_, frame, sizes) => {
    const { streams, warnings } = read([frame]);
    expect(streams.map(pdusOf)).toEqual([[pdu]]);
    expect(warnings).toEqual([
      expect.stringContaining(`Left out the IEC 62351-6 extension in 1 frame (${sizes}).`),
    ]);
  });

  test('is not seen in padding when Reserved1 holds stray bits', () => {
    expect(read([framed(secured(new Uint8Array(8)))]).warnings).toEqual([]);
  });

  test('with an IV after a PDU that cannot be decoded means encryption', () => {
    const extension = element(0xa0, keyAndMac(16, 12));
    const frame = framed(join(apduWith(filled(40), { reserved1: extension.length }), extension));
    expect(read([frame]).warnings[1]).toMatch(/^Skipped 1 frame of encrypted GOOSE or SV/);
  });
});
