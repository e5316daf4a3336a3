import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gooseLayout } from '../../sim/kinds/substation/goose-layout.ts';
import { svLayout } from '../../sim/kinds/substation/sv-layout.ts';
import { sampleData } from '../../sim/formats/iec61850/sampled-values.ts';
import { SAMPLES } from '../cli/command.ts';
import { element, goosePdu, hex, join, svPdu } from '../formats/builders.ts';
import { captureOf, COVERING_LANES, paddedGoose, played, sampleFile } from './coverage-support.ts';
import { byScheme, observed, setupOf } from './support.ts';
import { cases } from '../cases.ts';

const noClock = () => [];
const widths = ({ fields }) => fields.map(({ name, bits }) => `${name} ${bits}`);
const formsIn = (packets) => packets.map(({ authenticator }) => (authenticator.short ? 's' : 'L')).join('');

describe('a GOOSE layout', () => {
  const padded = gooseLayout(paddedGoose({ stNum: 1, sqNum: 0, atMs: 0 }), noClock);
  const plain = gooseLayout(goosePdu(), noClock);

  test('takes its code from the types in the data set, and leaves the quality in the template', () => {
    expect(widths(padded)).toEqual([
      'timeAllowedToLive 16',
      't 30',
      'stNum 7',
      'sqNum 6',
      'encoding of true 1',
      'boolean 1',
      'bit string 2',
      'float 32',
    ]);
    const templateOf = (fields) =>
      padded.split(paddedGoose({ stNum: 1, sqNum: 0, atMs: 0, ...fields })).templateHash;
    expect(templateOf({ stNum: 90, sqNum: 9, atMs: 1234, on: true })).toBe(templateOf({}));
    expect(templateOf({ quality: 0x40 })).not.toBe(templateOf({}));
  });

  test('keeps its template when a value gains a byte', () => {
    const [short, long] = [8, 2000].map((timeAllowedToLiveMs) => goosePdu({ timeAllowedToLiveMs }));
    expect(long.length).toBe(short.length + 1);
    expect(plain.split(long).templateHash).toBe(plain.split(short).templateHash);
  });

  test('leaves analogue values in the template when they do not all fit', () => {
    const allData = join(hex('83 01 00'), ...Array(8).fill(element(0x87, hex('08 42480000'))));
    expect(widths(gooseLayout(goosePdu({ allData }), noClock)).slice(5)).toEqual(['boolean 1']);
  });

  test('does not split a message that it could not write again', () => {
    const mixed = (allData) =>
      gooseLayout(goosePdu({ allData: hex('830100 830100') }), noClock).split(goosePdu({ allData }));
    expect(mixed(hex('8301ff 8301ff'))).toBeDefined();
    expect(mixed(hex('8301ff 830101'))).toBeUndefined();
  });
});

describe('a layout of samples', () => {
  const sample = (...values) => svPdu({ data: sampleData(values) });
  const layout = svLayout([sample(100, -20)]);

  test('gives a current six times its peak, either way', () => {
    expect(widths(layout)).toEqual(['smpCnt 16', 'channel 1 11', 'channel 2 11']);
    expect(layout.split(sample(-1024, 1023)).templateHash).toBe(layout.split(sample(0, 0)).templateHash);
    expect(layout.split(sample(1024, 0))).toBeUndefined();
  });

  test('is not made where the code would be as long as a digest, and the run says so', async () => {
    const { result } = await played(captureOf([[0, sample(...Array(8).fill(2 ** 28))]]), ['ra']);
    expect(result.lanes[0].shortFormRatio).toBe(0);
    expect(result.notes).toContain(
      'The samples of MU would need a code of more than 240 bits, so they take the long form.',
    );
  });
});

