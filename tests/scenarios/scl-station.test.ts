import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { writeSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import { joinScl, readScl } from '../../sim/formats/scl/index.ts';
import { run, sweep } from '../../sim/index.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { sourceAfter } from '../../sim/scenarios/several-files.ts';
import { filesOf } from '../../web/state/run-files.ts';
import {
  AMP,
  bitRate,
  gooseBlock,
  ied,
  inputs,
  sclOf,
  subNetwork,
  svBlock,
  TRIP,
} from '../formats/scl-builders.ts';

const fileOf = (name, ...parts) => new File([sclOf(...parts)], name);
const scd = (...parts) => fileOf('station.scd', ...parts);
const brief = (what, set = {}) =>
  run(what, { schemes: ['none'], set: { crypto: 'modelled', durationS: 0.05, ...set } });

describe('link rates', () => {
  /** With no other delay, a lone frame takes its time on the wire four times: two cables and two trunks. */
  const BARE = { cableM: 0, switchDelayUs: 0, stackDelayUs: 0, faultsPerS: 0, heartbeatMs: 40 };
  const IEDS = [
    ied('A', gooseBlock('g1', { to: ['B'] })),
    ied('B'),
    ied('C', gooseBlock('g2', { to: ['D'] })),
    ied('D'),
  ];
  /** The rate at which each stream would cross four equal links in the time that it took. */
  async function ratesOf(file, set = {}) {
    const { lanes } = await brief(file, { ...BARE, ...set });
    const bits = 8 * (lanes[0].wireBytesPerMessage - 12);
    return lanes[0].streams.map(({ worstUs }) => Number(((4 * bits) / worstUs).toPrecision(2)));
  }
  const twoRates = (fast = bitRate(100), slow = bitRate(10)) =>
    scd(subNetwork('Fast', fast, 'A g1', 'B'), subNetwork('Slow', slow, 'C g2', 'D'), ...IEDS);

  test.each([
    [bitRate(100), 100],
    [bitRate(2.5, 'G'), 2500],
    [bitRate(500, 'k'), 0.5],
    [bitRate('100.0', ''), 100],
    [bitRate(100_000_000, ''), 100],
    [bitRate(0), 1000],
    ['', 1000],
  ])('one SubNetwork with "%s" runs at %d Mbit/s, beside another at 10', async (rate, mbps) => {
    expect(await ratesOf(twoRates(rate))).toEqual([mbps, 10]);
  });

  test('a BitRate that cannot be read is left out, with its line', async () => {
    const { notes } = await brief(twoRates(bitRate('fast')));
    expect(notes.join('\n')).toContain('Skipped 1 BitRate (line 2).');
  });

  test('linkMbps sets every link, and subNetworkMbps those of one SubNetwork', async () => {
    expect(await ratesOf(twoRates(), { linkMbps: 50 })).toEqual([50, 50]);
    expect(await ratesOf(twoRates(), { subNetworkMbps: { Slow: 20 } })).toEqual([100, 20]);
    await expect(brief(twoRates(), { subNetworkMbps: { Slo: 20 } })).rejects.toThrow(
      'there is no SubNetwork "Slo"',
    );
  });

  test('a result keeps the rates, until linkMbps is changed', async () => {
    const result = new File([JSON.stringify(await brief(twoRates(), BARE))], 'result.json');
    expect(await ratesOf([result, twoRates()])).toEqual([100, 10]);
    expect(await ratesOf([result, twoRates()], { linkMbps: 50 })).toEqual([50, 50]);
  });

  test('a block with no address travels where its IED is connected', async () => {
    const file = scd(
      subNetwork('Fast', bitRate(100), 'A', 'B'),
      subNetwork('Slow', bitRate(10), 'C', 'D'),
      ...IEDS,
    );
    expect(await ratesOf(file)).toEqual([100, 10]);
  });

  test('a block with addresses on two SubNetworks travels on the first, with a note', async () => {
    const file = scd(
      subNetwork('Red', bitRate(100), 'A g1', 'B'),
      subNetwork('Blue', bitRate(10), 'A g1', 'B'),
      IEDS[0],
      IEDS[1],
    );
    expect(await ratesOf(file)).toEqual([100]);
    expect((await brief(file)).notes.join('\n')).toContain('Left out the second address of 1 control block');
  });

  test('a sweep of linkMbps sets every link', async () => {
    const axes = [{ key: 'linkMbps', values: [50] }];
    const set = { ...BARE, durationS: 0.05 };
    const { rows } = await sweep(twoRates(), { schemes: ['none'], set, axes, seeds: 1 });
    expect(rows[0].digest).toBe((await brief(twoRates(), { ...set, linkMbps: 50 })).lanes[0].digest);
  });

  test('a subscriber on another SubNetwork is reached by its own cable', async () => {
    const file = scd(
      subNetwork('Fast', bitRate(100), 'A g1'),
      subNetwork('Slow', bitRate(10), 'B'),
      IEDS[0],
      IEDS[1],
    );
    // Three links at 100 and one at 10 take as long as four at 400 / 13.
    expect(await ratesOf(file)).toEqual([31]);
    expect((await brief(file)).notes.join('\n')).toContain('assumed to be bridged to B.');
  });

  test('flooded samples stay off the slow cable of an IED that is on both SubNetworks', async () => {
    const file = scd(
      subNetwork('Process', bitRate(1000), 'MU sv', 'B'),
      subNetwork('Station', bitRate(1), 'A g1', 'B'),
      ied('MU', svBlock('sv', { to: ['B'] })),
      IEDS[0],
      IEDS[1],
    );
    const [lane] = (await brief(file, { ...BARE, multicast: 'flooded', deadlineMs: 6 })).lanes;
    expect(lane.streams[0].sent).toBe(200);
    expect(lane.outcomes.onTime).toBe(lane.expected);
  });
});

describe('the nominal frequency', () => {
  const lNode = (name, inst = 1) => `<LNode iedName="${name}" ldInst="LD" lnClass="TCTR" lnInst="${inst}"/>`;
  const level = (hertz, inside = '') =>
    `<VoltageLevel nomFreq="${hertz}"><Bay>${inside}</Bay></VoltageLevel>`;
  const plant = (...levels) => `<Substation>${levels.join('')}</Substation>`;
  const rated = (hertz) =>
    `<DOI name="ARtg"><SDI name="setMag"><DAI name="f"><Val>100</Val></DAI></SDI></DOI>
<DOI name="HzRtg"><SDI name="setMag"><DAI name="f"><Val>${hertz}</Val></DAI></SDI><SDI name="maxVal"><DAI name="f"><Val>70</Val></DAI></SDI></DOI>`;
  const unit = (name, inTctr = '', rate = undefined) => ied(name, svBlock(name, { rate }), { inTctr });
  const deep = `<ConductingEquipment><SubEquipment><EqFunction>${lNode('M')}</EqFunction></SubEquipment></ConductingEquipment>`;
  const bothSides = ied('M', svBlock('one') + svBlock('two', { data: AMP.replace('"1"', '"2"') }));

  test.each([
    ['of a voltage level', [plant(level('60.0', lNode('M'))), unit('M')], [4800], '60 Hz (nomFreq)'],
    [
      'of each voltage level',
      [plant(level(60, deep), level(50, lNode('N'))), unit('M'), unit('N')],
      [4800, 4000],
      '50 Hz (nomFreq)',
    ],
    [
      'of the nodes that each block samples',
      [plant(level(50, lNode('M')), level(25, lNode('M', 2))), bothSides],
      [4000, 2000],
      '25 Hz',
    ],
    [
      'of a line in a process',
      [`<Process><Line nomFreq="60">${deep}</Line></Process>`, unit('M')],
      [4800],
      '60 Hz',
    ],
    [
      'of the only level that is not direct current',
      [plant(level(0), level(60)), unit('M')],
      [4800],
      'rest of the station',
    ],
    ['of an instrument transformer', [unit('M', rated(60))], [4800], '60 Hz (HzRtg)'],
    [
      'of the level, where a transformer disagrees',
      [plant(level(60, lNode('M'))), unit('M', rated(50))],
      [4800],
      'HzRtg and nomFreq disagree for 1 SV stream',
    ],
    [
      'of samplesPerS, where two could apply',
      [plant(level(60), level(25)), unit('M')],
      [4000],
      'Several nominal frequencies could apply',
    ],
    [
      'of samplesPerS, where nomFreq is not a number',
      [plant(level('60 Hz')), unit('M')],
      [4000],
      'Skipped 1 nomFreq (line 2)',
    ],
    ['for a block with no smpRate', [plant(level(60)), unit('M', '', '')], [4800], 'has no smpRate'],
    [
      'for no rate that is per second',
      [plant(level(60)), unit('M', '', 'smpRate="4000"')],
      [4000],
      'too high to be per cycle',
    ],
  ])('is that %s', async (_, parts, perS, note) => {
    const { lanes, notes } = await brief(scd(...parts));
    expect(lanes[0].streams.map(({ sent }) => sent / 0.05)).toEqual(perS);
    expect(notes.join('\n')).toContain(note);
  });

  test('may be in another file than the merging unit', async () => {
    const { lanes } = await brief([
      fileOf('mu.cid', unit('M')),
      fileOf('plant.ssd', plant(level(60, lNode('M')))),
    ]);
    expect(lanes[0].sent).toBe(240);
  });
});

describe('several SCL files', () => {
  const hears = (name) => inputs(`iedName="${name}" ${TRIP} daName="general"`);
  const bus = (...members) => subNetwork('Bus', bitRate(100), ...members);
  const A = ied('A', gooseBlock('g') + hears('B'));
  const B = ied('B', gooseBlock('g') + hears('A'));
  const MU = ied('MU', svBlock('sv', { to: ['A'] }));
  const a = fileOf('a.cid', bus('A g'), A);
  const b = fileOf('b.cid', bus('B g 0002'), B);
  const joined = async (...files) => joinScl(await Promise.all(files.map(readScl)));
  const routesOf = ({ blocks }) => blocks.map((block) => [block.ied, ...block.subscribers].join(' '));

  test('make one station, whose IEDs subscribe to each other', async () => {
    const station = await joined(b, a);
    expect(routesOf(station)).toEqual(['A B', 'B A']);
    expect(station.notes.filter(({ about }) => about === 'leftOut')).toEqual([]);
    expect(station.notes[0].text).toBe(
      '2 SCL files make one station of 2 IEDs, with 2 GOOSE and 0 SV control blocks and 2 subscriptions.',
    );
  });

  test('give the run of one whole file, in any order, under any names and however they arrive', async () => {
    const whole = await brief(scd(bus('A g', 'B g 0002', 'MU sv 4000'), A, B, MU), { faultsPerS: 100 });
    expect(whole.lanes[0].streams).toHaveLength(3);
    // The first repeats the block that it subscribes to, as a CID file does.
    const texts = [
      sclOf(bus('A g', 'B g 0002'), A, ied('B', gooseBlock('g'))),
      sclOf(bus('B g 0002'), B),
      sclOf(bus('MU sv 4000'), MU),
    ];
    const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
    const ways = shuffled(texts).chain((some) =>
      fc.tuple(fc.constant(some), shuffled(['1/ied.cid', '2/ied.cid', 'z.cid'])),
    );
    await fc.assert(
      fc.asyncProperty(ways, async ([some, names]) => {
        const files = some.map((text, i) => new File([text], names[i]));
        const naming = (scl) => new File([JSON.stringify({ kind: 'substation', scl })], 'run.json');
        const { written } = await prepare(
          {
            scenario: { kind: 'substation' },
            beside: await Promise.all(files.map((file) => openFile(file))),
          },
          {},
        );
        const saved = writeSavedRun('run.sigscope', {
          run: { scenario: written },
          files: filesOf({ written }, files),
        });
        for (const what of [files, [naming(names), ...files], [...files, naming(names[0])], saved])
          expect((await brief(what, { faultsPerS: 100 })).digest).toBe(whole.digest);
      }),
      { seed: 1, numRuns: 6 },
    );
  });

  test('are refused if two have the same name, since only one could be found by it', async () => {
    await expect(brief([a, fileOf('a.cid', B)])).rejects.toThrow('a.cid is given twice');
  });

  test('keep their own type templates, though the ids are the same', async () => {
    const wide = new File([sclOf(B).replace('bType="BOOLEAN"', 'bType="INT32"')], 'b.cid');
    expect((await joined(a, wide)).blocks.map(({ dataSet }) => dataSet.item.length)).toEqual([3, 6]);
  });

  test('that disagree follow the higher confRev, and say so', async () => {
    const stale = fileOf('a.cid', bus('A g', 'B g 0009'), A, ied('B', gooseBlock('g') + gooseBlock('old')));
    const newer = fileOf('b.cid', bus('B g 0002'), ied('B', gooseBlock('g', { confRev: 2 })));
    const { blocks, notes } = await joined(stale, newer);
    expect(blocks[1]).toMatchObject({ confRev: 2, address: { appId: 2 } });
    expect(notes).toContainEqual({
      about: 'assumed',
      text: 'The files disagree in 1 place, and the run takes BLD/LLN0$GO$g from b.cid.',
      isWarning: true,
    });
  });

  test('that disagree at one confRev follow the file that describes the IED most fully', async () => {
    const stale = fileOf('a.cid', bus('A g', 'B g 0009'), A, ied('B', gooseBlock('g')));
    expect((await joined(stale, b)).blocks[1].address.appId).toBe(2);
  });

  test('are refused if each is the template of a device', async () => {
    const icd = (name) => fileOf(name, ied('TEMPLATE', gooseBlock(name[0])));
    await expect(brief([icd('x.icd'), icd('y.icd')])).rejects.toThrow(
      'x.icd and y.icd both call their IED TEMPLATE',
    );
  });

  test('join one after the other only if one describes an IED that the other lacks', async () => {
    const after = async (file) => {
      const open = (name) => openFile([a, file].find((one) => one.name === name));
      const source = await sourceAfter({ kind: 'substation', scl: a.name }, [await openFile(file)], open);
      return (await prepare(source, { schemes: ['none'] }, open)).written.scl;
    };
    expect(await after(b)).toEqual(['a.cid', 'b.cid']);
    expect(await after(fileOf('a2.cid', A))).toBe('a2.cid');
  });
});
