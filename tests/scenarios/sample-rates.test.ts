import { expect, test } from 'vitest';
import { decodeSv, sampleValues } from '../../sim/formats/iec61850/sampled-values.ts';
import { run } from '../../sim/index.ts';
import { recordPcap } from '../../sim/run/recording.ts';
import { Run } from '../../sim/run/run.ts';
import { AMP, ied, sclOf, svBlock } from '../formats/scl-builders.ts';
import { observed, packetsIn, setupOf } from './support.ts';

const durationS = 0.025;
const ONE_UNIT = { bays: 1, goose: false, mergingUnits: 1, faultsPerS: 0, durationS, schemes: ['none'] };
const mbps = ({ sent, wireBytesPerMessage }) => (8 * sent * wireBytesPerMessage) / durationS / 1e6;

test.each([
  [4000, 1, 120, 4.61],
  [4800, 1, 120, 5.53],
  [4800, 2, 209, 4.47],
  [5760, 1, 120, 6.64],
  [12_800, 8, 733, 9.69],
  [14_400, 6, 559, 11.19],
  [15_360, 8, 733, 11.63],
  [96_000, 1, 120, 110.59],
])('%d × %d has frames of %d bytes and takes %d Mbit/s', (samplesPerS, asdusPerFrame, bytes, rate) => {
  const [lane] = observed({ ...ONE_UNIT, samplesPerS, asdusPerFrame }).result.lanes;
  // The frame check sequence, the preamble and the gap add 24 bytes.
  expect(lane.wireBytesPerMessage).toBe(bytes + 24);
  expect(mbps(lane)).toBeCloseTo(rate, 2);
});

test('without asdusPerFrame, 4800 samples a second are 9-2LE and 14,400 go six to a frame', () => {
  const first = (samplesPerS) =>
    decodeSv(packetsIn(observed({ ...ONE_UNIT, samplesPerS }).seen[0])[0].message.payload);
  expect(first(4800).map(({ svId }) => svId)).toEqual(['Bay01MU101']);
  expect(first(14_400).map(({ svId }) => svId)).toEqual(Array(6).fill('4001'));
});

test('one authenticator covers a frame, smpCnt counts samples, and the current has the mains frequency', () => {
  const { seen, result } = observed({ ...ONE_UNIT, samplesPerS: 14_400, schemes: ['ecdsa'], drainS: 1 });
  const asdus = packetsIn(seen[0]).flatMap(({ message }) => decodeSv(message.payload));
  expect([result.lanes[0].sent, result.lanes[0].authBytesPerMessage]).toEqual([60, 64]);
  expect(asdus.map(({ smpCnt }) => smpCnt)).toEqual([...Array(360).keys()]);
  // A quarter of a 50 Hz cycle is 72 samples, and the current of 400 A peaks there.
  expect(sampleValues(asdus[72].data)[0]).toBe(565_685);
});

test.each([
  [4800, 2, 4.47],
  [14_400, 6, 11.19],
])(
  '%d × %d takes %d Mbit/s from a capture and from an SCL file too',
  async (samplesPerS, asdusPerFrame, rate) => {
    const setup = setupOf({ ...ONE_UNIT, samplesPerS, asdusPerFrame, crypto: 'real' });
    const recording = recordPcap(setup);
    for (const running = new Run(setup, recording); running.advance(););
    const block = svBlock('MU01', {
      data: Array(8).fill(AMP).join(' fc="MX"/><FCDA '),
      rate: `smpRate="${samplesPerS}" smpMod="SmpPerSec" nofASDU="${asdusPerFrame}"`,
    });
    for (const file of [
      new File(recording.drain(), 'bus.pcap'),
      new File([sclOf(ied('MU', block))], 'bus.scd'),
    ]) {
      const { lanes } = await run(file, { schemes: ['none'], set: { durationS, crypto: 'modelled' } });
      expect(mbps(lanes[0])).toBeCloseTo(rate, 2);
    }
  },
);
