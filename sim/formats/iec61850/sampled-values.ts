// The Sampled Values PDU of IEC 61850-9-2, written with the fixed widths of the 9-2LE profile. A number that
// does not fit its field widens it, as publishers do whose rates exceed 65,535 samples a second.
import { readUint, writeUint } from '../../base/bytes.ts';
import { BerReader, BerWriter, byteWidth, elementBytes, integerWidth } from './ber.ts';

export interface Asdu {
  svId: string;
  datSet?: string;
  smpCnt: number;
  /** The width of smpCnt, where it is not the usual two bytes. */
  smpCntBytes?: number;
  confRev: number;
  refrTm?: Uint8Array;
  smpSynch: number;
  smpRate?: number;
  data: Uint8Array;
  smpMod?: number;
  /** The grandmaster clock, since edition 2.1. */
  gmIdentity?: Uint8Array;
}

const TAG = {
  pdu: 0x60,
  noAsdu: 0x80,
  asdus: 0xa2,
  asdu: 0x30,
  svId: 0x80,
  datSet: 0x81,
  smpCnt: 0x82,
  confRev: 0x83,
  refrTm: 0x84,
  smpSynch: 0x85,
  smpRate: 0x86,
  data: 0x87,
  smpMod: 0x88,
  gmIdentity: 0x89,
} as const;

const WIDTH = { smpCnt: 2, confRev: 4, smpSynch: 1, smpRate: 2, smpMod: 2 } as const;
const MAX_COUNTER_BYTES = 4;

const widthOf = (value: number, usual: number) => Math.max(usual, byteWidth(value));
const counterWidth = ({ smpCnt, smpCntBytes = WIDTH.smpCnt }: Asdu) => widthOf(smpCnt, smpCntBytes);

const TIME_BYTES = 8;

/** A 32-bit value and a 32-bit quality. */
export const SAMPLE_BYTES = 8;

function asduBytes(asdu: Asdu): number {
  let size = elementBytes(asdu.svId.length) + elementBytes(counterWidth(asdu)) + elementBytes(WIDTH.confRev);
  size += elementBytes(widthOf(asdu.smpSynch, WIDTH.smpSynch)) + elementBytes(asdu.data.length);
  if (asdu.datSet !== undefined) size += elementBytes(asdu.datSet.length);
  if (asdu.refrTm) size += elementBytes(asdu.refrTm.length);
  if (asdu.smpRate !== undefined) size += elementBytes(widthOf(asdu.smpRate, WIDTH.smpRate));
  if (asdu.smpMod !== undefined) size += elementBytes(widthOf(asdu.smpMod, WIDTH.smpMod));
  if (asdu.gmIdentity) size += elementBytes(asdu.gmIdentity.length);
  return size;
}

function writeAsdu(out: BerWriter, asdu: Asdu): void {
  out.header(TAG.asdu, asduBytes(asdu));
  out.text(TAG.svId, 'svID', asdu.svId);
  if (asdu.datSet !== undefined) out.text(TAG.datSet, 'datSet', asdu.datSet);
  out.unsigned(TAG.smpCnt, 'smpCnt', asdu.smpCnt, counterWidth(asdu));
  out.unsigned(TAG.confRev, 'confRev', asdu.confRev, WIDTH.confRev);
  if (asdu.refrTm) out.octets(TAG.refrTm, asdu.refrTm);
  out.unsigned(TAG.smpSynch, 'smpSynch', asdu.smpSynch, widthOf(asdu.smpSynch, WIDTH.smpSynch));
  if (asdu.smpRate !== undefined)
    out.unsigned(TAG.smpRate, 'smpRate', asdu.smpRate, widthOf(asdu.smpRate, WIDTH.smpRate));
  out.octets(TAG.data, asdu.data);
  if (asdu.smpMod !== undefined)
    out.unsigned(TAG.smpMod, 'smpMod', asdu.smpMod, widthOf(asdu.smpMod, WIDTH.smpMod));
  if (asdu.gmIdentity) out.octets(TAG.gmIdentity, asdu.gmIdentity);
}

export function encodeSv(asdus: readonly Asdu[]): Uint8Array {
  let listBytes = 0;
  for (const asdu of asdus) listBytes += elementBytes(asduBytes(asdu));
  const size = elementBytes(integerWidth(asdus.length)) + elementBytes(listBytes);
  const out = new BerWriter(elementBytes(size)).header(TAG.pdu, size);
  out.unsigned(TAG.noAsdu, 'noASDU', asdus.length).header(TAG.asdus, listBytes);
  for (const asdu of asdus) writeAsdu(out, asdu);
  return out.bytes;
}

