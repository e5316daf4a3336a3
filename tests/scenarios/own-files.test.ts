import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { DEVICES } from '../../sim/auth/devices/built-in.ts';
import { asOwnProfile } from '../../sim/auth/devices/profile.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { encodeSv } from '../../sim/formats/iec61850/sampled-values.ts';
import { inspect, run } from '../../sim/index.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { recordPcap } from '../../sim/run/recording.ts';
import { Run } from '../../sim/run/run.ts';
import { sourceAfter } from '../../sim/scenarios/several-files.ts';
import { asdu, ethernet, frameOf, goosePdu, hex, pcap } from '../formats/builders.ts';
import { STATION, TRIP_REF } from '../formats/scl-builders.ts';

const scl = new File([STATION], 'station.scd');
const heartbeats = (gocbRef) =>
  [0, 1, 2].map((sqNum) => ({
    ns: sqNum * 1e8,
    frame: frameOf(goosePdu({ gocbRef, sqNum, allData: hex('830100') })),
  }));
const captureOf = (records, name = 'bus.pcap') => new File([pcap(records)], name);
const capture = captureOf(heartbeats(TRIP_REF));

const unsigned = async (what, set = {}) => {
  const result = await run(what, { schemes: ['none'], set: { crypto: 'modelled', ...set } });
  return { ...result, lane: result.lanes[0] };
};
const routesOf = async (source) => {
  const { nodes, streams } = (await prepare(source, { schemes: ['none'] }, () => openFile(capture))).setup
    .plan;
  return streams.map(({ sender, receivers }) => [sender, ...receivers].map((node) => nodes[node].name));
};

test('a scenario that sets a road’s lanes is not taken for a result', async () => {
  const file = new File(['kind: vehicular\nlanes: 4\nvehicles: 4\ndurationS: 0.2\n'], 'road.yaml');
  expect((await unsigned(file)).scenario.lanes).toBe(4);
});

test('a group key cannot win on a capture until its only subscriber is named', async () => {
  const reason = async (set) =>
    (await run(capture, { schemes: ['hmac-group'], set: { crypto: 'modelled', ...set } })).lanes[0].cannotWin
      ?.id;
  expect(await reason({})).toBe('forgeable');
  expect(await reason({ streams: [{ id: TRIP_REF, subscribers: ['Busbar'] }] })).toBeUndefined();
});

describe('an SCL file', () => {
  test('gives the devices, their roles and the routes', async () => {
    const { plan } = (await prepare({ file: await openFile(scl) }, { schemes: ['none'] })).setup;
    expect(plan.nodes.map(({ name, role }) => `${name} ${role}`)).toEqual([
      'P1 relay',
      'MU mergingUnit',
      'B1 relay',
    ]);
    expect(plan.streams).toMatchObject([
      { name: TRIP_REF, sender: 0, receivers: [2] },
      { name: 'MU01', sender: 1, receivers: [0] },
    ]);
  });

  test('sends at its own rates, and says what it assumed', async () => {
    const interventions = [{ atS: 0, kind: 'trip' }];
    const { lane, notes, scenario } = await unsigned(scl, {
      durationS: 0.02,
      faultsPerS: 0,
      faultMs: 100,
      interventions,
    });
    // A trip at 0, and repeats at 2, 4, 8 and 16 ms. 80 samples a cycle, two in a frame.
    expect(lane.streams.map(({ sent }) => sent)).toEqual([5, 40]);
    expect(scenario.linkMbps).toBe(100);
    expect(notes).toEqual(
      expect.arrayContaining([
        'No MAC address is given for MU01, so a multicast one is made up.',
        'MU01 counts per cycle and 50 Hz is assumed (samplesPerS), so it takes 4,000 samples/s.',
      ]),
    );
  });

  test('with nothing to send says what it holds', async () => {
    await expect(run(new File(['<SCL><IED name="A"/></SCL>'], 'a.icd'))).rejects.toThrow(
      'a.icd: there is nothing to send: it holds 1 IED and no GOOSE or SV control block',
    );
  });
});

