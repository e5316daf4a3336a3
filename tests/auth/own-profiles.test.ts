import { describe, expect, test } from 'vitest';
import { deviceById, DEVICES } from '../../sim/auth/devices/built-in.ts';
import { measuredPrice } from '../../sim/auth/devices/citations.ts';
import { asOwnProfile, parseProfile } from '../../sim/auth/devices/profile.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { observed } from '../scenarios/support.ts';

const run = (device, schemes, keys) =>
  observed({ device, schemes, durationS: 0.01, crypto: 'modelled', ...keys }, { observe: undefined }).result;
const priceOn = (device, op, keys) =>
  run(device, [op.split('.')[0]], keys).lanes[0].prices.find((price) => price.op === op);

describe('a profile without a base', () => {
  const fastRelay = {
    name: 'Fast relay',
    prices: [
      { op: 'ecdsa.sign', us: 5 },
      { op: 'ecdsa.verify', us: 450 },
    ],
  };

  test('estimates a missing price from its other prices, and names the device whose ratios it used', () => {
    // The BeagleBoard takes 25 and 2,500 µs for the same two operations.
    const expectedUs = (priceOn('beagleboard-x15', 'rsa.sign').us * 455) / 2525;
    const price = priceOn(fastRelay, 'rsa.sign');
    expect(price.us / expectedUs).toBeCloseTo(1, 3);
    expect(price).toMatchObject({
      origin: 'estimated',
      source: 'From this profile’s own prices, by the ratios of the BeagleBoard-X15',
    });
    expect(priceOn(fastRelay, 'ecdsa.verify')).toMatchObject({ us: 450, origin: 'user-supplied' });
  });

  test.each(['beagleboard-x15', 'zaurus', 'core-i7-q720', 'core-i3', 'core-i7-5930k', 'tegra-k1'])(
    'with the published prices of %s at a third, gets a third of its other prices too',
    (id) => {
      const published = deviceById(id).prices.filter(({ origin }) => origin === 'published');
      const prices = published.map(({ op, when, us, fixedUs }) => ({
        op,
        when,
        us: us / 3,
        fixedUs: fixedUs / 3,
      }));
      for (const op of ['dsa.verify', 'tesla.sign', 'ecdsa.token'])
        expect(priceOn({ prices }, op).us / priceOn(id, op).us).toBeCloseTo(1 / 3, 3);
    },
  );

  test('estimates RSA’s relatives from its RSA, however slow its curves are', () => {
    const prices = [
      { op: 'rsa.sign', when: { modulusBits: 2048 }, us: 1000 },
      { op: 'ecdsa.verify', us: 50_000 },
    ];
    expect(priceOn({ prices }, 'ra.token').us / 1000).toBeCloseTo(1, 1);
  });

  test('can be compared with a built-in device by any one operation of a scheme', () => {
    const ops = new Set(SCHEMES.flatMap(({ priced }) => Object.keys(priced)));
    for (const op of ops) {
      const other = /^(dsa|rsa)\./.test(op) ? 'tesla.sign' : 'dsa.verify';
      const { source } = priceOn({ prices: [{ op, us: 100 }] }, other);
      expect(source, op).toContain('own prices');
    }
  });

  test('follows deviceSpeed, and runs again from its result', () => {
    const price = priceOn(fastRelay, 'rsa.sign');
    expect(priceOn(fastRelay, 'rsa.sign', { deviceSpeed: 2 }).us).toBeCloseTo(price.us / 2, 6);
    const { scenario, digest } = run(fastRelay, ['rsa']);
    expect(observed(JSON.parse(JSON.stringify(scenario))).result.digest).toBe(digest);
  });

  test('says so if none of its prices can be compared', () => {
    const { source } = priceOn({ prices: [{ op: 'core.call', us: 1 }] }, 'ed25519.verify');
    expect(source).toContain('since no price of this profile can be compared');
  });

  test('differs from one that names its base, as every result of version 1 does', () => {
    const named = priceOn({ ...fastRelay, base: 'beagleboard-x15' }, 'rsa.sign');
    expect(named.us).toBe(priceOn('beagleboard-x15', 'rsa.sign').us);
  });
});

describe('a price that cites a source', () => {
  const saved = asOwnProfile('beagleboard-x15');
  const cited = saved.prices.find(({ op }) => op === 'ecdsa.verify');
  const read = (price) => parseProfile({ prices: [price] }).prices[0];

  test.each(DEVICES.map(({ id }) => id))('is the user’s own once its figure is changed (%s)', (id) => {
    const profile = asOwnProfile(id);
    const edited = parseProfile({
      ...profile,
      prices: profile.prices.map((one) => ({ ...one, us: 2 * one.us })),
    });
    expect(new Set(edited.prices.map(({ origin }) => origin))).toEqual(new Set(['user-supplied']));
    expect(edited.name).toBe(`${profile.name}, edited`);
    expect(parseProfile(edited)).toEqual(edited);
  });

  test.each([{ fixedUs: 1 }, { when: { curve: 'secp160r1' } }, { op: 'ecdsa.sign' }, { origin: 'measured' }])(
    'is the user’s own after the change %j',
    (change) => expect(read({ ...cited, ...change }).origin).toBe('user-supplied'),
  );

  test('changes no other line, and a run shows which is which', () => {
    const prices = saved.prices.map((one) => (one === cited ? { ...one, us: 25 } : one));
    expect(run({ ...saved, prices }, ['ecdsa']).lanes[0].prices).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ op: 'ecdsa.verify', us: 25, origin: 'user-supplied' }),
        expect.objectContaining({ op: 'ecdsa.sign', us: 25, origin: 'published' }),
      ]),
    );
  });

  test('stays measured only while it is the figure that Sigscope timed', () => {
    const timed = measuredPrice('sha256.block', {}, 0.25239, 'Node 22');
    expect([read(timed).origin, read({ ...timed, us: 0.1 }).origin]).toEqual(['measured', 'user-supplied']);
  });

  test('is believed if the source is the user’s', () => {
    expect(read({ ...cited, us: 25, source: 'The maker’s data sheet' }).origin).toBe('published');
  });
});
