import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import {
  dataItems,
  decodeGoose,
  encodeGoose,
  readStatus,
  utcTime,
  withStatus,
} from '../../sim/formats/iec61850/goose.ts';
import { element, goose, hex, join } from './builders.ts';

const FIELDS = '800141 810207d0 820144 84086553f10080000014 850101 860100 880101 8a0101 ab03830100';

describe('a GOOSE PDU', () => {
  test('is written in the standard order with the shortest integers', () => {
    expect(encodeGoose(goose())).toEqual(element(0x61, hex(FIELDS)));
    const full = goose({ goId: 'G', simulation: true, ndsCom: false, stNum: 128, sqNum: 0xffffffff });
    expect(encodeGoose(full)).toEqual(
      hex(`6133 800141 810207d0 820144 830147 84086553f10080000014 85020080 860500ffffffff
           870101 880101 890100 8a0101 ab03830100`),
    );
  });

  test('survives a round trip at every width of length and integer', () => {
    const text = fc.string({ unit: 'binary-ascii', maxLength: 140, size: 'max' });
    const count = fc
      .tuple(fc.nat(32), fc.nat(1))
      .map(([bits, less]) => Math.min(2 ** bits - less, 2 ** 32 - 1));
    const mandatory = {
      gocbRef: text,
      timeAllowedToLiveMs: count,
      datSet: text,
      t: fc.uint8Array({ minLength: 8, maxLength: 8 }),
      stNum: count,
      sqNum: count,
      confRev: count,
      numDatSetEntries: count,
      allData: fc.uint8Array({ maxLength: 400, size: 'max' }),
    };
    const message = fc.record(
      { ...mandatory, goId: text, simulation: fc.boolean(), ndsCom: fc.boolean() },
      { requiredKeys: Object.keys(mandatory), noNullPrototype: true },
    );
    fc.assert(
      fc.property(message, (sent) => {
        expect(decodeGoose(encodeGoose(sent))).toStrictEqual(sent);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('is read with padded lengths, padded or unsigned integers and unknown tags', () => {
    const pdu = hex(`61840000003d 80810141 8105 00000007d0 820144 84086553f10080000014 8501ff 8604 00000000
                     8701ff 880101 9f810002abcd 8a0101 ab820003830100 ac04deadbeef`);
    expect(decodeGoose(pdu)).toEqual(goose({ stNum: 255, simulation: true }));
  });

  test('gives allData as a view of the received bytes', () => {
    const pdu = encodeGoose(goose());
    decodeGoose(pdu).allData[2] = 1;
    expect(pdu.at(-1)).toBe(1);
  });

  test.each([
    ['', 'byte 0 of the GOOSE PDU: goosePdu is missing'],
    ['6000', 'byte 0 of the GOOSE PDU: expected goosePdu (0x61), found 0x60'],
    ['61', 'byte 0 of the GOOSE PDU: element 0x61 ends before its length'],
    ['618201', 'byte 0 of the GOOSE PDU: element 0x61 ends inside its length'],
    ['6180 0000', 'byte 0 of the GOOSE PDU: element 0x61 has an indefinite length'],
    ['6106 800141 810500 00000000', 'byte 5 of the GOOSE PDU: element 0x81 claims 5 bytes, but 1 remain'],
    ['6103 800141', 'byte 0 of the GOOSE PDU: timeAllowedToLive is missing'],
    ['6103 840100', 'byte 2 of the GOOSE PDU: t has 1 bytes, not 8'],
    ['6102 8500', 'byte 2 of the GOOSE PDU: stNum is empty'],
    ['6107 85050100000000', 'byte 2 of the GOOSE PDU: stNum is above 4294967295'],
  ])('"%s" is refused with its place and cause', (bytes, message) => {
    expect(() => decodeGoose(hex(bytes))).toThrow(new InputError(message));
  });

  test('is not written with a value that would be read back differently', () => {
    for (const stNum of [-1, 0.5, 2 ** 32, NaN])
      expect(() => encodeGoose(goose({ stNum }))).toThrow(/^stNum/);
    expect(() => encodeGoose(goose({ gocbRef: 'aΩ' }))).toThrow(/gocbRef.*character 2/);
  });
});

test('a time has whole seconds, a binary fraction and a quality', () => {
  expect(utcTime(1_700_000_000_500, 0)).toEqual(hex('6553f100 800000 14'));
  expect(utcTime(1_700_000_000_750, 7200e9 + 0.5e9)).toEqual(hex('65540d21 400000 14'));
  expect(utcTime(1_700_000_000_000, 999_999_999)).toEqual(hex('6553f100 ffffff 14'));
});

describe('data items', () => {
  // true (as 0x80), [{ two bits 10, a quality, integer 0x01a5 }], a float, unsigned 3, false
  const nested = join(
    hex('830180'),
    element(0xa1, element(0xa2, hex('84020680 840303ffff 850201a5'))),
    hex('87050842c80000 860103 830100'),
  );

  test('are encoded with their MMS tags', () => {
    const { boolean, quality, octets, time } = dataItems;
    expect(join(boolean(true), boolean(false), quality(), octets(hex('abcd')), time(goose().t))).toEqual(
      hex('830101 830100 8403030000 8902abcd 91086553f10080000014'),
    );
  });

  test('give their discrete state in order, through nesting, without qualities or measurements', () => {
    expect(readStatus(nested).join('')).toBe('1' + '10' + '10100101' + '00000011' + '0');
  });

  test('can have any one status bit changed, in a copy that differs in one byte', () => {
    const original = Buffer.from(nested);
    const before = readStatus(nested);
    before.forEach((bit, index) => {
      const changed = withStatus(original, index, 1 - bit);
      expect(readStatus(changed)).toEqual(before.with(index, 1 - bit));
      expect(changed.filter((byte, at) => byte !== nested[at])).toHaveLength(1);
      expect(readStatus(withStatus(original, index, bit))).toEqual(before);
    });
    expect(original.equals(nested)).toBe(true);
    expect(() => withStatus(nested, 20, 1)).toThrow(/has 20 status bits/);
  });

  test('may nest 32 deep and no deeper', () => {
    let data = hex('830101');
    for (let depth = 0; depth < 32; depth++) data = element(0xa2, data);
    expect(readStatus(data)).toEqual([1]);
    expect(() => readStatus(element(0xa1, data))).toThrow(/byte 64 of allData: .* more than 32 deep/);
  });
});
