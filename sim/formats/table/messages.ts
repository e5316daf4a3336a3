// A table of messages: each row gives a time, a source, and a size or a payload.
import { hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { plural, quoted } from '../../base/wording.ts';
import { notesOf, taken, warnAssumed, warnLeftOut, type FileNote } from '../file-notes.ts';
import { unusedColumnNote, type TableHeader } from './header.ts';
import { Numbers } from './numbers.ts';
import { faultIn, nameOf, TABLE_LIMITS, textOf, type TableRow } from './rows.ts';
import { timesOf } from './times.ts';

export interface ListedMessage {
  /** From the table's earliest message. */
  atNs: number;
  bytes: number;
  payload?: Uint8Array;
}

export interface MessageTable {
  /** In order of appearance, each with its messages in time order. */
  sources: { id: string; messages: ListedMessage[] }[];
  notes: FileNote[];
}

const hexDigits = (text: string) => text.replace(/\b0x|[\s:]/gi, '');
const isHex = (text: string) => /^[\da-f]+$/i.test(hexDigits(text)) && hexDigits(text).length % 2 === 0;

/** The payloads are hexadecimal if the header says so, or else if all of them can be. */
function payloadReader(rows: TableRow[], unit = '') {
  const given = rows.filter(({ payload }) => payload);
  const odd = given.find(({ payload }) => !isHex(payload!));
  if (odd && unit === 'hex')
    throw faultIn(odd, `the payload ${quoted(odd.payload!)} is not whole bytes of hexadecimal`);
  const asText = odd !== undefined || unit === 'text';
  const text = odd
    ? `The payloads are read as text, since row ${odd.number} is not hexadecimal.`
    : 'The payloads are read as hexadecimal; call the column "payload (text)" if they are not.';
  return {
    note: given.length > 0 && unit !== 'hex' && unit !== 'text' && warnAssumed(text),
    read(row: TableRow) {
      if (!row.payload) return undefined;
      return asText ? utf8ToBytes(textOf(row, 'payload')) : hexToBytes(hexDigits(row.payload));
    },
  };
}

export function readMessages(header: TableHeader, rows: TableRow[]): MessageTable {
  const numbers = new Numbers(header, rows, ['time', 'size']);
  const { atNs } = timesOf(rows, numbers);
  const payloads = payloadReader(rows, header.columns.payload?.unit);
  const sources = new Map<string, ListedMessage[]>();
  let overruled = 0;
  rows.forEach((row, i) => {
    const payload = payloads.read(row);
    if (!payload && !header.columns.size) throw faultIn(row, 'the payload is empty');
    const bytes = payload?.length ?? numbers.read(row, 'size');
    if (payload && row.size && numbers.read(row, 'size') !== bytes) overruled++;
    if (!Number.isInteger(bytes) || bytes < 1 || bytes > TABLE_LIMITS.messageBytes)
      throw faultIn(
        row,
        `the message has ${bytes} bytes; it must have a whole number from 1 to ${TABLE_LIMITS.messageBytes}`,
      );
    const id = nameOf(row, 'source');
    if (!sources.has(id)) sources.set(id, []);
    sources.get(id)!.push({ atNs: atNs[i]!, bytes, payload });
  });
  const notes = notesOf(
    taken(`Read ${plural(rows.length, 'message')} from ${plural(sources.size, 'source')}.`),
    ...numbers.notes,
    payloads.note,
    unusedColumnNote(header, 'messages'),
    overruled > 0 &&
      warnLeftOut(`In ${plural(overruled, 'row')} the size is not the payload’s, and the payload is used.`),
  );
  return {
    sources: [...sources].map(([id, messages]) => ({
      id,
      messages: messages.sort((a, b) => a.atNs - b.atNs),
    })),
    notes,
  };
}
