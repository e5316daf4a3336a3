// What a plug-in can do, and what it is told when it breaks the contract.
import { createHash, createHmac } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { toolkitOf } from '../../../sim/auth/plugins/toolkit.ts';
import { loadCore } from '../../../wasm/index.ts';
import { failedChecks, lanesOf, plugins } from './support.ts';
import teslaAgain from './tesla.mjs';

const add = plugins();
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const number = (bytes) => BigInt(`0x${hex(bytes)}`);

describe('TESLA as a plug-in', () => {
  beforeAll(() => add(teslaAgain));
  test.each([
    [{ crypto: 'real' }],
    [{ device: 'raspberry-pi-4', 'tesla.intervalMs': 1, 'tesla-again.intervalMs': 1 }],
  ])('gives the built-in’s digest with %o', async (set) => {
    const [builtIn, again] = await lanesOf(['tesla', 'tesla-again'], set);
    expect(builtIn.deliveryRatio).toBe(1);
    expect(again.digest).toBe(builtIn.digest);
  });
});

test('the toolkit agrees with Node’s hashes and with BigInt', async () => {
  const kit = toolkitOf(await loadCore());
  const [a, b] = [kit.utf8('one'), kit.utf8('two')];
  expect(hex(kit.sha256(a, b))).toBe(createHash('sha256').update('onetwo').digest('hex'));
  expect(hex(kit.hmac(a, b))).toBe(createHmac('sha256', 'one').update('two').digest('hex'));
  for (const exponent of [3, 65537]) {
    const key = kit.rsaKey(kit.sha256(a), 512, exponent);
    const { n } = key.publicKey;
    const [x, y] = [kit.fdh(a, 512), kit.fdh(b, 512)];
    expect(hex(x.slice(32))).toBe(createHash('sha256').update('one\0\0\0\x01').digest('hex'));
    expect(number(kit.product([x, y, x], n))).toBe((number(x) ** 2n * number(y)) % number(n));
    expect(() => kit.product([x, y.slice(1)], n)).toThrow('as long as the modulus');
    expect(number(kit.power(x, Uint8Array.of(1, 2), n))).toBe(number(x) ** 258n % number(n));
    expect(kit.rsaPublic(kit.rsaPrivate(key, x), exponent, n)).toEqual(x);
    expect(kit.rsaPublic(n, exponent, n)).toBeUndefined();
  }
});

/** A MAC in the three-function form, which is a signature in name only. */
const mac = ({ hmac, equal }) => ({
  signatureBytes: 32,
  publicKeyBytes: 32,
  securityBits: 128,
  generate: (seed) => ({ publicKey: seed, secretKey: seed }),
  sign: (key, message) => hmac(key, message),
  verify: (key, message, tag) => equal(hmac(key, message), tag),
});

test('three functions are charged for what they use, and for what they add', async () => {
  await add((kit) => ({
    ...mac(kit),
    id: 'counted',
    sign(key, message) {
      kit.uncounted(() => kit.hashChain(key, 1000));
      kit.charge(kit.work.multiplying(3, 2048));
      return kit.hmac(key, message);
    },
  }));
  const pricesUs = { 'sha256.block': 10, 'mod.multiply': 1000 };
  const [{ phasesUs, payloadBytesPerMessage }] = await lanesOf(['counted'], { pricesUs });
  // The inner hash takes a key block and three of the message, and the outer hash takes two blocks.
  expect(Math.ceil((payloadBytesPerMessage + 9) / 64)).toBe(3);
  expect([phasesUs.sign, phasesUs.verify]).toEqual([3060, 60]);
});

test('a plug-in may spend tokens from a pool, which can run dry', async () => {
  await add((kit) => ({
    ...mac(kit),
    id: 'pooled',
    parameters: { blocks: { default: 1, min: 1, max: 1e6 } },
    open: ({ blocks }, { signer, pooled }) =>
      pooled(signer, { tokenWork: kit.work.hashBlocks(blocks), poolTokens: 4 }),
  }));
  const lanes = await lanesOf([1, 1e5].map((blocks) => ({ id: 'pooled', blocks })));
  expect(lanes.map(({ runsDryAtS }) => runsDryAtS !== null)).toEqual([false, true]);
});

