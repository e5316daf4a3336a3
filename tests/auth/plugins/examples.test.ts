// The plug-ins in examples/.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import cmma from '../../../examples/cmma.mjs';
import scra from '../../../examples/scra.mjs';
import { schemeById } from '../../../sim/auth/registry.ts';
import { sign } from '../../../sim/index.ts';
import { every, flipped, MS, wire, withBytes, withPayload } from '../wire.ts';
import { failedChecks, lanesOf, plugins } from './support.ts';

const add = plugins();
beforeAll(() => Promise.all([cmma, scra].map(add)));
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const SMALL = { modulusBits: 1024, exponent: 3 };

test.each([
  ['cmma', {}],
  ['scra', SMALL],
])(
  '%s passes the suite, has one digest in both modes, and takes its times from the device',
  async (id, set) => {
    expect(await failedChecks(id, set)).toEqual([]);
    const laneOn = async (device, crypto) =>
      (await lanesOf([{ id, ...set }], { device, crypto, durationS: 0.1 }))[0];
    const slow = await laneOn('beagleboard-x15', 'modelled');
    const fast = await laneOn('core-i7-5930k', 'modelled');
    expect(slow.phasesUs.verify).toBeGreaterThan(2 * fast.phasesUs.verify);
    expect(await laneOn('beagleboard-x15', 'real')).toMatchObject({ digest: slow.digest, deliveryRatio: 1 });
  },
);

describe('CMMA', () => {
  const DELAY = 100_000;
  /** stNum stays 1 while sqNum counts, and the fourth message starts a new state. */
  const payload = (id) => Uint8Array.of(...(id < 3 ? [1, id] : [2, id - 3]), ...Array(38).fill(0));
  const played = (options, times = every(10, 4)) =>
    wire(schemeById('cmma'), {}, options).play(times, payload);
  const sizes = ({ packets }) => packets.map(({ authenticator }) => authenticator.size);
  const inSecond = (change) => ({
    carry: (packet, i) => (i === 1 ? change(packet) : [packet]).map((one) => [one, DELAY]),
  });

  test('signs the first message, and proves a repeat with fewer hashes than a change', () => {
    const all = played();
    expect(all.verdicts).toEqual(Array(4).fill('accepted'));
    // Five bytes of header, the nonce, and one sibling for a repeat or five for a change.
    expect(sizes(all)).toEqual([65, 5 + 2 * 32, 5 + 2 * 32, 5 + 6 * 32]);
  });

  test('signs a message that comes before its tree is trusted', () => {
    expect(sizes(played({}, [0, 0.5 * MS]))).toEqual([65, 65]);
  });

  test('refuses a changed message or proof, and uses a root once', () => {
    const copies = (packet) => [
      withPayload(packet, flipped(packet.message.payload, 1)),
      ...[5, 68].map((at) => withBytes(packet, flipped(packet.authenticator.bytes, at))),
      packet,
      withBytes(packet, packet.authenticator.bytes),
    ];
    expect(played(inSecond(copies)).verdicts.slice(1, 6)).toEqual([
      'root',
      'root',
      'root',
      'accepted',
      'no-root',
    ]);
  });

  test.each([
    [
      'arrives once its key may be public',
      (control) => [[control, control.note.size === 72 ? 3 * MS : 4 * MS]],
    ],
    [
      'was changed',
      ({ note }) => [
        [{ stream: 0, note: { ...note, bytes: flipped(note.bytes, note.size === 72 ? 71 : -1) } }, DELAY],
      ],
    ],
    [
      'has a wrong key',
      ({ note }) => [
        [{ stream: 0, note: { ...note, bytes: flipped(note.bytes, note.size === 36 ? 35 : -1) } }, DELAY],
      ],
    ],
  ])('does not trust a root that %s', (_, carryControl) => {
    expect(played({ carryControl }, every(10, 2)).verdicts).toEqual(['accepted', 'no-root']);
  });

  test('foresees most GOOSE messages, but covers too little to win', async () => {
    const [{ notices, sent, cannotWin }] = await lanesOf(['cmma'], { durationS: 2 });
    expect(notices.unforeseen / sent).toBeLessThan(0.2);
    expect(cannotWin.id).toBe('partial-coverage');
  });

  test('is quoted exactly in the guide', () => {
    const flat = (text) => text.replace(/\s+/g, ' ').trim();
    const quoted = [...read('docs/guides/adding-a-scheme.md').matchAll(/```js\n(.*?)```/gs)].map(([, code]) =>
      flat(code),
    );
    expect(quoted.length).toBeGreaterThan(3);
    for (const code of quoted) expect(flat(read('examples/cmma.mjs'))).toContain(code);
  });
});

describe('SCRA', () => {
  test('its signatures satisfy its equation in BigInt', async () => {
    const { publicKey, items } = await sign({ scheme: 'scra', count: 1, set: SMALL });
    const [key, signature] = [publicKey.key, items[0].signature].map((hex) => Buffer.from(hex, 'hex'));
    const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
    const number = (bytes) => BigInt(`0x${bytes.toString('hex')}`);
    const fdh = (bytes) =>
      BigInt.asUintN(
        1023,
        number(Buffer.concat([0, 1, 2, 3].map((i) => sha256(bytes, Buffer.of(0, 0, 0, i))))),
      );
    const n = number(key.subarray(32));
    const pieces = [...sha256(Buffer.from(items[0].message.text), signature.subarray(0, 16))];
    const product = pieces.reduce(
      (all, j, i) => (all * fdh(Buffer.of(i, j, ...key.subarray(0, 32)))) % n,
      1n,
    );
    expect(number(signature.subarray(16)) ** 3n % n).toBe(product);
  });

  test('is charged 31 multiplications to sign and 8,192 private operations for its table, and cannot win', async () => {
    const pricesUs = { 'rsa.private': 10, 'mod.multiply': 1, 'sha256.block': 0 };
    const schemes = ['ready', 'empty'].map((table) => ({ id: 'scra', ...SMALL, table }));
    const [ready, empty] = await lanesOf(schemes, { pricesUs, warmupS: 0 });
    expect(ready.phasesUs.sign).toBe(31);
    expect(ready.prices.find(({ op }) => op === 'own.table').us).toBe(81_920);
    expect([ready.cannotWin.id, ready.securityBits]).toEqual(['broken', 0]);
    expect([ready.outcomes.late > 0, empty.outcomes.late > 0]).toEqual([false, true]);
  });
});