function readAsdu(element: BerReader): Asdu {
  let svId, smpCnt, confRev, data;
  // The first edition lets a publisher leave smpSynch out, which means "not synchronised".
  let smpSynch = 0;
  const optional: Partial<Asdu> = {};
  const field = element.children();
  while (field.next()) {
    const { tag } = field;
    if (tag === TAG.svId) svId = field.text();
    else if (tag === TAG.smpCnt) {
      smpCnt = field.unsigned('smpCnt');
      if (field.end - field.start !== WIDTH.smpCnt) optional.smpCntBytes = field.end - field.start;
    } else if (tag === TAG.confRev) confRev = field.unsigned('confRev');
    else if (tag === TAG.smpSynch) smpSynch = field.unsigned('smpSynch');
    else if (tag === TAG.data) data = field.content();
    else if (tag === TAG.datSet) optional.datSet = field.text();
    else if (tag === TAG.refrTm) optional.refrTm = field.content();
    else if (tag === TAG.smpRate) optional.smpRate = field.unsigned('smpRate');
    else if (tag === TAG.smpMod) optional.smpMod = field.unsigned('smpMod');
    else if (tag === TAG.gmIdentity) optional.gmIdentity = field.content();
  }
  return {
    svId: element.required(svId, 'svID'),
    smpCnt: element.required(smpCnt, 'smpCnt'),
    confRev: element.required(confRev, 'confRev'),
    smpSynch,
    data: element.required(data, 'the sample data'),
    ...optional,
  };
}

function mapAsdus<Read>(pdu: Uint8Array, read: (element: BerReader) => Read): Read[] {
  const outer = new BerReader(pdu, 'the SV PDU').expect(TAG.pdu, 'savPdu');
  const asdus: Read[] = [];
  const field = outer.children();
  while (field.next()) {
    if (field.tag !== TAG.asdus) continue;
    const element = field.children();
    while (element.next()) if (element.tag === TAG.asdu) asdus.push(read(element));
  }
  if (asdus.length === 0) outer.fail('it holds no ASDU');
  return asdus;
}

/** Gives at least one ASDU and skips unknown fields. Byte fields are views of `pdu`. */
export const decodeSv = (pdu: Uint8Array): Asdu[] => mapAsdus(pdu, readAsdu);

function readCount(element: BerReader): number {
  let svId, smpCnt, confRev, data;
  for (const field = element.children(); field.next();) {
    const { tag } = field;
    if (tag === TAG.svId) svId = true;
    else if (tag === TAG.smpCnt) smpCnt = field.unsigned('smpCnt');
    else if (tag === TAG.confRev) confRev = field.unsigned('confRev');
    else if (tag === TAG.data) data = true;
    else if (tag === TAG.smpSynch || tag === TAG.smpRate || tag === TAG.smpMod) field.unsigned('a number');
  }
  return element.required(svId && data && confRev !== undefined ? smpCnt : undefined, 'a field');
}

/** The first ASDU's smpCnt. It refuses the same PDUs as `decodeSv`, but builds nothing, and so is much quicker. */
export const firstSmpCnt = (pdu: Uint8Array): number => mapAsdus(pdu, readCount)[0]!;

/** For each ASDU, the offsets in `pdu` of the fields that change from sample to sample. */
export const svPlaces = (pdu: Uint8Array) =>
  mapAsdus(pdu, (element) => {
    let smpCnt, refrTm, data;
    let smpCntBytes = 0;
    let dataBytes = 0;
    for (const field = element.children(); field.next();) {
      const { tag, start, end } = field;
      if (tag === TAG.smpCnt) {
        // A wider counter only has zeros in front.
        smpCntBytes = Math.min(MAX_COUNTER_BYTES, end - start);
        smpCnt = end - smpCntBytes;
      } else if (tag === TAG.refrTm && end - start === TIME_BYTES) refrTm = start;
      else if (tag === TAG.data) [data, dataBytes] = [start, end - start];
    }
    return {
      smpCnt: element.required(smpCnt, 'smpCnt'),
      smpCntBytes,
      refrTm,
      data: element.required(data, 'the sample data'),
      dataBytes,
    };
  });

/** Each value, rounded and held within 32 bits as a converter would, with a good (zero) quality. */
export function sampleData(values: readonly number[]): Uint8Array {
  const data = new Uint8Array(values.length * SAMPLE_BYTES);
  for (let i = 0, at = 0; i < values.length; i++, at += SAMPLE_BYTES) {
    const value = Math.max(-0x8000_0000, Math.min(0x7fff_ffff, Math.round(values[i]!)));
    writeUint(data, at, value, 4);
  }
  return data;
}

/** The value of each whole (value, quality) pair. */
export function sampleValues(data: Uint8Array): number[] {
  const values: number[] = [];
  for (let at = 0; at + SAMPLE_BYTES <= data.length; at += SAMPLE_BYTES) {
    values.push(readUint(data, at, 4) | 0);
  }
  return values;
}
