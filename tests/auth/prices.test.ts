import { expect, test } from 'vitest';
import { deviceById, DEVICES } from '../../sim/auth/devices/built-in.ts';
import { quote } from '../../sim/auth/devices/price-list.ts';
import { asOwnProfile, parseProfile } from '../../sim/auth/devices/profile.ts';
import { schemeById } from '../../sim/auth/registry.ts';
import { hashBlocks, multiplying, operation, rsaPrivate, times } from '../../sim/auth/work.ts';
import { wire } from './wire.ts';

const beagle = deviceById('beagleboard-x15');
const verify = (bits) => operation('lomos.verify', { bits }, [hashBlocks(100)]);
const own = (...prices) => parseProfile({ name: 'Mine', base: 'beagleboard-x15', prices });

test('a price for the whole operation overrides the sum, at matching parameters only', () => {
  expect(quote(beagle, verify(32))).toMatchObject({ us: 250, origin: 'published' });
  expect(quote(beagle, verify(16))).toMatchObject({ us: (100 * 250) / 188, origin: 'estimated' });
});

test('the published LoMoS times are spread over the counts that the scheme reports for them', () => {
  const { sender, receiver } = wire(
    schemeById('lomos'),
    { height: 10, coverage: 'essential' },
    { real: false },
  ).play([]).protocol.operations;
  // The test wire has 16 bits. Each of 16 more adds three values to copy, and five blocks to hash.
  const counted = (work, op) =>
    quote(deviceById('core-i3'), work).parts.reduce(
      (sum, part) => sum + (part.op === op ? part.count : 0),
      0,
    );
  expect(counted(sender[0], 'memory.copy32') + 16 * 3).toBe(112);
  expect(counted(receiver[0], 'sha256.block') + 16 * 5).toBe(188);
});

test('an unlisted modulus is scaled from the nearest one, and is then an estimate', () => {
  const profile = own(
    { op: 'mod.multiply', when: { modulusBits: 1024 }, us: 1 },
    { op: 'rsa.private', when: { modulusBits: 1024 }, us: 10 },
    { op: 'rsa.private', when: { modulusBits: 4096 }, us: 6400 },
  );
  expect(quote(profile, multiplying(3, 2048))).toMatchObject({ us: 12, origin: 'estimated' });
  expect(quote(profile, rsaPrivate(512)).us).toBe(1.25);
  expect(quote(profile, rsaPrivate(3072)).us).toBe(2700);
});

test('a batch costs its fixed part once', () => {
  const token = operation('ra.token', { modulusBits: 2048 }, []);
  expect(quote(own({ op: 'ra.token', us: 10, fixedUs: 500 }), times(32, token))).toMatchObject({
    us: 820,
    origin: 'user-supplied',
    source: 'Mine',
  });
});

test('the most specific price wins', () => {
  const profile = own({ op: 'lomos.verify', us: 1 }, { op: 'lomos.verify', when: { bits: 32 }, us: 2 });
  expect([16, 32].map((bits) => quote(profile, verify(bits)).us)).toEqual([1, 2]);
});

test('a user’s primitive overrides the base’s whole operation, and a price from the base is an estimate', () => {
  expect(quote(own({ op: 'sha256.block', us: 0.5 }), verify(32)).us).toBe(50);
  expect(quote(own({ op: 'ra.sign', us: 1 }), verify(32))).toMatchObject({
    us: 250,
    origin: 'estimated',
    source: expect.stringContaining('BeagleBoard'),
  });
});

test.each([
  [{ op: 'ecdsa.verfy', us: 1 }, 'prices[0].op: unknown operation "ecdsa.verfy"; did you mean ecdsa.verify?'],
  [
    { op: 'ra.sign', when: { modulus: 2048 }, us: 1 },
    'prices[0].when.modulus: ra.sign has no such parameter; did you mean modulusBits?',
  ],
  [
    { op: 'ecdsa.verify', when: { curve: 'P256' }, us: 1 },
    'prices[0].when.curve: "P256" is not one of P-256,',
  ],
  [
    { op: 'rsa.private', when: { modulusBits: '2k' }, us: 1 },
    'when.modulusBits: expected a number, found "2k"',
  ],
  [{ op: 'rsa.private', when: { modulusBits: 0 }, us: 1 }, 'when.modulusBits: 0 is below the limit of 32'],
  [{ op: 'ecdsa.sign', when: { precomputed: 'yes' }, us: 1 }, 'when.precomputed: expected true or false'],
  [{ op: 'lomos.sign', when: { bits: '32' }, us: 1 }, 'when.bits: expected a number, found "32"'],
  [{ op: 'ra.sign', us: 1, source: 'x'.repeat(501) }, 'source: is longer than the limit of 500 characters'],
  [{ op: 'own.sign', us: 1 }, 'prices[0].op: unknown operation "own.sign"'],
  [{ op: 'ra.sign', ms: 1 }, 'prices[0].ms: unknown parameter; did you mean us?'],
  [{ op: 'ra.sign', us: -1 }, 'prices[0].us: -1 is below the limit of 0'],
])('%j is refused', (price, message) => {
  expect(() => own(price)).toThrow(message);
});

test('an unknown base is refused when the profile is read', () => {
  expect(() => parseProfile({ base: 'zarus', prices: [{ op: 'ra.sign', us: 1 }] })).toThrow(
    'base: unknown device "zarus"; did you mean zaurus?',
  );
});

test.each(DEVICES.map(({ id }) => id))('the prices of %s can be saved as a profile and read again', (id) => {
  expect(asOwnProfile(id).prices).toEqual(deviceById(id).prices);
});
