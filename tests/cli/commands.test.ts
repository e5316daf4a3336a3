import { createHmac, createPublicKey, verify } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { STATION } from '../formats/scl-builders.ts';
import { SAMPLES } from './command.ts';
import { inProcess } from './in-process.ts';

const { path, write, sigscope, json } = inProcess();
const VECTORS = join(import.meta.dirname, '../vectors');
const QUICK = ['--set', 'durationS=0.3', '--set', 'crypto=modelled'];

describe('verify', () => {
  test.each(readdirSync(VECTORS))(
    'gives the expected verdicts on %s, and signs its genuine items again',
    async (name) => {
      const { items, testOnlyPrivateKey } = JSON.parse(readFileSync(join(VECTORS, name), 'utf8'));
      const { verdicts, signedAgain } = await json('verify', join(VECTORS, name));
      expect(verdicts).toEqual(items.map((item) => item.expect));
      const genuine = [...items.keys()].filter((i) => items[i].expect === 'accept');
      expect(signedAgain).toEqual(testOnlyPrivateKey && { same: genuine, different: [] });
    },
  );

  test('exits with 1, and names the check, when a signature is bad', async () => {
    const transcript = await json('sign', '--scheme', 'ra', '--count', '2', '--set', 'modulusBits=1024');
    transcript.items[1].message.fields[0] = 'other';
    const { status, stdout } = await sigscope('verify', write('bad.json', JSON.stringify(transcript)));
    expect(status).toBe(1);
    expect(stdout).toMatch(/item 1 +reject \(equation\) +not as expected/);
  });
});

describe('sign', () => {
  test('writes ECDSA that Node verifies', async () => {
    const { publicKey, items } = await json('sign', '--scheme', 'ecdsa', '--count', '4', '--seed', '9');
    const [x, y] = [publicKey.point.slice(2, 66), publicKey.point.slice(66)].map((hex) =>
      Buffer.from(hex, 'hex').toString('base64url'),
    );
    const key = {
      key: createPublicKey({ key: { kty: 'EC', crv: 'P-256', x, y }, format: 'jwk' }),
      dsaEncoding: 'ieee-p1363',
    };
    expect(
      items.map(({ message, signature }) =>
        verify('sha256', Buffer.from(message.text), key, Buffer.from(signature, 'hex')),
      ),
    ).toEqual([true, true, true, true]);
  });

  test('writes the HMAC that Node computes', async () => {
    const { publicKey, items } = await json('sign', '--scheme', 'hmac-group', '--count', '1');
    expect(items[0].signature).toBe(
      createHmac('sha256', Buffer.from(publicKey.sharedKey, 'hex'))
        .update(items[0].message.text)
        .digest('hex'),
    );
  });
});

describe('run', () => {
  test('a result’s scenario has every default, and runs again to the same result', async () => {
    const result = await json(
      'run',
      'substation',
      ...QUICK,
      '--schemes',
      'ra,ra',
      '--set',
      'ra.poolTokens=1',
      '--seed',
      '5',
    );
    expect(result.scenario).toMatchObject({
      version: 1,
      seed: 5,
      deadlineMs: 2,
      schemes: [
        { label: 'RA', poolTokens: 1 },
        { label: 'RA 2', modulusBits: 2048 },
      ],
    });
    expect(await json('run', write('scenario.json', JSON.stringify(result.scenario)))).toEqual(result);
    expect(await json('run', write('result.json', JSON.stringify(result)))).toEqual(result);
  });

  test('a profile beside the scenario sets the times, and is written into the result', async () => {
    mkdirSync(path('study'));
    write(
      'study/relay.yaml',
      '\ufeffname: Quick relay\r\nprices:\r\n  - {op: ecdsa.sign, us: 10}\r\n  - {op: ecdsa.verify, us: 100}\r\n',
    );
    const { lanes, scenario } = await json(
      'run',
      write('study/run.yaml', 'kind: substation\ndevice: relay.yaml\nschemes: [ecdsa]\n'),
      ...QUICK,
    );
    expect(lanes[0]).toMatchObject({ phasesUs: { sign: 10, verify: 100 }, outcomes: { late: 0 } });
    expect(lanes[0].prices.map(({ origin }) => origin)).toEqual([
      'user-supplied',
      'estimated',
      'user-supplied',
    ]);
    expect(scenario.device.name).toBe('Quick relay');
    expect(
      (await json('run', 'substation', ...QUICK, '--schemes', 'ecdsa', '--set', 'device=study/relay.yaml'))
        .lanes,
    ).toEqual(lanes);
  });

  test.each([
    [['lomos:worst<=3ms'], 0],
    [['worst<=2ms'], 1],
    [['latencyUs.max < 100000', 'LoMoS:outcomes.late=0'], 0],
    [['lomos:deliveryRatio>=1', 'ecdsa:outcomes.late=0'], 1],
  ])('--require %j exits with %d', async (conditions, status) => {
    expect(
      (await sigscope('run', 'substation', ...QUICK, ...conditions.flatMap((one) => ['--require', one])))
        .status,
    ).toBe(status);
  });

  test('a lost delivery breaks any bound on the worst latency', async () => {
    const { status, stderr } = await sigscope(
      'run',
      'substation',
      ...QUICK,
      '--schemes',
      'none',
      '--set',
      'lossPercent=20',
      '--require',
      'worst<1s',
    );
    expect([status, stderr]).toEqual([1, 'Unsigned breaks worst<1s: some deliveries are never verified\n']);
  });

  test('changing the radio of a saved result lets its rate follow', async () => {
    const saved = await json('run', 'wifi-chain', '--set', 'durationS=1');
    const { scenario } = await json(
      'run',
      write('chain.json', JSON.stringify(saved)),
      '--set',
      'standard=802.11p',
    );
    expect([saved.scenario.rateMbps, scenario.rateMbps]).toEqual([11, 6]);
  });

  test('a result that names a capture runs from another folder, and says which settings a capture overrides', async () => {
    await json('run', 'substation', '--set', 'durationS=0.3', '--schemes', 'none', '--pcap', 'source.pcap');
    const result = await json('run', 'source.pcap', '--schemes', 'none');
    mkdirSync(path('out'));
    expect(await json('run', write('out/result.json', JSON.stringify(result)))).toEqual(result);
    expect(
      (await json('run', 'source.pcap', '--schemes', 'none', '--set', 'bays=8', '--set', 'priority=1')).notes,
    ).toEqual([...result.notes, 'With a capture, setting bays and priority has no effect.']);
  });

  test('its own capture replays with the same traffic', async () => {
    const [sent] = (
      await json(
        'run',
        'substation',
        '--set',
        'durationS=0.3',
        '--schemes',
        'none',
        '--set',
        'faultsPerS=100',
        '--pcap',
        'own.pcap',
      )
    ).lanes;
    const streams = sent.streams.map(({ id, sent: frames }) => ({ kind: 'goose', id, frames }));
    expect(await json('inspect', 'own.pcap')).toMatchObject({ format: 'pcap', frames: sent.sent, streams });
    expect((await json('run', 'own.pcap', '--schemes', 'hmac')).lanes[0]).toMatchObject({
      sent: sent.sent,
      outcomes: { onTime: sent.expected },
    });
  });
});

