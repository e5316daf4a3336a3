import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import { isCapture } from '../../sim/formats/capture/capture.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import {
  apdu,
  ascii,
  frameOf,
  goosePdu,
  hex,
  join,
  pcap,
  pcapng,
  pdusOf,
  sll,
  START_S,
  timesOf,
  readCapture,
} from './builders.ts';

const pdus = [0, 1, 2].map((sqNum) => goosePdu({ sqNum }));
const frames = pdus.map(frameOf);
const START = BigInt(START_S);
const ng = pcapng();

function refusal(file) {
  try {
    readCapture(file);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  }
  return 'accepted';
}

describe('pcap', () => {
  const records = [
    { frame: frames[0], ns: 2_500_000 },
    { frame: frames[1], ns: 3_000_007_000 },
  ];
  const whole = pcap(records);
  const secondAt = 24 + 16 + frames[0].length;

  test.each([
    { little: true, nano: false },
    { little: true, nano: true },
    { little: false, nano: false },
    { little: false, nano: true },
  ])('is read alike as %o', (dialect) => {
    const file = pcap(records, dialect);
    const capture = readCapture(file);
    expect(isCapture(file)).toBe(true);
    expect(capture).toMatchObject({ format: 'pcap', frames: 2, startMs: START_S * 1000 + 2, warnings: [] });
    expect(timesOf(capture.streams[0])).toEqual([500_000, 2_998_007_000]);
    expect(pdusOf(capture.streams[0])).toEqual(pdus.slice(0, 2));
  });

  test('is read from the middle of a larger buffer', () => {
    expect(readCapture(Buffer.from(join(hex('ffffff'), whole)).subarray(3))).toEqual(readCapture(whole));
  });

  test('may declare a frame check sequence above its link type', () => {
    const file = pcap([{ frame: join(frames[0], hex('deadbeef')) }], { linkType: 0x24000001 });
    expect(pdusOf(readCapture(file).streams[0])).toEqual([pdus[0]]);
  });

  test('cut off anywhere in a record gives the whole frames and a warning', () => {
    for (let length = secondAt + 1; length < whole.length; length++) {
      const capture = readCapture(whole.subarray(0, length));
      expect(pdusOf(capture.streams[0])).toEqual([pdus[0]]);
      expect(capture.warnings).toEqual([
        `The file is cut off in the record at byte ${secondAt}, after 1 whole frame.`,
      ]);
    }
  });

  test('with an impossible frame length is refused as damaged', () => {
    expect(refusal(whole.with(secondAt + 11, 0x7f))).toMatch(`frame 2 at byte ${secondAt}: it claims`);
  });

  test('of another link type is refused', () => {
    expect(refusal(pcap(records, { linkType: 105 }))).toMatch('frame 1: link type 105 is not supported');
  });

  test('spanning more than 100 days is refused, since its times would not be exact', () => {
    const file = pcap([{ frame: frames[0], ns: 101 * 86_400e9 }, { frame: frames[1] }]);
    expect(refusal(file)).toMatch('frame 1: it is more than 100 days after frame 2');
  });
});

describe('pcapng', () => {
  const head = join(ng.section(), ng.interface());
  const packet = (i) => ng.packet(0, START * 10n ** 6n + BigInt(i), frames[i]);

  test.each([
    [undefined, 10n ** 6n],
    [3, 10n ** 3n],
    [9, 10n ** 9n],
    [10, 10n ** 10n],
    [0x80 + 20, 2n ** 20n],
  ])('honours the time resolution %s', (resolution, perS) => {
    const file = join(
      ng.section(),
      ng.interface({ resolution }),
      ng.packet(0, START * perS, frames[0]),
      ng.packet(0, START * perS + (perS * 9n) / 8n, frames[1]),
    );
    const capture = readCapture(file);
    expect(isCapture(file)).toBe(true);
    expect(capture).toMatchObject({ format: 'pcapng', frames: 2, startMs: START_S * 1000, warnings: [] });
    expect(timesOf(capture.streams[0])).toEqual([0, 1_125_000_000]);
  });

  test('gives each section its byte order and each interface its link type and clock', () => {
    const big = pcapng(false);
    const capture = readCapture(
      join(
        head,
        ng.interface({ linkType: 113, resolution: 9 }),
        ng.packet(1, START * 10n ** 9n + 1n, sll(apdu(pdus[0]))),
        ng.block(0xbad, ascii('a custom block')),
        ng.obsoletePacket(0, START * 10n ** 6n + 2n, frames[1]),
        big.section(),
        big.interface({ resolution: 12, offsetS: START_S }),
        big.packet(0, 3_000_999n, frames[2]),
      ),
    );
    expect(capture).toMatchObject({ frames: 3, warnings: [] });
    expect(timesOf(capture.streams[0])).toEqual([1, 2000, 3000]);
    expect(pdusOf(capture.streams[0])).toEqual(pdus);
  });

  test('skips and counts frames with no time or from an unsupported interface', () => {
    const usb = ng.packet(1, START * 10n ** 6n, frames[1]);
    const capture = readCapture(
      join(head, ng.interface({ linkType: 220 }), usb, packet(0), usb, ng.simplePacket(frames[2])),
    );
    expect(capture.frames).toBe(4);
    expect(pdusOf(capture.streams[0])).toEqual([pdus[0]]);
    expect(capture.warnings).toEqual([
      'Skipped 2 frames from an interface of another kind (first, frame 1: link type 220).',
      'Skipped 1 frame with no timestamp (frame 4).',
    ]);
  });

  test('cut off anywhere in a block gives the whole frames and a warning', () => {
    const first = join(head, packet(0));
    for (let length = 1; length < packet(1).length; length++) {
      const capture = readCapture(join(first, packet(1).subarray(0, length)));
      expect(pdusOf(capture.streams[0])).toEqual([pdus[0]]);
      expect(capture.warnings).toEqual([
        expect.stringContaining(`cut off in the record at byte ${first.length}`),
      ]);
    }
  });

  test.each([
    ['a block claims 0 bytes', new Uint8Array(12)],
    ["a block's two lengths differ", packet(0).with(-4, 0)],
    ['frame 1 is from interface 1, which is not described', ng.packet(1, 0n, frames[0])],
    ['frame 1 does not fit', packet(0).with(21, 1)],
    ['option 2 does not fit', ng.interface().with(18, 200)],
  ])('is refused when %s', (cause, block) => {
    expect(refusal(join(head, block))).toMatch(`byte ${head.length}: ${cause}`);
  });

  test('is refused when a time is out of range', () => {
    expect(refusal(join(head, ng.packet(0, 2n ** 63n, frames[0])))).toMatch('frame 1: its time is outside');
  });
});

describe('a file that is no capture', () => {
  test('is told to be unpacked if it is gzip', async () => {
    await expect(openFile(new File([gzipSync(pcap([]))], 'bus'))).rejects.toThrow(
      'bus: it is packed with gzip; unpack it with gunzip',
    );
  });

  test('is refused when only the start of a header is there', () => {
    expect(refusal(pcap([]).subarray(0, 10))).toBe('byte 10: the file ends inside its pcap header');
    expect(refusal(ng.section().subarray(0, 20))).toBe('byte 20: the file ends inside its pcapng header');
  });

  test('is refused unread when over 256 MB', async () => {
    const megabytes = Array(256).fill(new Blob([new Uint8Array(2 ** 20)]));
    await expect(openFile(new File([pcap([]), ...megabytes], 'bus'))).rejects.toThrow(
      'bus: the file is over the limit of 256 MB for its kind; split it',
    );
  });
});