test('a plug-in may announce one-time keys, and sign the short form of whole messages', async () => {
  // Lamport's signature on a digest of 16 bits, with one key for each message.
  await add(({ sha256, concat, equal, split, uintBytes, counted, shared }) => {
    const secrets = (seed) => Array.from({ length: 32 }, (_, i) => sha256(seed, uintBytes(i, 1)));
    const publicKeyOf = (seed) => concat(...secrets(seed).map((secret) => sha256(secret)));
    function revealed(values, { bytes, length }) {
      const digest = sha256(uintBytes(length, 4), bytes);
      return Array.from({ length: 16 }, (_, i) => values[2 * i + (digest[i] & 1)]);
    }
    const verify = (publicKey, _, message, proof) =>
      equal(
        concat(...revealed(split(publicKey, 32), message)),
        concat(...split(proof, 32).map((one) => sha256(one))),
      );
    const zeros = (length) => new Uint8Array(length);
    const messageOf = (length) => ({ bytes: zeros(Math.ceil(length / 8)), length });
    return {
      id: 'one-time',
      parameters: { base: shared.base, coverage: shared.coverage },
      capabilities: { signature: true, reserve: 'keys' },
      signatureBytes: 522,
      publicKeyBytes: 0,
      securityBits: 256,
      open: (_, { keys, announced }) =>
        announced({
          slots: 1,
          reserve: 8,
          publicKeyBytes: 1024,
          proofBytes: 512,
          publicKey: (key) => publicKeyOf(keys.secret('key', key)),
          prove: (key, __, message) => concat(...revealed(secrets(keys.secret('key', key)), message)),
          verify,
          keyWork: counted('key', () => publicKeyOf(zeros(32)))(),
          signWork: counted('sign', (bits) => revealed([], messageOf(bits))),
          verifyWork: counted('verify', (bits) => verify(zeros(1024), 0, messageOf(bits), zeros(512))),
        }),
    };
  });
  const set = { device: 'core-i7-5930k', durationS: 0.1, bays: 2 };
  const schemes = [{ id: 'one-time', base: 'rsa' }, 'rsa'];
  const [[real, rsa], [modelled]] = [
    await lanesOf(schemes, { ...set, crypto: 'real' }),
    await lanesOf(schemes, set),
  ];
  expect(real).toMatchObject({
    deliveryRatio: 1,
    shortFormRatio: 1,
    securityBits: 112,
    digest: modelled.digest,
  });
  expect(real.controlBytesPerMessage).toBeGreaterThan(1024);
  expect(real.certificate.bytes).toBe(rsa.certificate.bytes);
});

test('a plug-in may aggregate along a path', async () => {
  await add((kit) => {
    const extend = (before, { keys, message }) =>
      kit.hmac(keys.secret('path'), before ?? new Uint8Array(), message);
    const hopWork = kit.counted('hop', (bytes) => kit.hmac(new Uint8Array(32), new Uint8Array(32 + bytes)));
    return {
      ...mac(kit),
      id: 'chained',
      path: () => ({
        verifyFirst: false,
        size: () => 32,
        extend: (aggregate, _, hop) => extend(aggregate, hop),
        verify: (hops, aggregate) => (kit.equal(hops.reduce(extend, null), aggregate) ? 'ok' : 'mac'),
        extendWork: (_, bytes) => hopWork(bytes),
        verifyWork: (hops, bytes) => kit.work.times(hops, hopWork(bytes)),
      }),
    };
  });
  expect(await failedChecks('chained')).toEqual([]);
});