describe('a capture', () => {
  test('takes its subscribers from an SCL file that comes with it, before it or after it', async () => {
    const [station, bus] = await Promise.all([scl, capture].map((file) => openFile(file)));
    const open = async (name) => (name === scl.name ? station : bus);
    const after = (current, ...files) => sourceAfter({ kind: 'substation', ...current }, files, open);
    for (const source of [
      after({}, station, bus),
      after({ scl: scl.name }, bus),
      after({ capture: capture.name }, station),
    ])
      expect(await routesOf(await source)).toEqual([['P1', 'B1']]);

    const stranger = await openFile(captureOf(heartbeats('Other'), 'other.pcap'));
    expect(await routesOf(await after({ scl: scl.name }, stranger))).toEqual([['Relay 1', 'Relay 2']]);
    await expect(run([capture, captureOf(heartbeats('Other'), 'other.pcap')])).rejects.toThrow(
      'other.pcap: a run takes one capture, and this one has bus.pcap',
    );
  });

  test('with no event warns, and a storm gives each stream a trip and a reset that pass the freshness check', async () => {
    const two = captureOf([...heartbeats('A'), ...heartbeats('B')]);
    expect((await unsigned(two)).notes[0]).toMatch(/hold no event.*\{atS: 0.1, kind: storm\}/);
    const { lanes } = await run(two, {
      schemes: ['hmac', 'ra'],
      set: { 'ra.modulusBits': 1024, deadlineMs: 50, interventions: [{ atS: 0.15, kind: 'storm' }] },
    });
    // All three heartbeats, a trip with repeats at 4 and 8 ms, and at 15 ms a reset with four repeats before 201 ms.
    for (const lane of lanes)
      expect(lane).toMatchObject({
        sent: 22,
        outcomes: { onTime: 22 },
        events: { expected: 4, verified: 4 },
      });
  });

  test('with several ASDUs in a frame has one message for each frame', async () => {
    const pdus = [0, 2, 4].map((smpCnt) => encodeSv([asdu({ smpCnt }), asdu({ smpCnt: smpCnt + 1 })]));
    const { lane } = await unsigned(captureOf(pdus.map((pdu, i) => ({ ns: i * 5e5, frame: frameOf(pdu) }))));
    expect(lane).toMatchObject({ sent: 3, outcomes: { onTime: 3 }, payloadBytesPerMessage: pdus[0].length });
  });

  test('that Sigscope wrote replays its messages alone, without their authenticators and roots', async () => {
    const scenario = {
      kind: 'substation',
      bays: 2,
      faultsPerS: 20,
      durationS: 0.3,
      schemes: [{ id: 'lomos', height: 6 }],
    };
    const { setup } = await prepare({ scenario }, {});
    const recording = recordPcap(setup);
    const first = new Run(setup, recording);
    while (first.advance());
    const { lane, notes } = await unsigned(new File(recording.drain(), 'own.pcap'));
    const sentBy = ({ streams }) => streams.map(({ id, sent }) => [id, sent]);
    expect(sentBy(lane)).toEqual(sentBy(first.result().lanes[0]));
    expect(notes.join(' ')).toMatch(
      /rest of an authenticator.*roots or keys|roots or keys.*rest of an authenticator/,
    );
    expect(notes.join(' ')).not.toContain('Background load');
  });

  test('in which two addresses use one id says so', async () => {
    const records = heartbeats('A');
    records[2].frame[11] ^= 1;
    expect((await inspect(captureOf(records))).warnings).toEqual([
      expect.stringContaining('separately, as A (from 02:00:00:00:00:09), A (from 02:00:00:00:00:08).'),
    ]);
  });

  test('is inspected for each stream’s rate, size and events', async () => {
    const pdus = [1, 1, 2].map((stNum, sqNum) => goosePdu({ stNum, sqNum }));
    expect(
      await inspect(captureOf(pdus.map((pdu, i) => ({ ns: i * 25e7, frame: frameOf(pdu) })))),
    ).toMatchObject({
      replay: [{ id: 'A', messages: 3, spanS: 0.5, meanBytes: pdus[0].length, events: 1 }],
    });
  });

  test('turns its other frames into background load', async () => {
    const other = (_, i) => ({ ns: i * 2e5, frame: ethernet(hex('0800'), new Uint8Array(986)), keep: 20 });
    const busy = captureOf([...heartbeats(TRIP_REF), ...Array.from({ length: 1000 }, other)]);
    const [quiet, loaded] = await Promise.all(
      [capture, busy].map((file) => unsigned(file, { linkMbps: 50 })),
    );
    expect(loaded.notes).toContain(
      'Background load is added for 1,000 other frames: 5,000 a second, of 1,000 bytes.',
    );
    expect(loaded.lane.latencyUs.mean).toBeGreaterThan(quiet.lane.latencyUs.mean + 50);
  });
});

