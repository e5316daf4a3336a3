// Public captures that we may not redistribute. The manifest beside them holds tshark's answers.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeGoose } from '../../sim/formats/iec61850/goose.ts';
import { decodeSv, encodeSv } from '../../sim/formats/iec61850/sampled-values.ts';
import { SAMPLES } from '../cli/command.ts';
import { hex, readCapture } from './builders.ts';

const read = (name) => readFileSync(join(SAMPLES, name));
const present = existsSync(SAMPLES);
const entries = present
  ? JSON.parse(read('manifest.json')).files.filter(({ file }) => /\.pcap/.test(file))
  : [];

function checkAddressing({ addressing }, known) {
  const address = (text) => hex(text.replaceAll(':', ''));
  expect(addressing).toMatchObject({
    appId: Number(known.appid[0]),
    source: address(known.src[0]),
    vlanId: known.vlan_id[0] ?? 0,
    priority: known.vlan_priority[0] ?? 4,
  });
  if (known.dst[0]) expect(addressing.destination).toEqual(address(known.dst[0]));
}

function checkGoose({ messages }, known) {
  const decoded = messages.map(({ pdu }) => decodeGoose(pdu));
  expect(decoded).toHaveLength(known.distinct_messages);
  expect(decoded.at(-1).stNum).toBe(known.stNum_last);
  expect(decoded[0]).toMatchObject({
    stNum: known.stNum_first,
    datSet: known.datSet[0],
    goId: known.goID[0],
    confRev: known.confRev[0],
    numDatSetEntries: known.numDatSetEntries[0],
  });
}

function checkSv({ messages }, known) {
  expect(messages).toHaveLength(known.frames);
  expect(decodeSv(messages[0].pdu)[0].smpCnt).toBe(known.smpCnt_first);
  expect(decodeSv(messages.at(-1).pdu)[0].smpCnt).toBe(known.smpCnt_last);
  expect(encodeSv(decodeSv(messages[0].pdu))).toEqual(messages[0].pdu);
  const relativeGaps = messages
    .slice(1)
    .map(({ atNs }, i) => ((atNs - messages[i].atNs) * known.frames_per_s) / 1e9);
  expect(Math.min(...relativeGaps)).toBeGreaterThan(0.95);
  expect(Math.max(...relativeGaps)).toBeLessThan(1.05);
}

test.skipIf(!present)('the folder of samples has captures', () => {
  expect(entries).not.toEqual([]);
});

for (const { file, inspect, detail } of entries) {
  test(`${file} agrees with tshark`, () => {
    const { format, frames, streams, warnings } = readCapture(read(file));
    expect({ format, frames, streams }).toMatchObject({ format: detail.format, ...inspect });
    const mended = detail.link_type === 'linux-sll' || detail.sv_streams.some((sv) => sv.zero_time_gaps > 0);
    expect(warnings).toHaveLength(mended ? 1 : 0);

    for (const stream of streams) {
      const known = detail[`${stream.kind}_streams`].find((it) => (it.gocbRef ?? it.svID) === stream.id);
      checkAddressing(stream, known);
      (stream.kind === 'goose' ? checkGoose : checkSv)(stream, known);
      expect((stream.messages.at(-1).atNs - stream.messages[0].atNs) / 1e9).toBeCloseTo(known.span_s, 3);
      for (const { pdu } of stream.messages.slice(0, 200))
        expect(known.length_field).toContain(8 + pdu.length);
    }
  });
}
