// The code of a GOOSE message: timeAllowedToLive, the low bits of t, stNum and sqNum, and the members of the data
// set whose types change often. Their high bits are in the template, so a new one is due now and then.
//     record = u8 length style ‖ u8 boolean style ‖ the PDU, with each counter as u8 style ‖ u32 ‖ whatever followed it
// A style says how the publisher encoded a value, so that the message can be written again byte for byte.
import { joined, readUint, uintBytes, writeUint, type Bytes } from '../../base/bytes.ts';
import {
  layoutOf,
  MOST_CODE_BITS,
  type CodeField,
  type Layout,
  type RecordFormat,
} from '../../auth/coverage/layout.ts';
import { sum } from '../../base/math.ts';
import type { Ns } from '../../engine/time.ts';
import { BerReader, elementBytes, integerWidth } from '../../formats/iec61850/ber.ts';
import { membersOf, tagged, type Member } from '../../formats/iec61850/goose-data.ts';
import { decodeGoose, GOOSE_TAG as TAG } from '../../formats/iec61850/goose.ts';
import { ifReadable } from './payload.ts';
import { CLOCK_LEAD_S, timeField } from './time-field.ts';

const COUNTERS: number[] = [TAG.timeAllowedToLive, TAG.stNum, TAG.sqNum];
const BITS = { timeAllowedToLive: 16, stNum: 7, sqNum: 6 };
/** The template for a counter's next high bits is prepared when the counter is this close to them. */
const LEAD = { stNum: 32, sqNum: 16 };

const PDU_AT = 2;
/** The style of a length or an integer that is as short as it can be. Any other style is its width in bytes. */
const SHORTEST = 0;
/** Publishers write true as 01 or as FF. A record has 01, and this bit of the code if the message had FF. */
const TRUE_IS_FF: CodeField = { name: 'encoding of true', at: 15, bits: 1 };

interface Element {
  tag: number;
  /** Where its tag is, and where its content starts and ends. */
  at: number;
  start: number;
  end: number;
}

function parse(bytes: Bytes, from: number) {
  const pdu = new BerReader(bytes, 'the GOOSE PDU', from).expect(TAG.pdu, 'goosePdu');
  const elements: Element[] = [];
  for (const child = pdu.children(); child.next();) {
    const { tag, start, end } = child;
    elements.push({ tag, at: elements.at(-1)?.end ?? pdu.start, start, end });
  }
  const find = (tag: number) =>
    pdu.required(
      elements.findLast((one) => one.tag === tag),
      'a field',
    );
  return { pdu, elements, find, trailer: bytes.subarray(pdu.end) };
}

/** The members of the data set, with their offsets counted from the start of the record. */
function membersIn(record: Bytes, { start, end }: Element): Member[] {
  return membersOf(record.subarray(start, end)).map((member) => ({ ...member, at: 8 * start + member.at }));
}

const booleanBytesIn = (record: Bytes): number[] =>
  membersIn(record, parse(record, PDU_AT).find(TAG.allData))
    .filter(({ type }) => type === 'boolean')
    .map(({ at }) => at >> 3);

function recordOf(message: Bytes): Bytes {
  decodeGoose(message);
  const { pdu, elements, trailer } = parse(message, 0);
  const parts = elements.map(({ tag, at, start, end }) => {
    if (!COUNTERS.includes(tag)) return message.subarray(at, end);
    const value = readUint(message, start, end - start);
    const style = end - start === integerWidth(value) ? SHORTEST : end - start;
    return tagged(tag, joined(Uint8Array.of(style), uintBytes(value, 4)));
  });
  const lengthStyle = pdu.end === elementBytes(pdu.end - pdu.start) ? SHORTEST : pdu.start - 2;
  const record = joined(Uint8Array.of(lengthStyle, 0), tagged(TAG.pdu, joined(...parts)), trailer);
  const allOnes = booleanBytesIn(record).filter((at) => record[at] === 0xff);
  for (const at of allOnes) record[at] = 1;
  record[1] = Number(allOnes.length > 0);
  return record;
}