test('whatever bytes a layout is given, it never throws, and what it splits joins again', () => {
  const messages = [paddedGoose({ stNum: 300, sqNum: 1, atMs: 5, on: true }), goosePdu(), svPdu()];
  const layouts = [
    gooseLayout(messages[0], noClock),
    gooseLayout(messages[1], noClock),
    svLayout([messages[2]]),
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 });
  let splits = 0;
  fc.assert(
    fc.property(fc.nat(2), edits, fc.uint8Array({ maxLength: 2 }), (which, changes, trailer) => {
      const message = join(messages[which], trailer);
      for (const [at, byte] of changes) message[at % message.length] = byte;
      const split = layouts[which].split(message);
      if (!split) return;
      splits++;
      expect(layouts[which].join(split.template, split.code)).toEqual(message);
      expect(layouts[which].upcoming(message, 0)[0]).toBe(split.templateHash);
    }),
    { seed: 13, numRuns: cases(3000) },
  );
  expect(splits).toBeGreaterThan(cases(3000) / 3);
});

describe('by default', () => {
  test('every signed lane covers all bits, and RA and LoMoS are on time for 99.9% of 30 s', () => {
    const { lanes } = observed({ durationS: 30 }).result;
    expect(lanes.map(({ coveredBits }) => coveredBits)).toEqual([0, 'all', 'all', 'all', 'all']);
    expect(lanes.map(({ shortFormRatio }) => shortFormRatio)).toEqual([null, null, 1, 1, null]);
    for (const { outcomes, expected } of lanes.slice(2, 4))
      expect(outcomes.onTime / expected).toBeGreaterThan(0.999);
  });

  test.each([
    ['the clock', { faultsPerS: 0.05, heartbeatMs: 60_000, durationS: 600 }],
    ['sqNum', { faultsPerS: 0, heartbeatMs: 100, durationS: 60 }],
    ['stNum', { faultsPerS: 10, durationS: 20 }],
  ])('senders have the next template ready before %s needs it', (_, traffic) => {
    const { run, seen, result } = observed({
      bays: 2,
      ...traffic,
      schemes: ['ra', 'lomos', { id: 'lomos', height: 16 }],
    });
    const { layout } = run.setup.plan.streams[0];
    const sent = seen[0].flatMap(({ type, sent }) =>
      type === 'sent' && sent.message?.stream === 0 ? [sent.message] : [],
    );
    expect(new Set(sent.map(({ payload }) => layout.split(payload).templateHash)).size).toBeGreaterThan(1);
    for (const lane of result.lanes) {
      expect(lane.shortFormRatio, lane.label).toBe(1);
      expect(lane.outcomes.onTime + lane.outcomes.late, lane.label).toBe(lane.expected);
    }
  });

  test('a changed high counter is refused, and every other message is still accepted', () => {
    const interventions = [{ atS: 1, kind: 'tamper', field: 'high-counter' }];
    for (const lane of observed({ schemes: ['ra', 'lomos'], interventions }).result.lanes) {
      expect(lane.tampered).toEqual({ sent: 1, accepted: 0 });
      expect(lane.outcomes.rejected).toBe(3);
    }
  });

  test.skipIf(!existsSync(SAMPLES))(
    'a busy capture from real relays mostly takes the short form',
    async () => {
      const { result } = await played(sampleFile('goose-busy-vlan0.pcap'), ['ra', 'lomos']);
      for (const lane of result.lanes) expect(lane.shortFormRatio).toBeGreaterThan(0.99);
    },
  );
});

describe('a change outside the code', () => {
  const qualities = [0, 0, 0x40, 0x40, 0x40];
  const capture = captureOf(
    qualities.map((quality, sqNum) => [200 * sqNum, paddedGoose({ stNum: 1, sqNum, atMs: 0, quality })]),
  );

  test('takes the long form once, and real and modelled runs agree', async () => {
    const modelled = await played(capture, COVERING_LANES);
    const real = await played(capture, COVERING_LANES, { crypto: 'real' });
    expect(real.packets.map(formsIn)).toEqual(COVERING_LANES.map(() => 'ssLss'));
    expect(real.result.lanes.map(({ outcomes }) => outcomes.onTime + outcomes.late)).toEqual(
      COVERING_LANES.map(() => 5),
    );
    expect(real.result.digest).toBe(modelled.result.digest);
  });

  test('costs LoMoS a new signature on each ready root, with a nonce of its own', async () => {
    const { seen } = await played(capture, [{ id: 'lomos', announcements: 1 }], { crypto: 'real' });
    const notes = seen[0].flatMap(({ type, sent }) => (type === 'sent' && sent.note ? [sent.note] : []));
    expect(notes.map(({ header }) => [header.tree, header.templates.length])).toEqual([
      [0, 2],
      [1, 2],
    ]);
    const { control } = (await played(capture, ['lomos'])).setup.lanes[0].auth.protocols[0];
    const rOf = (header) => control.seal(header).slice(-64, -32);
    const { header } = notes[0];
    expect(rOf(header)).not.toEqual(rOf({ ...header, templates: header.templates.slice(1) }));
  });
});

