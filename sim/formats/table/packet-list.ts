// The list of packets that Wireshark or tshark exports as CSV. Its lengths are those of whole frames.
import { InputError } from '../../base/input-error.ts';
import { plural, quoted, shortList } from '../../base/wording.ts';
import { notesOf, warnAssumed, warnLeftOut } from '../file-notes.ts';
import { findColumns, isTsharkField, type TableHeader } from './header.ts';
import { readMessages, type MessageTable } from './messages.ts';
import { Numbers } from './numbers.ts';
import { faultIn, rowsOf, type TableRow } from './rows.ts';
import { timesOf } from './times.ts';

/** Wireshark's column titles and tshark's field names, the likeliest first, as a header spells them. */
const NAMES = {
  frame: ['no.', 'no', 'frame.number', 'ws.col.no.', 'ws.col.number'],
  time: [
    'frame.time relative',
    'frame.time epoch',
    'time',
    'ws.col.time',
    'ws.col.cls time',
    'frame.time utc',
    'frame.time',
  ],
  source: [
    'source',
    'eth.src',
    'eth.src resolved',
    'ws.col.source',
    'ws.col.def src',
    'ip.src',
    'goose.gocb ref',
    'sv.sv id',
  ],
  size: ['length', 'frame.len', 'ws.col.length', 'ws.col.packet length'],
  protocol: ['frame.protocols', 'protocol', 'ws.col.protocol'],
  vlan: ['vlan.id', 'vlan', 'vlan id'],
  gooseLength: ['goose.length'],
  svLength: ['sv.length'],
};
type Field = keyof typeof NAMES;

/** APPID, Length and the two reserved fields, which GOOSE and SV count in their own length. */
const PDU_HEADER_BYTES = 8;
const ETHERNET_HEADER_BYTES = 14;
const VLAN_TAG_BYTES = 4;
const GOOSE_OR_SV = /\b(?:goose|sv|sampled values)\b/i;

/** The layers that make a frame longer than its message by an amount that the list does not give. */
const ROUTED_OR_MIRRORED = /:(?:ip|ipv6):|^r-/i;
const REDUNDANT = /:(?:hsr|prp)\b/;

