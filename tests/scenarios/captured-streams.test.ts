// How streams that are routed, simulated, counted in 32 bits or named alike replay.
import { describe, expect, test } from 'vitest';
import { sampleData } from '../../sim/formats/iec61850/sampled-values.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { recordPcap } from '../../sim/run/recording.ts';
import { Run } from '../../sim/run/run.ts';
import { svLayout } from '../../sim/kinds/substation/sv-layout.ts';
import { apdu, goosePdu, join, pcap, pdusOf, readCapture, svPdu } from '../formats/builders.ts';
import { apduWith, framed, ipv6, routed, session, udp } from '../formats/carrier-builders.ts';

const captureOf = (frames, stepNs = 1e6) =>
  new File([pcap(frames.map((frame, i) => ({ frame, ns: i * stepNs })))], 'bus.pcap');
const pdus = [0, 1, 2].map((sqNum) => goosePdu({ sqNum }));

async function setupOf(file, scheme, set = {}) {
  return (await prepare({ file: await openFile(file) }, { schemes: [scheme], set })).setup;
}

/** The lane's result, and the capture that it wrote, with the size of each frame. */
async function replay(file, scheme, set = {}) {
  const setup = await setupOf(file, scheme, set);
  const recording = recordPcap(setup);
  const run = new Run(setup, recording);
  while (run.advance());
  const parts = recording.drain();
  const sizes = parts.slice(1).map((record) => record.length - 16);
  return { lane: run.result().lanes[0], written: readCapture(join(...parts)), sizes };
}

test.each(['none', 'hmac'])(
  'the simulation flag is in the frames that the lane %s writes',
  async (scheme) => {
    const frames = pdus.flatMap((pdu, smpCnt) => [
      framed(apduWith(pdu, { reserved1: 0x8000 })),
      framed(apdu(goosePdu({ gocbRef: 'B', sqNum: smpCnt }))),
      routed([svPdu({ smpCnt })], { simulation: 1 }),
    ]);
    const { written } = await replay(captureOf(frames), scheme);
    expect(
      written.streams.map(({ name, frames, addressing }) => [name, frames, addressing.isSimulated]),
    ).toEqual([
      ['A', 3, true],
      ['B', 3, undefined],
      ['MU', 3, true],
    ]);
  },
);

describe('a routed stream', () => {
  test.each([
    ['IPv4', (pdu) => routed([pdu]), 57],
    ['IPv6', (pdu) => framed(ipv6(17, udp(session([pdu])))), 77],
  ])('over %s replays with its headers, which count on the wire', async (_, wrap, extraBytes) => {
    const plain = await replay(captureOf(pdus.map((pdu) => framed(apdu(pdu)))), 'hmac');
    const { lane, written, sizes } = await replay(captureOf(pdus.map(wrap)), 'hmac');
    expect(written.streams.map(pdusOf)).toEqual([pdus]);
    expect(written.streams[0].addressing).toEqual(
      readCapture(pcap([{ frame: wrap(pdus[0]) }])).streams[0].addressing,
    );
    expect(sizes).toEqual(plain.sizes.map((bytes) => bytes + extraBytes));
    expect(lane.wireBytesPerMessage - plain.lane.wireBytesPerMessage).toBe(extraBytes);
  });

  test('keeps within the MTU when its authenticator is long', async () => {
    const { lane, sizes } = await replay(
      captureOf([routed([pdus[0]])]),
      { id: 'lomos', height: 6 },
      { deadlineMs: 100 },
    );
    expect([lane.outcomes.onTime, Math.max(...sizes)]).toEqual([1, 1518]);
  });
});

describe('streams that share an id', () => {
  const frames = pdus.flatMap((pdu, sqNum) => [
    framed(apduWith(pdu, { appId: 1 }), { host: 1 }),
    framed(apduWith(pdu, { appId: 2 }), { host: 2 }),
    framed(apdu(goosePdu({ gocbRef: 'B', sqNum })), { host: 3 }),
  ]);
  async function routesWith(streams) {
    const { plan } = await setupOf(captureOf(frames), 'none', { streams });
    return plan.streams.map(({ name, sender, receivers }, i) =>
      [name, ...[sender, ...receivers].map((node) => plan.nodes[node].name), plan.deadlinesMs[i]].join(),
    );
  }

  test('all follow a row that gives the id, and other publishers keep the names that such a table uses', async () => {
    const table = [
      { id: 'A', subscribers: ['Relay 2', 'Relay 3'], deadlineMs: 5 },
      { id: 'B', subscribers: ['Relay 1'] },
    ];
    expect(await routesWith(table)).toEqual([
      'A (APPID 0x0001),Relay 1,Relay 2,Relay 3,5',
      'A (APPID 0x0002),Relay 3,Relay 2,5',
      'B,Relay 2,Relay 1,',
    ]);
  });

  test('follow a row that gives their own name instead, wherever it stands', async () => {
    const table = [
      { id: 'A (APPID 0x0002)', subscribers: ['Busbar'] },
      { id: 'A', subscribers: ['Relay 2'] },
    ];
    expect((await routesWith(table)).slice(0, 2)).toEqual([
      'A (APPID 0x0001),Relay 1,Relay 2,',
      'A (APPID 0x0002),Relay 3,Busbar,',
    ]);
  });
});

describe('a smpCnt of four bytes', () => {
  const sampleAt = (smpCnt) => svPdu({ smpCnt, smpCntBytes: 4, data: sampleData([100, -100]) });

  test('passes 65,535 without a rejection, while a forgery is refused', async () => {
    const frames = Array.from({ length: 20 }, (_, i) => framed(apdu(sampleAt(65_526 + i))));
    const { lane } = await replay(captureOf(frames, 250_000), 'hmac', {
      interventions: [{ atS: 0.001, kind: 'forge' }],
    });
    expect(lane.outcomes).toMatchObject({ onTime: 20, rejected: 0 });
    expect(lane.attacks).toMatchObject([{ sent: 1, accepted: 0 }]);
  });

  test('has its low 17 bits in the code, and the template for its higher bits is prepared in time', () => {
    const layout = svLayout([sampleAt(0)]);
    const templateOf = (smpCnt) => layout.split(sampleAt(smpCnt)).templateHash;
    expect(layout.fields[0]).toEqual({ name: 'smpCnt', bits: 17 });
    expect(layout.upcoming(sampleAt(95_999), 0)).toEqual([templateOf(0)]);
    expect(layout.upcoming(sampleAt(2 ** 17 - 100), 0)).toEqual([templateOf(0), templateOf(2 ** 17)]);
  });
});