function messageOf(given: Bytes): Bytes {
  const record = given.slice();
  if (record[1]) for (const at of booleanBytesIn(record)) if (record[at] === 1) record[at] = 0xff;
  const { elements, trailer } = parse(record, PDU_AT);
  const content = joined(
    ...elements.map(({ tag, at, start, end }) => {
      if (!COUNTERS.includes(tag)) return record.subarray(at, end);
      const value = readUint(record, start + 1, 4);
      return tagged(tag, uintBytes(value, record[start] === SHORTEST ? integerWidth(value) : record[start]!));
    }),
  );
  const lengthStyle = record[0]!;
  if (lengthStyle === SHORTEST) return joined(tagged(TAG.pdu, content), trailer);
  return joined(
    Uint8Array.of(TAG.pdu, 0x80 + lengthStyle),
    uintBytes(content.length, lengthStyle),
    content,
    trailer,
  );
}

/** An element ends in the same bits in a record as in its message, where a counter may have fewer bytes. */
const placeOf: RecordFormat['placeOf'] = ({ name, at, bits }, record, message) => {
  if (at < 8 * PDU_AT) return { from: 0, to: 0 };
  const { elements } = parse(record, PDU_AT);
  const index = elements.findIndex(({ end }) => at < 8 * end);
  const { start, end } = parse(message, 0).elements[index]!;
  const to = at + bits + 8 * (end - elements[index]!.end);
  const isAllOnes = name === 'boolean' && message[to / 8 - 1] === 0xff;
  return { from: Math.max(8 * start, to - (isAllOnes ? 8 : bits)), to };
};

/**
 * Returns all the members if they fit. Otherwise analogue values and times stay in the template, and so does any other
 * member that does not fit.
 */
function membersThatFit(members: Member[], room: number): Member[] {
  if (sum(members.map(({ bits }) => bits)) <= room) return members;
  return members.filter(({ type, bits }) => type !== 'float' && type !== 'time' && (room -= bits) >= 0);
}

/** `clocksAt` gives what the publisher's clock may show at a time of the run, in seconds since 1970. */
export function gooseLayout(first: Bytes, clocksAt: (now: Ns) => number[]): Layout | undefined {
  const timeToLiveBits = Math.max(
    BITS.timeAllowedToLive,
    decodeGoose(first).timeAllowedToLiveMs.toString(2).length,
  );

  const fieldsOf: RecordFormat['fieldsOf'] = (record) => {
    const { find } = parse(record, PDU_AT);
    const low = (name: keyof typeof BITS, bits = BITS[name]) => ({
      name,
      at: 8 * find(TAG[name]).end - bits,
      bits,
    });
    const header = [
      low('timeAllowedToLive', timeToLiveBits),
      timeField('t', find(TAG.t).start),
      low('stNum'),
      low('sqNum'),
      TRUE_IS_FF,
    ];
    const room = MOST_CODE_BITS - sum(header.map(({ bits }) => bits));
    const members = membersThatFit(membersIn(record, find(TAG.allData)), room);
    return [...header, ...members.map(({ type, at, bits }) => ({ name: type, at, bits }))];
  };

  const successors: RecordFormat['successors'] = (record, now) => {
    const { find } = parse(record, PDU_AT);
    const places = [find(TAG.t).start, find(TAG.stNum).end - 4, find(TAG.sqNum).end - 4];
    const [seconds, stNum, sqNum] = places.map((at) => readUint(record, at, 4)) as [number, number, number];
    const withValues = (...values: number[]) => {
      const next = record.slice();
      values.forEach((value, i) => writeUint(next, places[i]!, value, 4));
      return next;
    };
    const clocks = clocksAt(now).flatMap((clock) => [clock, clock + CLOCK_LEAD_S]);
    const events = clocks.flatMap((t) => [1, LEAD.stNum].map((step) => withValues(t, stNum + step, 0)));
    // Some publishers stamp every repeat with the time, which shows in a t that is always recent.
    const stamps = [seconds, ...clocks.filter((t) => Math.abs(t - seconds) < 2 * CLOCK_LEAD_S)];
    const repeats = stamps.flatMap((t) => [1, LEAD.sqNum].map((step) => withValues(t, stNum, sqNum + step)));
    return [...events, ...repeats];
  };

  return layoutOf(
    { recordOf: (message) => ifReadable(() => recordOf(message)), messageOf, fieldsOf, placeOf, successors },
    first,
  );
}