describe('a plug-in that breaks the contract is named', () => {
  let count = 0;
  /** `change` alters the parts of a sound protocol. */
  async function runWith(change) {
    const { id } = await add((kit) => ({
      ...mac(kit),
      id: `faulty-${count++}`,
      open(_, { signer }) {
        const work = signer.signWork(40);
        const check = ({ message, authenticator }) =>
          kit.checkOnce(authenticator, (bytes) => signer.verify(message.payload, bytes));
        const protocol = {
          coveredBits: 'all',
          operations: { sender: [work], receiver: [work] },
          authenticator: { size: () => 32, seal: (__, payload) => signer.sign(payload, 0), parse: () => 0 },
          sender: { start: () => null, message: (__, message, io) => io.send(message, 0, work) },
          receiver: {
            start: () => null,
            message: (__, arrival, io) => io.verdict(arrival, check(arrival), work),
          },
        };
        for (const [part, members] of Object.entries(change(work, kit)))
          protocol[part] = members && { ...protocol[part], ...members };
        return protocol;
      },
    }));
    return lanesOf([id], { durationS: 0.05 });
  }
  const sending = (message, more) => ({ sender: { message: (_, sent, io) => message(sent, io), ...more } });
  const receiving = (message) => ({ receiver: { message: (_, arrival, io) => message(arrival, io) } });
  const ticking = { task: (_, __, io) => io.timer(io.now, 0) };

  test.each([
    ['receiver: is missing', () => ({ receiver: undefined })],
    ['did you mean message?', () => ({ sender: { mesage: () => undefined } })],
    ['sender.start must return the state', () => ({ sender: { start: () => undefined } })],
    ['sender.message threw: ', () => sending((message) => message.missing())],
    ['sender.message returned a promise', () => sending(async () => undefined)],
    ['authenticator.size is 1.5', () => ({ authenticator: { size: () => 1.5 } })],
    ['of 32 bytes, not the declared 31', () => ({ authenticator: { size: () => 31 } })],
    ['io.send needs work', () => sending((message, io) => io.send(message, 0, 5))],
    ['no price for md5', (_, { work }) => sending((m, io) => io.send(m, 0, work.operation('md5', {}, [])))],
    ['already had its outcome', (work) => sending((m, io) => [0, 1].forEach((i) => io.send(m, i, work)))],
    ['io.control needs', () => sending((_, io) => io.control(1))],
    ['io.timer needs a function sender.task', () => sending((_, io) => io.timer(io.now, 0))],
    ['the time for io.timer is -1', () => sending((_, io) => io.timer(-1, 0), ticking)],
    ['while no simulated time passed', () => sending((_, io) => io.timer(io.now, 0), ticking)],
    ['io.verdict gave true', (work) => receiving((arrival, io) => io.verdict(arrival, true, work))],
    ['io.verdict needs work', () => receiving((arrival, io) => io.verdict(arrival, 'ok'))],
    ['receiver.message changed the bytes', () => receiving(({ message }) => message.payload.reverse())],
    ['refuses a genuine message (mac)', () => receiving((arrival, io) => io.verdict(arrival, 'mac'))],
    ['must be plain data', () => ({ sender: { start: () => ({ next: () => 1 }) } })],
    [
      'a modelled run differs from a real one',
      (work) =>
        receiving((arrival, io) => io.verdict(arrival, arrival.authenticator.bytes ? 'ok' : 'mac', work)),
    ],
    [
      'keeps something outside its state',
      (_, { work }) => {
        let sent = 0;
        return sending((message, io) => io.send(message, 0, work.hashBlocks(++sent)));
      },
    ],
  ])('%s', async (words, change) => {
    const { name, message } = await runWith(change).catch((error) => error);
    expect(message).toContain(words);
    expect([name, message]).toEqual(['InputError', expect.stringMatching(/the plug-in faulty-\d+: /)]);
  });

  test('and one that accepts anything cannot win', async () => {
    const [[sound], [lax]] = [
      await runWith(() => ({})),
      await runWith((work) => receiving((arrival, io) => io.verdict(arrival, 'ok', work))),
    ];
    expect([sound.caution, lax.cannotWin.id]).toEqual([null, 'broken']);
  });

  test('and three functions that use nothing counted are not free', async () => {
    await add((kit) => ({
      ...mac(kit),
      id: 'free',
      sign: (key, m) => kit.uncounted(() => kit.hmac(key, m)),
    }));
    await expect(lanesOf(['free'])).rejects.toThrow('free: sign uses nothing that the toolkit counts');
  });
});
