import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { withBitFlipped } from '../../sim/base/bytes.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { utcTime } from '../../sim/formats/iec61850/goose.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { sampleData } from '../../sim/formats/iec61850/sampled-values.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { Run } from '../../sim/run/run.ts';
import { inRecording } from '../../sim/features/inside/recording.ts';
import { SAMPLES } from '../cli/command.ts';
import { ascii, element, frameOf, hex, pcap, START_S, svPdu } from '../formats/builders.ts';
import { packetsIn } from './support.ts';
import { play } from '../../sim/auth/layer/harness.ts';

/** Every scheme that has a choice of coverage, with small keys where that saves time. */
export const COVERING_LANES = SCHEMES.filter(({ params }) => 'coverage' in params.shape).map(
  ({ id, params }) => ({
    id,
    ...('modulusBits' in params.shape && { modulusBits: 512, exponent: 3 }),
  }),
);

const fixedWidth = (value) => hex(value.toString(16).padStart(8, '0'));

/** As some relays write it: integers of four bytes, a length of two, true as FF, a position and a float. */
export const paddedGoose = ({ stNum, sqNum, atMs, on = false, quality = 0 }) =>
  element(
    0x61,
    element(0x80, ascii('FeederProtection/LLN0$GO$gcbStatus')),
    element(0x81, fixedWidth(2000)),
    element(0x82, ascii('FeederProtection/LLN0$dsStatusAndMeasurements')),
    element(0x84, utcTime(1000 * START_S, 1e6 * atMs)),
    element(0x85, fixedWidth(stNum)),
    element(0x86, fixedWidth(sqNum)),
    element(0x88, fixedWidth(1)),
    element(0x8a, fixedWidth(4)),
    element(
      0xab,
      element(0x83, [on ? 0xff : 0]),
      element(0x84, [3, quality, 0]),
      element(0x84, [6, on ? 0x40 : 0x80]),
      element(0x87, [8], fixedWidth(0x4248_0000 + stNum)),
    ),
  );

export const captureOf = (timed) =>
  new File([pcap(timed.map(([ms, pdu]) => ({ ns: 1e6 * ms, frame: frameOf(pdu) })))], 'bus.pcap');

export const GOOSE_CAPTURE = captureOf(
  Array.from({ length: 6 }, (_, i) => [
    100 * i,
    paddedGoose({ stNum: 7 + i, sqNum: 0, atMs: 100 * i, on: i % 2 === 1 }),
  ]),
);

export const SV_CAPTURE = captureOf(
  Array.from({ length: 6 }, (_, i) => [20 * i, svPdu({ smpCnt: i, data: sampleData([900 - 300 * i, -7]) })]),
);

export const sampleFile = (name) => new File([readFileSync(join(SAMPLES, name))], name);

/** A modelled run of a preset or a file, with the packets that each lane sent. */
export async function played(source, schemes, set = {}) {
  const opened = typeof source === 'string' ? { preset: source } : { file: await openFile(source) };
  const { setup } = await prepare(opened, { set: { crypto: 'modelled', schemes, ...set } });
  const seen = setup.lanes.map(() => []);
  const run = new Run(setup, { observe: (lane, mark) => seen[lane].push(mark) });
  while (run.advance());
  return { setup, result: run.result(), seen, packets: seen.map(packetsIn) };
}

/** Signs a message with a lane's real keys, and returns the bits that its real receiver lets an adversary flip. */
export function acceptedFlips({ auth }, message, short) {
  const { core, streams, protocols } = auth;
  const opened = { core, stream: streams[message.stream], protocol: protocols[message.stream], endNs: 1e9 };
  const recording = play(opened, { messages: [{ ...message, stream: 0, createdAt: 0 }] }).transmissions;
  expect(recording.find(({ sent }) => sent.message).sent.authenticator.short).toBe(short);
  const { judge, authenticator } = inRecording(opened, recording, message.id);
  const accepts = (payload) => judge({ messages: [payload], authenticator }) === 'ok';
  expect(accepts(message.payload)).toBe(true);
  return [...Array(8 * message.payload.length).keys()].filter((bit) =>
    accepts(withBitFlipped(message.payload, bit)),
  );
}

/** The message, changed in the last bit that belongs to its template, so that no key is ready for it. */
export function withUnknownTemplate({ layout }, message) {
  const { templateHash } = layout.split(message.payload);
  for (let bit = 8 * message.payload.length - 1; ; bit--) {
    const payload = withBitFlipped(message.payload, bit);
    const split = layout.split(payload);
    if (split && split.templateHash !== templateHash) return { ...message, payload };
  }
}

/** Flips every bit of one of the run's messages, in each form, against every lane. */
export function expectEveryBitCovered({ setup, packets }, pick) {
  setup.lanes.forEach((lane, i) => {
    const { message } = packets[i][pick % packets[i].length];
    const stream = lane.auth.streams[message.stream];
    expect(acceptedFlips(lane, message, true), `${lane.label}, short form`).toEqual([]);
    expect(
      acceptedFlips(lane, withUnknownTemplate(stream, message), false),
      `${lane.label}, long form`,
    ).toEqual([]);
  });
}