/** The other forms that Wireshark and tshark print, by their starts. */
const PRINTED_FORMS: [RegExp, string][] = [
  [/^\s*\[\s*\{\s*"_index":\s*"packets-|^\{"index":\{"_index":"packets-/, 'JSON'],
  [/^\s*<[^]{0,1000}<(?:pdml|psml)\s/, 'XML'],
  [/^\s*(?:No\. +Time +Source |Frame \d+: .*bytes on wire|\d+ +\d[\d.,: -]* \S+ +(?:→|->) )/, 'plain text'],
];

export const printedFormOf = (start: string): string | undefined =>
  PRINTED_FORMS.find(([pattern]) => pattern.test(start))?.[1];

/** A table of messages may call its sizes "length" too, but it has no other column of Wireshark's. */
export function isPacketList(header: TableHeader): boolean {
  const has = (name: string) => header.names.includes(name);
  const isWiresharks =
    has('length') && (has('no.') || (has('protocol') && (has('destination') || has('info'))));
  return isWiresharks || header.names.filter(isTsharkField).length >= 2;
}

/** Wireshark exports times as it shows them, and it can show each as the time since the frame before. */
function checkTimes(rows: TableRow<Field>[], numbers: Numbers): void {
  const { atNs } = timesOf(rows, numbers);
  const frames = rows.map((row, i) => ({ row, atNs: atNs[i]! }));
  frames.sort((a, b) => Number(a.row.frame) - Number(b.row.frame));
  const earlier = frames.filter((frame, i) => frame.atNs < (frames[i - 1]?.atNs ?? 0));
  if (earlier.length > 1 && earlier.length > frames.length / 10) {
    throw faultIn(
      earlier[0]!.row,
      `the time goes back here and in ${plural(earlier.length - 1, 'more frame')}, as times since the previous packet do; ` +
        'in Wireshark, show seconds since the first packet and export again, or give the capture itself',
    );
  }
}

/** The bytes of a frame's message, and whether the row settles them. */
function messageBytes(row: TableRow<Field>, numbers: Numbers): { bytes: number; isSure: boolean } {
  const { protocol = '' } = row;
  if (REDUNDANT.test(protocol))
    throw faultIn(
      row,
      'PRP and HSR send each frame twice, and this list cannot pair the copies; give the capture itself',
    );
  const ownLength = [row.gooseLength, row.svLength].find(Boolean);
  if (ownLength)
    return { bytes: numbers.read({ ...row, size: ownLength }, 'size') - PDU_HEADER_BYTES, isSure: true };
  if (GOOSE_OR_SV.test(protocol) && ROUTED_OR_MIRRORED.test(protocol))
    throw faultIn(
      row,
      'this frame is routed or mirrored, so its length does not give the size of its message; give the capture itself',
    );
  // Only the field frame.protocols lists a frame's layers, as in eth:ethertype:vlan:ethertype:goose.
  const layers = protocol.startsWith('eth:') ? protocol.split(':') : undefined;
  const tags =
    layers?.filter((layer) => layer === 'vlan').length ?? (row.vlan === '' ? 0 : row.vlan?.split(',').length);
  const headers = ETHERNET_HEADER_BYTES + VLAN_TAG_BYTES * (tags ?? 1) + PDU_HEADER_BYTES;
  const bytes = numbers.read(row, 'size') - headers;
  if (bytes < 1)
    throw faultIn(row, `the length ${quoted(row.size!)} leaves nothing after ${headers} bytes of headers`);
  return { bytes, isSure: tags !== undefined };
}

export function readPacketList(text: string, found: TableHeader): MessageTable {
  const fields = findColumns(found, NAMES);
  const { time, source } = fields;
  const size = fields.size ?? fields.gooseLength ?? fields.svLength;
  if (!time || !source || !size) {
    throw new InputError(
      `row ${found.row}: a list of packets needs Wireshark’s columns Time, Source and Length, or tshark’s fields ` +
        'frame.time_relative, eth.src and frame.len; export those, or give the capture itself',
    );
  }
  // The other fields that are used here must not be named as columns that were left out.
  const used = Object.values(fields).map(({ at }) => at);
  const cells = found.cells.map((cell, at) => (used.includes(at) ? '' : cell));
  const header = { ...found, cells, columns: { time, source, size } };
  const all = rowsOf<Field>(text, { ...found, columns: fields });
  const isMessage = (row: TableRow<Field>) =>
    GOOSE_OR_SV.test(row.protocol ?? '') || Boolean(row.gooseLength) || Boolean(row.svLength);
  const keepsAll = !all.some(isMessage) || (fields.size && !fields.protocol);
  const rows = keepsAll ? all : all.filter(isMessage);
  const numbers = new Numbers(header, rows, ['time', 'size']);
  if (fields.frame) checkTimes(rows, numbers);

  const sized = rows.map((row) => ({ ...row, ...messageBytes(row, numbers) }));
  const table = readMessages(
    header,
    // For a mirrored frame tshark lists the outer address first, and the publisher's last.
    sized.map((row) => ({
      ...row,
      source: row.source?.replace(/^(?:[\da-f:]{17},)+/i, ''),
      size: String(row.bytes),
    })),
  );
  const unsure = sized.filter(({ isSure }) => !isSure).length;
  const headerNote =
    unsure > 0
      ? `Took 26 bytes of headers off the length of ${plural(unsure, 'frame')}, as if each had a VLAN tag, which this list of packets does not say.`
      : 'Took the headers off the length of each frame in this list of packets.';
  const others = all.filter((row) => !keepsAll && !isMessage(row));
  const protocols = new Set(others.map((row) => quoted(row.protocol?.split(':').at(-1) ?? '')));
  const which = fields.protocol ? `: ${shortList([...protocols])}` : '';
  const notes = notesOf(
    ...table.notes,
    warnAssumed(`${headerNote} The capture itself would give each message’s bytes and stream.`),
    others.length > 0 &&
      warnLeftOut(`Left out ${plural(others.length, 'frame')} of neither GOOSE nor SV${which}.`),
  );
  return { ...table, notes };
}
