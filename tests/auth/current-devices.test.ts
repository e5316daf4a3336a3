import { expect, test } from 'vitest';
import { deviceById } from '../../sim/auth/devices/built-in.ts';
import { withDerived } from '../../sim/auth/devices/derived.ts';
import { observed } from '../scenarios/support.ts';

const priceOn = (device, op) =>
  observed(
    { device, schemes: [op.split('.')[0]], durationS: 0.01, warmupS: 0 },
    { observe: undefined },
  ).result.lanes[0].prices.find((price) => price.op === op);

test.each([
  ['stm32h753', 3486, 'wolfSSL/wolfssl'],
  ['raspberry-pi-4', 292.24, 'lelegard/eccbench'],
  ['apple-m3', 35.591, 'lelegard/eccbench'],
  ['beagleboard-x15-openssl', 693.05, 'openssl speed'],
])('a run on %s verifies ECDSA in its published time, and cites the source', (id, us, source) => {
  expect(priceOn(id, 'ecdsa.verify')).toMatchObject({
    us,
    origin: 'published',
    source: expect.stringContaining(source),
  });
});

test('a user’s profile with a device’s published figures gets the same estimates as that device', () => {
  const prices = deviceById('raspberry-pi-4').prices.filter(
    ({ op, origin }) => origin === 'published' || op === 'sha256.calls',
  );
  for (const op of ['ra.token', 'ecdsa.token', 'dsa.verify', 'falcon.verify'])
    expect(priceOn({ prices }, op).us, op).toBe(priceOn('raspberry-pi-4', op).us);
});

test('a multiplication is a seventeenth of the same profile’s RSA verification, unless the profile prices it', () => {
  const verify = {
    op: 'rsa.verify',
    when: { modulusBits: 3072 },
    us: 34,
    fixedUs: 0,
    origin: 'measured',
    source: '',
  };
  const multiplications = (...prices) => withDerived(prices).filter(({ op }) => op === 'mod.multiply');
  expect(multiplications(verify)).toMatchObject([
    { when: { modulusBits: 3072 }, us: 2, origin: 'estimated' },
  ]);
  expect(multiplications(verify, { ...verify, op: 'mod.multiply', us: 5 })).toMatchObject([{ us: 5 }]);
});

test('a post-quantum time comes from the reference device that is nearest in speed', () => {
  const price = priceOn({ prices: [{ op: 'ecdsa.verify', us: 1.1 * 292.24 }] }, 'ml-dsa.verify');
  expect(price.us).toBeCloseTo(1.1 * 681.62);
  expect(price).toMatchObject({ origin: 'estimated', source: expect.stringContaining('Raspberry Pi 4') });
});

test('GMAC has its own price where one is published, and otherwise HMAC’s', () => {
  expect(priceOn('stm32f446', 'gmac.sign').us).toBeGreaterThan(10 * priceOn('stm32f446', 'hmac.verify').us);
  expect(priceOn('beagleboard-x15', 'gmac.sign').us).toBe(40);
});

test('a profile with a base takes Ed25519 from it, unless the profile prices the curve’s arithmetic', () => {
  const base = 'core-i7-5930k';
  const verifyUs = (price) => priceOn({ base, prices: [price] }, 'ed25519.verify').us;
  expect(verifyUs({ op: 'sha256.block', us: 1 })).toBe(priceOn(base, 'ed25519.verify').us);
  expect(verifyUs({ op: 'curve.doubleBase', us: 292.24 })).toBe(246.79);
});
