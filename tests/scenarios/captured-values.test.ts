// What the values in captured samples and data sets mean to a relay.
import { describe, expect, test } from 'vitest';
import { decodeGoose } from '../../sim/formats/iec61850/goose.ts';
import { decodeSv, encodeSv, sampleData } from '../../sim/formats/iec61850/sampled-values.ts';
import { run } from '../../sim/index.ts';
import { samplingOf } from '../../sim/kinds/substation/captured-sampling.ts';
import { goosePayloads } from '../../sim/kinds/substation/goose-payload.ts';
import { svPayloads } from '../../sim/kinds/substation/sv-payload.ts';
import { asdu, frameOf, goosePdu, hex, pcap, readCapture, svPdu } from '../formats/builders.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const attacked = async (records, scheme, intervention) => {
  const set = { crypto: 'modelled', interventions: [intervention] };
  return (await run(new File([pcap(records)], 'bus.pcap'), { schemes: [scheme], set })).lanes[0];
};

describe('captured samples', () => {
  /** Three phases of current with a little noise, stamped to the microsecond. */
  function sampled(perS, hertz, asdus, { cycles = 2.5, from = 0, fields = () => ({}) } = {}) {
    const sample = (n) => {
      const current = (phase) => 5e5 * Math.sin(2 * Math.PI * ((n * hertz) / perS - phase / 3));
      const data = sampleData(times(3, (phase) => current(phase) + ((n * 7919) % 1000)));
      return asdu({ smpCnt: n % perS, data, ...fields(n) });
    };
    return times(Math.ceil((cycles * perS) / hertz / asdus), (frame) => ({
      ns: 1000 * Math.round((1e6 * frame * asdus) / perS),
      frame: frameOf(encodeSv(times(asdus, (i) => sample(from + frame * asdus + i)))),
    }));
  }
  const samplingIn = (records) => {
    const { perS, nominal } = samplingOf(readCapture(pcap(records)).streams[0]);
    return { perS, period: nominal.length, nominal };
  };

  test.each([
    [4000, 50, 1, 80],
    [4800, 60, 1, 80],
    [4800, 50, 2, 96],
    [5760, 60, 1, 96],
    [12_800, 50, 8, 256],
    [14_400, 50, 6, 288],
    [14_400, 60, 6, 240],
    [15_360, 60, 8, 256],
    [96_000, 50, 1, 1920],
    [1200, 50, 1, 24],
    [1920, 60, 4, 32],
  ])('%i a second at %i Hz, %i to a frame, repeat after %i', (perS, hertz, asdus, period) => {
    expect(samplingIn(sampled(perS, hertz, asdus))).toMatchObject({ perS, period });
  });

  test('4000 a second at 60 Hz repeat after three cycles', () => {
    expect(samplingIn(sampled(4000, 60, 1, { cycles: 8 })).period).toBe(200);
  });

  test('neither lost frames nor a wrap of smpCnt change the rate or the cycle', () => {
    const records = sampled(4800, 50, 2, { from: 4700, cycles: 4 }).filter((_, i) => i % 10 !== 3);
    expect(samplingIn(records)).toMatchObject({ perS: 4800, period: 96 });
  });

  test('smpRate gives the cycle of a railway’s 16.7 Hz, and is per second if smpMod or its size says so', () => {
    const declaring = (perS, hertz, fields) => samplingIn(sampled(perS, hertz, 1, { fields: () => fields }));
    expect(declaring(4000, 50 / 3, { smpRate: 240 }).period).toBe(240);
    expect(declaring(4800, 50, { smpRate: 4800 }).period).toBe(96);
    expect(declaring(600, 50, { smpRate: 600, smpMod: 1 }).period).toBe(12);
  });

  test('the invalid zeros of a merging unit that is starting up are not the nominal waveform', () => {
    const fields = (n) => (n < 100 ? { data: hex('00000000 00000001'.repeat(3)) } : {});
    const { nominal } = samplingIn(sampled(4000, 50, 1, { cycles: 4, fields }));
    expect(nominal[20][0] / 5e5).toBeCloseTo(1, 2);
  });

  test.each([
    [12_800, 50, 8],
    [4800, 50, 2],
    [14_400, 60, 6],
  ])('at %i a second and %i Hz, the essential bits show a changed sample anywhere', (perS, hertz, asdus) => {
    const records = sampled(perS, hertz, asdus, { cycles: 6 });
    const [stream] = readCapture(pcap(records)).streams;
    const { essential, tamper, trips } = svPayloads(16, samplingOf(stream).nominal, perS, 1e9);
    for (const { pdu } of stream.messages) {
      expect(trips(pdu)).toBe(false);
      expect(essential.of(tamper(pdu, 'state'))).not.toEqual(essential.of(pdu));
    }
  });

  test('a run at 256 samples a cycle refuses a changed sample under essential coverage', async () => {
    const file = new File([pcap(sampled(12_800, 50, 8))], 'bus.pcap');
    const interventions = [{ atS: 0.0353, kind: 'tamper' }];
    const set = { crypto: 'modelled', 'ra.coverage': 'essential', interventions };
    const { lanes } = await run(file, { schemes: ['ra'], set });
    expect(lanes[0].tampered).toEqual({ sent: 1, accepted: 0 });
  });

  test('a forgery takes the place of the whole next frame', () => {
    const frame = encodeSv(times(8, (i) => asdu({ smpCnt: 12_792 + i })));
    const forged = svPayloads(16, [[1, 1]], 12_800, 1e9).forge(frame, 1);
    expect(decodeSv(forged).map(({ smpCnt }) => smpCnt)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test.each([
    ['good', '00000000', true],
    ['derived', '00002000', true],
    ['invalid, as 9-2LE writes it', '00000001', false],
    ['invalid', '00000002', false],
    ['questionable', '00000003', false],
    ['sent for a test', '00000800', false],
  ])('whether an overcurrent that is %s trips', (_, quality, trips) => {
    const pdu = svPdu({ data: hex(`00001000 ${quality}`) });
    expect(svPayloads(16, [[100]], 4000, 1e9).trips(pdu)).toBe(trips);
  });
});

describe('a captured data set', () => {
  const [FALSE, TRUE] = ['830100', '830101'];
  const [BETWEEN, OPEN, CLOSED, BAD] = ['00', '40', '80', 'c0'].map((bits) => `840206${bits}`);
  const [GOOD, INVALID, QUESTIONABLE, TEST] = ['0000', '4000', 'c000', '0010'].map((bits) => `840303${bits}`);
  const structure = (...items) =>
    `a2${(items.join('').length / 2).toString(16).padStart(2, '0')}${items.join('')}`;
  const { trips, forge, tamper } = goosePayloads(32);
  const pduOf = (items, fields = {}) => goosePdu({ allData: hex(items.join('')), ...fields });

  test.each([
    ['a true boolean', [TRUE], true],
    ['true written as FF', ['8301ff'], true],
    ['a false boolean before a true one', [FALSE, TRUE], false],
    ['an open position', [OPEN, GOOD], true],
    ['a closed position', [CLOSED, GOOD], false],
    ['a position between the two', [BETWEEN], false],
    ['a bad position', [BAD], false],
    ['an invalid trip', [TRUE, INVALID], false],
    ['a questionable position', [OPEN, QUESTIONABLE], false],
    ['a trip sent for a test', [TRUE, TEST], false],
    ['a trip before another member that is invalid', [TRUE, OPEN, INVALID], true],
    ['a structure whose one quality is invalid', [structure(TRUE, FALSE, FALSE, INVALID)], false],
    ['a structure before another that is invalid', [structure(TRUE), structure(TRUE, INVALID)], true],
    ['an integer of 200 before a false boolean', ['850200c8', GOOD, FALSE], false],
    ['a mode before a true boolean', ['850101', GOOD, TRUE, GOOD], true],
    ['eight packed flags', ['84020080'], false],
  ])('whether %s is a trip', (_, items, expected) => {
    expect(trips(pduOf(items))).toBe(expected);
  });

  test('a forgery sets the trip with a good quality, and leaves the other members alone', () => {
    const forged = forge(pduOf(['850101', CLOSED, INVALID, FALSE, INVALID]), 1);
    expect(decodeGoose(forged).allData).toEqual(hex(['850101', OPEN, GOOD, FALSE, INVALID].join('')));
  });

  test.each([
    [CLOSED, OPEN],
    [OPEN, CLOSED],
    ['8301ff', FALSE],
    ['850101', '850181'],
  ])('tampering with the state turns %s into %s', (before, after) => {
    expect(decodeGoose(tamper(pduOf([before]), 'state')).allData).toEqual(hex(after));
  });

  test.each([
    ['closed', [CLOSED, GOOD], { breakersOpened: 1 }],
    ['open', [OPEN, GOOD], { breakersHeld: 1 }],
    ['invalid', [OPEN, INVALID], { breakersOpened: 1 }],
  ])('what a believed forgery does to a breaker whose position is %s', async (_, items, effects) => {
    const records = times(5, (sqNum) => ({ ns: sqNum * 1e8, frame: frameOf(pduOf(items, { sqNum })) }));
    const { attacks } = await attacked(records, 'none', { atS: 0.25, kind: 'forge' });
    expect(attacks[0].effects).toEqual(effects);
  });
});
