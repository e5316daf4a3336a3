// How the number-theoretic rivals behave on a stream and on a path, and what they are charged.
import { expect, test } from 'vitest';
import { deviceById, DEVICES } from '../../sim/auth/devices/built-in.ts';
import { quote } from '../../sim/auth/devices/price-list.ts';
import { BINARY_CURVES, PRIME_CURVES } from '../../sim/auth/keys/groups.ts';
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { schemeById } from '../../sim/auth/registry.ts';
import { verifyTranscript, writeTranscript } from '../../sim/auth/transcripts/transcript.ts';
import { core, every, MS, payloadOf, wire } from './wire.ts';

const modelled = (id, params, times = []) => wire(schemeById(id), params, { real: false }).play(times);

function pathOf(id, params) {
  const scheme = schemeById(id);
  return scheme.path(scheme.params.parse(params), new Keyring(core, 1, id, 'anyone'));
}

/** The price of signing and of verifying one message. */
function quotes(device, id, params) {
  const { sender, receiver } = modelled(id, params).protocol.operations;
  return [sender[0], receiver[0]].map((work) => quote(deviceById(device), work));
}

test.each([
  ['zaurus', 'ecdsa-binary', { curve: 'sect113r1', poolTokens: 0 }, 2800, 7500],
  ['zaurus', 'ecdsa-binary', { poolTokens: 0 }, 5700, 17_900],
  ['zaurus', 'ecdsa-binary', { curve: 'sect233r1', poolTokens: 0 }, 10_100, 37_300],
  ['core-i7-q720', 'ecdsa', { curve: 'secp160r1' }, 26, 1550],
  ['core-i7-q720', 'online-offline', { modulusBits: 1024, exponent: 3 }, 2, 1774],
  ['core-i7-q720', 'hors', {}, 1, 20],
  ['core-i7-q720', 'tv-hors', {}, 1, 685],
  ['core-i3', 'bgls', {}, 1900, 25_500],
])('on the %s, %s %j has its published prices', (device, id, params, signUs, verifyUs) => {
  expect(quotes(device, id, params)).toMatchObject(
    [signUs, verifyUs].map((us) => ({ us, origin: 'published' })),
  );
});

test('BGLS pays its fixed part once for a whole path', () => {
  expect(quote(deviceById('core-i3'), pathOf('bgls', {}).verifyWork(7, 40)).us).toBe(18_900 + 7 * 6600);
});

test.each(DEVICES)(
  'on the $name, a larger curve never verifies sooner, but a Koblitz curve does',
  ({ id }) => {
    const verifyUs = (curve) =>
      quotes(id, PRIME_CURVES.includes(curve) ? 'ecdsa' : 'ecdsa-binary', { curve })[1].us;
    const general = BINARY_CURVES.filter((curve) => curve !== 'sect163k1');
    const prices = general.toSpliced(2, 0, 'secp160r1').concat('P-256').map(verifyUs);
    expect(prices).toEqual(prices.toSorted((a, b) => a - b));
    expect(verifyUs('sect163k1') / verifyUs('sect163r2')).toBeCloseTo(11.7 / 17.9, 1);
  },
);

test('the long exponent costs a multiplication per bit, where 65537 costs 17', () => {
  const [short, long] = [false, true].map((longExponent) => quotes('core-i3', 'lmrs', { longExponent })[1]);
  expect(long.parts.at(-1).us / short.parts.at(-1).us).toBeCloseTo(2048 / 17);
});

test.each(['online-offline', 'dsa', 'ecdsa-binary'])(
  '%s makes a burst wait once its tokens run out',
  (id) => {
    const { judgements, protocol } = modelled(id, { poolTokens: 3 }, every(0.001, 5));
    const tokenNs = 1000 * quote(deviceById('beagleboard-x15'), protocol.operations.sender[1]).us;
    const waits = judgements.filter(({ node }) => node === 1).map(({ phases }) => phases.wait);
    expect(waits.map((ns) => ns >= tokenNs)).toEqual([false, false, false, true, true]);
  },
);

test('condensed RSA refuses a message that comes again, or late', () => {
  const carry = (packet, i) =>
    i === 0
      ? [
          [packet, MS],
          [packet, 20 * MS],
        ]
      : [[packet, 1500 * MS]];
  const { verdicts } = wire(schemeById('condensed-rsa'), { modulusBits: 512 }, { carry }).play(every(50, 2));
  expect(verdicts).toEqual(['accepted', 'replay', 'stale']);
});

test.each(['lmrs', 'neven'])('%s refuses to extend a path without its earlier hops', (id) => {
  const path = pathOf(id, { modulusBits: 512 });
  const hop = { keys: new Keyring(core, 1, id, 'anyone'), message: payloadOf(0) };
  expect(path.verifyFirst).toBe(true);
  expect(() => path.extend(path.extend(null, 0, hop, 0), 1, hop, 0)).toThrow('earlier hops');
});

test('a transcript whose point is on another curve is refused at that key', () => {
  const transcript = writeTranscript(core, { scheme: 'ecdsa-binary', set: { curve: 'sect163k1' } });
  expect(() => verifyTranscript(core, { ...transcript, params: { curve: 'sect163r2' } })).toThrow(
    'publicKey.point: the public key is not an element',
  );
});