describe('the other coverages', () => {
  test('hashed always takes the long form, and essential has no forms', () => {
    const schemes = ['hashed', 'essential'].flatMap((coverage) =>
      ['ra', 'lomos'].map((id) => ({ id, coverage })),
    );
    const { lanes } = observed({ schemes, durationS: 0.3 }).result;
    expect(lanes.map(({ coveredBits, shortFormRatio }) => [coveredBits, shortFormRatio])).toEqual([
      ['all', 0],
      ['all', 0],
      [32, null],
      [32, null],
    ]);
  });

  test('the number of essential bits is said to be idle unless a lane signs them', () => {
    const notesWith = (coverage) => setupOf({ gooseBits: 64, schemes: [{ id: 'ra', coverage }] }).plan.notes;
    expect(notesWith('whole')).toEqual([
      'Setting gooseBits has no effect, because no lane has coverage: essential.',
    ]);
    expect(notesWith('essential')).toEqual([]);
  });

  test('essential refuses a changed confRev', () => {
    const interventions = [{ atS: 0.1, kind: 'tamper', field: 'confRev' }];
    const schemes = ['ra', 'lomos'].map((id) => ({ id, coverage: 'essential' }));
    for (const lane of observed({ schemes, interventions, durationS: 0.5 }).result.lanes) {
      expect(lane.tampered).toEqual({ sent: 1, accepted: 0 });
      expect(lane.causes).toEqual([expect.objectContaining({ cause: 'static-field' })]);
    }
  });
});

test('a tree too small for the long form is made taller, and the run says so', () => {
  const { result } = observed({
    durationS: 0.2,
    schemes: [
      { id: 'lomos', height: 6 },
      { id: 'merkle-ots', height: 1 },
    ],
  });
  expect(result.scenario.schemes.map(({ height }) => height)).toEqual([9, 2]);
  expect(result.notes).toContain(
    'For LoMoS, the height is raised from 6 to 9, because a message in the long form takes 258 leaves.',
  );
  expect(
    setupOf({ schemes: [{ id: 'lomos', height: 6, coverage: 'essential' }] }).scenario.schemes[0].height,
  ).toBe(6);
});

describe('a tamper with a bit', () => {
  const tampered = (keys) =>
    observed({
      durationS: 0.5,
      schemes: ['none', 'lomos'],
      interventions: [{ atS: 0.1, kind: 'tamper', ...keys }],
    });

  test('flips just that bit, counted from the top of the first byte', () => {
    const { seen, result } = tampered({ bit: 8 * 6 + 6 });
    const { message } = seen[0].find(({ type, sent }) => type === 'sent' && sent.message.attack).sent;
    expect(Buffer.from(message.payload.subarray(4, 7)).toString('latin1')).toBe('Ba{');
    expect(byScheme(result).none.tampered.accepted).toBe(1);
    expect(byScheme(result).lomos.tampered).toEqual({ sent: 1, accepted: 0 });
  });

  test('is refused past the end of the longest message, and together with a field', () => {
    expect(() => tampered({ bit: 5000 })).toThrow(
      /the longest message has \d+ bytes, so its last bit is \d+/,
    );
    expect(() => tampered({ bit: 1, field: 'state' })).toThrow('give either a bit or a field, not both');
  });
});