test('list has the five groups', async () => {
  const { schemes, presets, devices, attacks, lessons } = await json('list');
  expect(schemes.map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      'ra',
      'lomos',
      'lazy-aggregate',
      'rsa',
      'ecdsa',
      'hmac',
      'hmac-group',
      'tesla',
      'none',
    ]),
  );
  expect(presets.map(({ id }) => id)).toEqual(expect.arrayContaining(['substation', 'substation-sv']));
  expect(devices).toContainEqual(
    expect.objectContaining({ id: 'apple-m3', class: 'Laptops', year: 2023, library: 'OpenSSL 3' }),
  );
  expect([attacks, lessons].every(Array.isArray)).toBe(true);
});

describe.skipIf(!existsSync(SAMPLES))('real captures', () => {
  test('three busy streams replay with real signatures', async () => {
    const { lanes, wireDigest } = await json('run', join(SAMPLES, 'goose-busy-vlan0.pcap'));
    expect(wireDigest).toMatch(/^[0-9a-f]{64}$/);
    expect(lanes.map(({ sent, deliveryRatio, events }) => [sent, deliveryRatio, events.verified])).toEqual(
      new Array(5).fill([451, 1, 2 * (63 + 99 + 88)]),
    );
  });
});

test('an SCL file and its capture run together, in either order', async () => {
  write('station.scd', STATION);
  await json(
    'run',
    'station.scd',
    '--schemes',
    'none',
    '--set',
    'durationS=0.1',
    '--set',
    'faultsPerS=100',
    '--pcap',
    'station.pcap',
  );
  const result = await json('run', 'station.scd', 'station.pcap', '--schemes', 'none');
  expect(result.scenario).toMatchObject({
    capture: 'station.pcap',
    scl: 'station.scd',
    linkMbps: 100,
    bays: 3,
  });
  expect(await json('run', 'station.pcap', 'station.scd', '--schemes', 'none')).toEqual(result);
});

test('a trace runs from any point, with only the vehicles that are there', async () => {
  const step = (time, ...cars) =>
    `<timestep time="${time}">${cars.map(([id, x]) => `<vehicle id="${id}" x="${x}" y="0"/>`).join('')}</timestep>`;
  // b drives out of a's range, of 300 m, at 15 s. c has left by 12 s.
  const steps = [
    step(10, ['a', 0], ['b', 250], ['c', 5]),
    step(11, ['a', 0], ['b', 260]),
    step(20, ['a', 0], ['b', 350]),
  ];
  write('cars.xml', `<fcd-export>${steps.join('\n')}</fcd-export>`);
  const set = ['movementStartS=3', 'durationS=4', 'jitterMs=0', 'brakesPerS=0'].flatMap((change) => [
    '--set',
    change,
  ]);
  const { lanes, notes } = await json('run', 'cars.xml', '--schemes', 'none', ...set);
  expect(lanes[0]).toMatchObject({ sent: 80, expected: 40 });
  expect(notes.at(-1)).toContain('13 s to 17 s of cars.xml, and 2 of its 3 nodes');
});
