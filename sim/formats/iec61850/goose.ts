// The GOOSE PDU of IEC 61850-8-1.
import { BerReader, BerWriter, elementBytes, integerWidth } from './ber.ts';
import { epochTime } from './epoch-time.ts';

export { dataItems, readStatus, withStatus } from './goose-data.ts';

export interface Goose {
  gocbRef: string;
  timeAllowedToLiveMs: number;
  datSet: string;
  goId?: string;
  /** When the state last changed, as `utcTime` gives it. */
  t: Uint8Array;
  stNum: number;
  sqNum: number;
  simulation?: boolean;
  confRev: number;
  ndsCom?: boolean;
  numDatSetEntries: number;
  /** The encoded data items, one after another. */
  allData: Uint8Array;
}

const TAG = {
  pdu: 0x61,
  gocbRef: 0x80,
  timeAllowedToLive: 0x81,
  datSet: 0x82,
  goId: 0x83,
  t: 0x84,
  stNum: 0x85,
  sqNum: 0x86,
  simulation: 0x87,
  confRev: 0x88,
  ndsCom: 0x89,
  numDatSetEntries: 0x8a,
  allData: 0xab,
} as const;

export { TAG as GOOSE_TAG };

const TIME_BYTES = 8;
/** A synchronised clock, accurate to 2^-20 s. */
const TIME_QUALITY = 20;

/** Four bytes of seconds since 1970, three of binary fraction (rounded down) and one of quality. */
export function utcTime(epochMs: number, extraNs: number): Uint8Array {
  const { seconds, nanos } = epochTime(epochMs, extraNs);
  const time = new Uint8Array(TIME_BYTES);
  const view = new DataView(time.buffer);
  view.setUint32(0, seconds);
  view.setUint32(4, Math.floor((nanos * 0x100_0000) / 1e9) * 256 + TIME_QUALITY);
  return time;
}

/** What a `utcTime` says, in seconds since 1970. */
export function secondsIn(time: Uint8Array): number {
  const view = new DataView(time.buffer, time.byteOffset);
  return view.getUint32(0) + (view.getUint32(4) >>> 8) / 0x100_0000;
}

function contentBytes(goose: Goose): number {
  const integers = [
    goose.timeAllowedToLiveMs,
    goose.stNum,
    goose.sqNum,
    goose.confRev,
    goose.numDatSetEntries,
  ];
  let size = 0;
  for (const value of integers) size += elementBytes(integerWidth(value));
  for (const run of [goose.gocbRef, goose.datSet, goose.goId, goose.t, goose.allData]) {
    if (run !== undefined) size += elementBytes(run.length);
  }
  for (const flag of [goose.simulation, goose.ndsCom]) if (flag !== undefined) size += elementBytes(1);
  return size;
}

export function encodeGoose(goose: Goose): Uint8Array {
  const size = contentBytes(goose);
  const out = new BerWriter(elementBytes(size)).header(TAG.pdu, size);
  out.text(TAG.gocbRef, 'gocbRef', goose.gocbRef);
  out.unsigned(TAG.timeAllowedToLive, 'timeAllowedToLive', goose.timeAllowedToLiveMs);
  out.text(TAG.datSet, 'datSet', goose.datSet);
  if (goose.goId !== undefined) out.text(TAG.goId, 'goID', goose.goId);
  out.octets(TAG.t, goose.t);
  out.unsigned(TAG.stNum, 'stNum', goose.stNum);
  out.unsigned(TAG.sqNum, 'sqNum', goose.sqNum);
  if (goose.simulation !== undefined) out.unsigned(TAG.simulation, 'simulation', Number(goose.simulation));
  out.unsigned(TAG.confRev, 'confRev', goose.confRev);
  if (goose.ndsCom !== undefined) out.unsigned(TAG.ndsCom, 'ndsCom', Number(goose.ndsCom));
  out.unsigned(TAG.numDatSetEntries, 'numDatSetEntries', goose.numDatSetEntries);
  return out.octets(TAG.allData, goose.allData).bytes;
}

/** Skips unknown fields. `t` and `allData` are views of `pdu`. */
export function decodeGoose(pdu: Uint8Array): Goose {
  const outer = new BerReader(pdu, 'the GOOSE PDU').expect(TAG.pdu, 'goosePdu');
  const found: Partial<Goose> = {};
  const field = outer.children();
  while (field.next()) readField(field, found);
  return {
    ...found,
    gocbRef: outer.required(found.gocbRef, 'gocbRef'),
    timeAllowedToLiveMs: outer.required(found.timeAllowedToLiveMs, 'timeAllowedToLive'),
    datSet: outer.required(found.datSet, 'datSet'),
    t: outer.required(found.t, 't'),
    stNum: outer.required(found.stNum, 'stNum'),
    sqNum: outer.required(found.sqNum, 'sqNum'),
    confRev: outer.required(found.confRev, 'confRev'),
    numDatSetEntries: outer.required(found.numDatSetEntries, 'numDatSetEntries'),
    allData: outer.required(found.allData, 'allData'),
  };
}

function readField(field: BerReader, goose: Partial<Goose>): void {
  const { tag } = field;
  if (tag === TAG.gocbRef) goose.gocbRef = field.text();
  else if (tag === TAG.timeAllowedToLive) goose.timeAllowedToLiveMs = field.unsigned('timeAllowedToLive');
  else if (tag === TAG.datSet) goose.datSet = field.text();
  else if (tag === TAG.goId) goose.goId = field.text();
  else if (tag === TAG.t) goose.t = field.exactly(TIME_BYTES, 't');
  else if (tag === TAG.stNum) goose.stNum = field.unsigned('stNum');
  else if (tag === TAG.sqNum) goose.sqNum = field.unsigned('sqNum');
  else if (tag === TAG.simulation) goose.simulation = field.unsigned('simulation') !== 0;
  else if (tag === TAG.confRev) goose.confRev = field.unsigned('confRev');
  else if (tag === TAG.ndsCom) goose.ndsCom = field.unsigned('ndsCom') !== 0;
  else if (tag === TAG.numDatSetEntries) goose.numDatSetEntries = field.unsigned('numDatSetEntries');
  else if (tag === TAG.allData) goose.allData = field.content();
}
