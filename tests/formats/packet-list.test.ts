import { expect, test } from 'vitest';
import { warningsIn } from '../../sim/formats/file-notes.ts';
import { openFile } from '../../sim/formats/open-file.ts';

const open = async (content) => (await openFile(new File([content], 'packets'))).table;
const sizesOf = ({ sources }) =>
  sources.map(({ id, messages }) => [id, ...messages.map(({ bytes }) => bytes)]);

const HEADER = '"No.","Time","Source","Destination","Protocol","Length","Info"';
const exported = (...frames) =>
  [
    HEADER,
    ...frames.map(
      ([time, source, protocol, length], i) =>
        `"${i + 1}","${time}","${source}","All","${protocol}","${length}",""`,
    ),
  ].join('\n');

test('Wireshark’s lengths lose their headers, and other protocols are left out', async () => {
  const table = await open(
    exported(
      [0, 'Relay', 'GOOSE', 126],
      [0.1, 'Clock', 'PTPv2', 60],
      [0.25, 'Unit', 'IEC61850 Sampled Values', 120],
    ),
  );
  expect(table.sources).toEqual([
    { id: 'Relay', messages: [{ atNs: 0, bytes: 100 }] },
    { id: 'Unit', messages: [{ atNs: 250e6, bytes: 94 }] },
  ]);
  expect(warningsIn(table.notes)).toEqual([
    expect.stringContaining('Took 26 bytes of headers off the length of 2 frames, as if each had a VLAN tag'),
    'Left out 1 frame of neither GOOSE nor SV: "PTPv2".',
  ]);
  expect(table.notes).toContainEqual({
    about: 'leftOut',
    text: 'Left out 2 columns: "Destination", "Info".',
  });
});

test('a mirrored frame is its inner source’s, and goose.length gives its size', async () => {
  const row = '0\t02:00:00:00:00:01,02:00:00:00:00:02\t169\t108';
  const table = await open(`frame.time_relative\teth.src\tframe.len\tgoose.length\n${row}\n`);
  expect(sizesOf(table)).toEqual([['02:00:00:00:00:02', 100]]);
});

test('an export without GOOSE or SV keeps all its frames', async () => {
  expect(sizesOf(await open(exported([0, 'A', 'DNP 3.0', 90], [1, 'A', 'TCP', 66])))).toEqual([
    ['A', 64, 40],
  ]);
});

// Two messages of 100 bytes: one in a frame with a VLAN tag, and one in a frame without.
test.each([
  ['vlan.id', '5', ''],
  ['frame.protocols', 'eth:ethertype:vlan:ethertype:goose', 'eth:ethertype:goose'],
  ['goose.length', '108', '108'],
])('tshark’s field %s settles the size of the headers', async (field, tagged, untagged) => {
  const table = await open(
    `frame.time_epoch\teth.src\tframe.len\t${field}\n1769860800.5\tA\t126\t${tagged}\n1769860801.5\tA\t122\t${untagged}\n`,
  );
  expect(sizesOf(table)).toEqual([['A', 100, 100]]);
  expect(warningsIn(table.notes)).toEqual([expect.stringContaining('Took the headers off')]);
});

test.each([
  '_ws.col.Time,_ws.col.Source,_ws.col.Length',
  '_ws.col.cls_time,_ws.col.def_src,_ws.col.packet_length',
  'frame.time_relative,goose.gocbRef,frame.len',
])('tshark’s columns %s are read', async (header) => {
  expect(sizesOf(await open(`${header}\n0.0,A,126\n`))).toEqual([['A', 100]]);
});

test.each([
  [
    exported(...[0, 0.3, 0.1, 0.4, 0.2].map((time) => [time, 'A', 'GOOSE', 99])),
    'row 4: the time goes back here',
  ],
  [exported([0, 'A', 'R-GOOSE', 172]), 'row 2: this frame is routed or mirrored'],
  [
    exported([0, 'A', 'eth:ethertype:ip:gre:erspan:eth:ethertype:goose', 169]),
    'row 2: this frame is routed or mirrored',
  ],
  [exported([0, 'A', 'eth:ethertype:hsr:ethertype:goose', 125]), 'row 2: PRP and HSR send each frame twice'],
  [exported([0, 'A', 'GOOSE', 20]), 'row 2: the length "20" leaves nothing after 26 bytes of headers'],
  ['frame.time_delta,eth.src,frame.len\n0,A,99', 'row 1: a list of packets needs Wireshark’s columns Time'],
  [
    '    1   0.000000 Relay → Iec-Tc57_01:00:01 GOOSE 126 \n',
    'as Wireshark or tshark prints it in plain text',
  ],
  ['No.     Time           Source                Destination\n', 'prints it in plain text'],
  ['Frame 1: 126 bytes on wire (1008 bits)\n', 'prints it in plain text'],
  ['[\n  {\n    "_index": "packets-2026-01-31"\n  }\n]', 'prints it in JSON; give the capture itself'],
  ['<?xml version="1.0"?>\n<pdml version="0"></pdml>', 'prints it in XML'],
])('fault %# is named', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