describe('the table of streams', () => {
  const messages = new File(['time,source,size\n0,A,62\n0.01,B,62\n'], 'sent.csv');

  test.each([1, 3, 7])('sends a frame across %d switches', async (hops) => {
    const { lane } = await unsigned(messages, { linkMbps: 100, streams: [{ id: 'A', hops }] });
    // 62 bytes, 26 of headers and 12 of preamble and FCS take 8 µs on each link, and its cable 0.5 µs.
    const across = (switches) => expect.closeTo(2 * 20 + (switches + 1) * 8.5 + switches * 4, 6);
    expect(lane.streams.map(({ worstUs }) => worstUs)).toEqual([across(hops), across(3)]);
    expect(lane.payloadBytesPerMessage).toBe(62);
  });

  test('sets a stream’s subscribers and deadline', async () => {
    const streams = [{ id: 'A', subscribers: ['B', 'Bus'], deadlineMs: 0.01 }];
    const { lane, notes, verdict } = await unsigned(messages, { streams });
    expect(lane.streams).toMatchObject([
      { outcomes: { late: 2, onTime: 0 } },
      { outcomes: { late: 0, onTime: 1 } },
    ]);
    expect(lane.streams.map(({ worstUs, marginUs }) => Math.round(worstUs + marginUs))).toEqual([10, 2000]);
    expect(verdict.headline).toMatch(/misses the deadline \(10.µs to 2.ms, by stream\)/);
    expect(notes).toContain('The table of streams adds Bus on the station switch.');
  });

  test.each([
    [[{ id: 'a' }], 'streams[0].id: there is no stream "a"; did you mean A?'],
    [[{ id: 'A' }, { id: 'A' }], 'streams[1].id: A has an earlier row'],
    [[{ id: 'A', subscribers: ['A'] }], 'streams[0].subscribers: A publishes this stream'],
  ])('%j is refused', async (streams, message) => {
    await expect(unsigned(messages, { streams })).rejects.toThrow(message);
  });
});

const FCD =
  '<fcd-export><timestep time="0"><vehicle id="a" x="-200" y="-1"/><vehicle id="b" x="50" y="-1"/><vehicle id="c" x="200" y="-1"/></timestep></fcd-export>';
const NS2 = [-200, 50, 200].map((x, i) => `$node_(${i}) set X_ ${x}\n$node_(${i}) set Y_ -1\n`).join('');

test.each([
  ['cars.tcl', 'fcd', FCD],
  ['cars.csv', 'fcd', gzipSync(FCD)],
  ['nodes.xml', 'ns2', NS2],
])('%s is %s by its content, and keeps its negative coordinates', async (name, format, content) => {
  expect(await inspect(new File([content], name), { atS: 0, rangeM: 250 })).toMatchObject({
    format,
    nodes: 3,
    links: 2,
  });
});

test('a table of positions is an ad hoc network', async () => {
  const { scenario, lane } = await unsigned(new File(['id,x,y\na,0,0\nb,200,0\nc,400,0'], 'site.csv'));
  expect(scenario.kind).toBe('adhoc');
  expect(lane.outcomes.onTime).toBeGreaterThan(0);
});

test.each(DEVICES.map(({ id }) => id))('the saved profile of %s reopens to the same run', async (device) => {
  const digestOn = async (...files) =>
    (
      await run([
        new File([JSON.stringify({ kind: 'substation', durationS: 0.1, crypto: 'modelled', device })], 's'),
        ...files,
      ])
    ).digest;
  expect(await digestOn(new File([JSON.stringify(asOwnProfile(device))], 'device.json'))).toBe(
    await digestOn(),
  );
});

test('a device profile needs no extension, alone or beside other files', async () => {
  const profile = new File(['name: Mine\nprices: [{op: ecdsa.verify, us: 900}]'], 'relay');
  for (const what of [profile, [capture, profile]])
    expect((await unsigned(what, { durationS: 0.1 })).scenario.device.name).toBe('Mine');
});
