import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import {
  decodeSv,
  encodeSv,
  firstSmpCnt,
  sampleData,
  sampleValues,
} from '../../sim/formats/iec61850/sampled-values.ts';
import { ifReadable } from '../../sim/kinds/substation/payload.ts';
import { asdu, element, hex } from './builders.ts';

const pduOf = (fields) => element(0x60, hex('800101'), element(0xa2, element(0x30, hex(fields))));

test('an ASDU is written with the fixed widths of 9-2LE', () => {
  expect(encodeSv([asdu({ smpCnt: 5 })])).toEqual(
    hex('602a 800101 a225 3023 80024d55 82020005 830400000001 850102 8710 0000000100000000 ffffffff00000000'),
  );
});

test('several ASDUs with any optional fields survive a round trip', () => {
  const eight = fc.uint8Array({ minLength: 8, maxLength: 8 });
  const mandatory = {
    svId: fc.string({ maxLength: 130, size: 'max' }),
    smpCnt: fc.nat(0xffff),
    confRev: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    smpSynch: fc.nat(0xff),
    data: fc.uint8Array({ maxLength: 300, size: 'max' }),
  };
  const optional = {
    datSet: fc.string(),
    refrTm: eight,
    smpRate: fc.nat(0xffff),
    smpMod: fc.nat(2),
    gmIdentity: eight,
  };
  const one = fc.record(
    { ...mandatory, ...optional },
    { requiredKeys: Object.keys(mandatory), noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.array(one, { minLength: 1, maxLength: 8 }), (sent) => {
      expect(decodeSv(encodeSv(sent))).toStrictEqual(sent);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test('other widths, unknown tags and a missing smpSynch are accepted', () => {
  expect(decodeSv(pduOf('8081024d55 820400000105 830107 9a02ffff 8701aa'))).toEqual([
    { svId: 'MU', smpCnt: 261, smpCntBytes: 4, confRev: 7, smpSynch: 0, data: hex('aa') },
  ]);
});

test('a PDU with no ASDU, or an ASDU with no counter, is refused', () => {
  expect(() => decodeSv(hex('6005 800100 a200'))).toThrow(
    new InputError('byte 0 of the SV PDU: it holds no ASDU'),
  );
  expect(() => decodeSv(pduOf('80024d55 830107 8700'))).toThrow(
    new InputError('byte 7 of the SV PDU: smpCnt is missing'),
  );
});

test.each([
  ['820105', 5],
  ['8203009c40', 40_000],
  ['820400000105', 261],
  ['8204000176ff', 95_999],
  ['820500ffffffff', 2 ** 32 - 1],
])('the counter %s is read, and written again at the same width', (counter, smpCnt) => {
  const asdus = decodeSv(pduOf(`80024d55 ${counter} 830400000001 850102 8701aa`));
  expect(asdus[0].smpCnt).toBe(smpCnt);
  expect(Buffer.from(encodeSv(asdus)).toString('hex')).toContain(`4d55${counter}8304`);
});

test('a number too large for its usual field widens it, up to 32 bits', () => {
  const fast = { smpCnt: 65_536, smpRate: 96_000 };
  expect(decodeSv(encodeSv([asdu(fast)]))).toMatchObject([{ ...fast, smpCntBytes: 3 }]);
  expect(() => encodeSv([asdu({ smpCnt: 2 ** 32 })])).toThrow(/^smpCnt: 4294967296/);
});

test('samples are rounded and saturate at 32 bits', () => {
  expect(sampleValues(sampleData([0, -1, 1.6, -123456789, 3e9, -3e9]))).toEqual([
    0,
    -1,
    2,
    -123456789,
    2 ** 31 - 1,
    -(2 ** 31),
  ]);
});

test('qualities and an unfinished pair are not read as values', () => {
  expect(sampleValues(hex('00000102 00002000 00000003'))).toEqual([258]);
});

test('the quick reading of smpCnt agrees with the full one, whichever byte is changed', () => {
  const pdu = encodeSv([
    asdu({ smpCnt: 7, smpRate: 80, smpMod: 1, data: new Uint8Array(8) }),
    asdu({ smpCnt: 8 }),
  ]);
  for (const at of pdu.keys()) {
    for (const byte of [0, 1, 5, 0x80, 0x82, 0x83, 0x85, 0x86, 0x87, 0x88, 0xff]) {
      const changed = pdu.with(at, byte);
      expect(ifReadable(() => firstSmpCnt(changed))).toBe(ifReadable(() => decodeSv(changed)[0].smpCnt));
    }
  }
});
