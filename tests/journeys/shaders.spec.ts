/* global lab, gpu, device, core, GPUComputePassEncoder, kernelsUsed */
import { expect, test } from '@playwright/test';
import { edgeValues, extremeKeys, moduli, ones, productOf, random, worstCase } from '../shaders/edges.ts';
import { servePage } from '../shaders/page-server.ts';
import { fdh, join, modPow, seed, toBigInt, toBytes, toHex } from '../wasm/support.ts';

let server, page;
const warnings = [];

// One page and one device serve most tests, because compiling takes seconds.
test.beforeAll(async ({ browser }) => {
  server = await servePage();
  page = await browser.newPage();
  page.on('pageerror', (error) => warnings.push(error.message));
  page.on('console', (message) => warnings.push(message.text()));
  await page.goto(server.url);
  await page.evaluate(async () => {
    globalThis.lab = await import('/entry.js');
    globalThis.core = await lab.loadCore();
    globalThis.gpu = await lab.openGpu(lab.spyOnDevice((device) => (globalThis.device = device)));
  });
});

test.afterEach(() => expect(warnings.splice(0)).toEqual([]));

test.afterAll(async () => {
  await page?.close();
  server?.close();
});

const hex = (values) => values.map(toHex);
const numbers = (values, bits) => values.map((value) => toBytes(value, bits / 8));

function generateKey(bits) {
  return page.evaluate(
    ([seed, bits]) => {
      const { publicKey, p, q } = core.rsa.generate(seed, bits, 65537);
      return { n: publicKey.n, e: publicKey.e, p, q };
    },
    [seed(bits), bits],
  );
}

async function expectPrivateOp(key, values) {
  const n = toBigInt(key.n);
  const [fromGpu, fromWasm] = await page.evaluate(
    async ([key, values]) => [
      await gpu.privateOp(key, values),
      core.rsa.privateOp(core.rsa.privateKey(key.p, key.q, key.e), values),
    ],
    [key, numbers(values, 8 * key.n.length)],
  );
  expect(hex(fromGpu)).toEqual(hex(fromWasm));
  // x^d is the only number below n whose e-th power is x.
  const roots = fromGpu.map(toBigInt);
  expect(roots.map((s) => modPow(s, BigInt(key.e), n))).toEqual(values);
  expect(roots.filter((s) => s >= n)).toEqual([]);
}

async function expectProducts(n, items, bits) {
  const [fromGpu, fromWasm] = await page.evaluate(
    async ([n, one, items]) => [
      await gpu.products(n, items),
      items.map((factors) => factors.reduce((a, b) => core.bignum.multiply([{ a, b, n }])[0], one)),
    ],
    [...numbers([n, 1n], bits), items.map((factors) => numbers(factors, bits))],
  );
  const fromBigInt = items.map((factors) => productOf(factors, n));
  expect(hex(fromGpu)).toEqual(hex(numbers(fromBigInt, bits)));
  expect(hex(fromGpu)).toEqual(hex(fromWasm));
}

function verify(n, e, claims, bits) {
  const items = claims.map(({ factors, s }) => ({
    factors: numbers(factors, bits),
    s: toBytes(s, bits / 8),
  }));
  return page.evaluate(([key, items]) => gpu.verify(key, items), [{ n: toBytes(n, bits / 8), e }, items]);
}

for (const bits of [1024, 2048, 3072]) {
  test.describe(`at ${bits} bits`, () => {
    test('private operations agree on edge values, for moduli at both ends of their range', async () => {
      for (const key of extremeKeys(bits)) {
        const [n, p, q] = [key.n, key.p, key.q].map(toBigInt);
        await expectPrivateOp(key, [...edgeValues(n, bits), p, q, worstCase(p, bits / 2)]);
      }
    });

    test('a batch of one agrees in every operation', async () => {
      const key = await generateKey(bits);
      const n = toBigInt(key.n);
      const x = random(bits, 'one') % n;
      await expectPrivateOp(key, [x]);
      await expectProducts(n, [[x]], bits);
      expect(await verify(n, key.e, [{ factors: [modPow(x, 65537n, n)], s: x }], bits)).toEqual([true]);
    });

    test('products of 1 to 32 factors agree on edge values', async () => {
      for (const n of moduli(bits)) {
        const edges = [...edgeValues(n, bits), n, ones(bits)];
        const pairs = edges.flatMap((a, i) => edges.slice(i).map((b) => [a, b]));
        await expectProducts(n, pairs, bits);
        const mixed = [1, 2, 10, 31, 32].map((length) =>
          Array.from({ length }, (_, i) => random(bits, `${length} ${i}`)),
        );
        await expectProducts(n, [...mixed, Array(32).fill(ones(bits)), Array(32).fill(n - 1n)], bits);
      }
    });

    test('verification accepts true claims on edge values and rejects their neighbours', async () => {
      for (const [i, n] of moduli(bits).entries()) {
        const e = [3, 65537, 0xfedcba99][i];
        const values = edgeValues(n, bits).filter((s) => s > 0n);
        const powers = values.map((s) => modPow(s, BigInt(e), n));
        const claims = values.flatMap((s, j) => [
          { s, factors: [powers[j]] },
          { s, factors: [n - 1n, (n - powers[j]) % n] },
          { s, factors: [powers[j] ^ 1n] },
          { s, factors: [powers[j] ^ (1n << BigInt(bits - 2))] },
        ]);
        expect(await verify(n, e, claims, bits)).toEqual(values.flatMap(() => [true, true, false, false]));
      }
    });

    test('no column overflows when every limb of a square is at its maximum', async () => {
      for (const n of moduli(bits)) {
        const s = worstCase(n, bits);
        expect(await verify(n, 3, [{ s, factors: [s, s, s] }], bits)).toEqual([true]);
      }
    });
  });
}

test('on a card, a small batch has several threads for each number, and agrees on edge values', async () => {
  const usual = await page.evaluateHandle(() => gpu);
  await page.evaluate(async () => {
    globalThis.gpu = await lab.openGpu(lab.spyOnDevice(() => {}, { description: 'A card' }));
    globalThis.kernelsUsed = new Set();
    const { setPipeline } = GPUComputePassEncoder.prototype;
    GPUComputePassEncoder.prototype.setPipeline = function (pipeline) {
      kernelsUsed.add(pipeline.label);
      setPipeline.call(this, pipeline);
    };
  });
  const [key] = extremeKeys(1024);
  await expectPrivateOp(key, edgeValues(toBigInt(key.n), 1024));
  for (const bits of [1024, 2048, 3072]) {
    for (const n of moduli(bits)) {
      const edges = [...edgeValues(n, bits), n, ones(bits)];
      await expectProducts(
        n,
        edges.map((a) => [a, ones(bits)]),
        bits,
      );
      const s = worstCase(n, bits);
      expect(await verify(n, 3, [{ s, factors: [s, s, s] }], bits)).toEqual([true]);
    }
  }
  expect(await page.evaluate(() => [...kernelsUsed])).toEqual(['unpack', 'run_cooperative', 'pack']);
  await page.evaluate((usual) => {
    gpu.destroy();
    globalThis.gpu = usual;
  }, usual);
});

test('calls that overlap, span batches and leave workgroups unfilled answer in order', async () => {
  const key = await generateKey(1024);
  const values = (count) => Array.from({ length: count }, (_, i) => random(1016, `${count} ${i}`));
  const triples = (count) => values(count).map((x) => [x, x + 1n, x + 2n]);
  await Promise.all([
    ...[63, 197].map((count) => expectPrivateOp(key, values(count))),
    ...[64, 65, 1001].map((count) => expectProducts(toBigInt(key.n), triples(count), 1024)),
  ]);
});

test('an RA signature made wholly on the GPU is accepted by the core, and by the GPU in one submission', async () => {
  const key = await generateKey(2048);
  const [salt, nonce] = [seed('salt'), seed('nonce')].map((bytes) => bytes.slice(0, 16));
  const time = [2014, 10, 1, 12, 30, 59, 999];
  const fields = Array.from({ length: 27 }, (_, i) => Uint8Array.of(7 * i));
  const u16 = (value) => toBytes(value, 2);
  const inputs = [
    join([0], salt, nonce, ...time.slice(0, 3).map(u16)),
    ...[3, 4, 5, 6].map((i) => join([1], u16(i), u16(time[i]))),
    ...fields.map((value, i) => join([2], u16(i), value)),
  ];
  const hashes = inputs.map((input) => toBytes(fdh(input, 256), 256));

  const result = await page.evaluate(
    async ({ key, salt, nonce, time, fields, hashes }) => {
      const [s] = await gpu.products(key.n, [await gpu.privateOp(key, hashes)]);
      const item = { time, fields, signature: Uint8Array.of(...nonce, ...s) };
      const checks = core.ra.verify(core.rsa.publicKey(key.n, key.e), { salt, epochParts: 3 }, [item]);
      const stop = lab.onSubmit(device);
      const verdicts = await gpu.verify(key, [
        { factors: hashes, s },
        { factors: hashes.slice(1), s },
      ]);
      return { checks, verdicts, submissions: stop() };
    },
    { key, salt, nonce, time, fields, hashes },
  );
  expect(result).toEqual({ checks: ['ok'], verdicts: [true, false], submissions: 1 });
});

test('verification rejects an s that is zero, not below n or of another length', async () => {
  const [n] = moduli(1024);
  const claims = [0n, n, n + 1n, 1n].map((s) => ({ s, factors: [s % n] }));
  expect(await verify(n, 3, claims, 1024)).toEqual([false, false, false, true]);
  const [modulus, one] = numbers([n, 1n], 1024);
  const items = [one.slice(1), join([0], one), one].map((s) => ({ s, factors: [one] }));
  const verdicts = await page.evaluate(([n, items]) => gpu.verify({ n, e: 3 }, items), [modulus, items]);
  expect(verdicts).toEqual([false, false, true]);
});

test('misuse is named, and leaves the device usable', async () => {
  const key = await generateKey(1024);
  const { outcomes, sizes, empty } = await page.evaluate(async (key) => {
    const { n } = key;
    const calls = [
      gpu.products(n.slice(0, 64), []),
      gpu.products(n.with(127, 2), []),
      gpu.products(n.with(0, 0x7f), []),
      gpu.products(n, [[n], []]),
      gpu.products(n, [Array(33).fill(n)]),
      gpu.products(n, [[n.slice(1)]]),
      gpu.verify({ n, e: 4 }, []),
      gpu.privateOp(key, [n]),
      gpu.privateOp({ ...key, q: key.p }, []),
      gpu.products(n, [[n]]),
    ];
    return {
      outcomes: await Promise.all(calls.map(lab.outcome)),
      sizes: [512, 704, 1024, 1536, 2048, 2240, 3072, 4096].filter((bits) => gpu.supports(bits)),
      empty: await Promise.all([gpu.privateOp(key, []), gpu.products(n, []), gpu.verify(key, [])]),
    };
  }, key);
  const causes = [
    'not 512',
    'odd',
    'top bit',
    'Item 1',
    'not 33',
    '128 bytes',
    'not 4',
    'below n',
    'product',
  ];
  expect(outcomes).toEqual([
    ...causes.map((cause) => expect.stringMatching(`^RangeError: .*${cause}`)),
    'resolved',
  ]);
  expect(sizes).toEqual([1024, 2048, 3072]);
  expect(empty).toEqual([[], [], []]);
});

for (const [how, reason] of [
  ['gpu', 'destroyed'],
  ['device', 'lost'],
]) {
  test(`destroying the ${how} mid-batch rejects every pending and later call as ${reason}`, async () => {
    const result = await page.evaluate(
      async ([key, how]) => {
        const own = {};
        own.gpu = await lab.openGpu(lab.spyOnDevice((device) => (own.device = device)));
        // The first two submissions are probes of a few steps, so by the third the batch is under way.
        lab.onSubmit(own.device, (count) => count === 3 && queueMicrotask(() => own[how].destroy()));
        const sign = () => own.gpu.privateOp(key, Array(200).fill(key.n.with(0, 1)));
        const pending = await Promise.all([sign(), sign()].map(lab.outcome));
        const later = [
          sign(),
          own.gpu.products(key.n, []),
          own.gpu.verify(key, [{ factors: [key.n], s: key.n }]),
        ];
        return [...pending, ...(await Promise.all(later.map(lab.outcome))), (await own.gpu.lost).reason];
      },
      [await generateKey(2048), how],
    );
    expect(result).toEqual(Array(6).fill(reason));
  });
}

test('a command that the device rejects is a loss, not two zeros that compare equal', async () => {
  const [n, two] = numbers([moduli(1024)[0], 2n], 1024);
  const result = await page.evaluate(
    async ([n, two]) => {
      const own = await lab.openGpu(
        lab.spyOnDevice((device) => {
          const create = device.createBindGroup.bind(device);
          device.createBindGroup = (descriptor) => create({ ...descriptor, entries: [] });
        }),
      );
      return lab.outcome(own.verify({ n, e: 3 }, [{ factors: [two], s: two }]));
    },
    [n, two],
  );
  expect(result).toBe('lost');
});

test('a worker makes tokens too, and a software adapter says that it is one', async () => {
  const key = await generateKey(1024);
  const x = random(1016, 'worker');
  const { token, adapter, fallback } = await page.evaluate(
    async ([key, x]) => {
      const source = `onmessage = async ({ data: [key, x] }) => {
        const gpu = await (await import('${location.origin}/entry.js')).openGpu();
        postMessage({ token: (await gpu.privateOp(key, [x]))[0], adapter: gpu.adapter });
      };`;
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
      worker.postMessage([key, x]);
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      worker.terminate();
      return { ...data, fallback: device.adapterInfo.isFallbackAdapter };
    },
    [key, toBytes(x, 128)],
  );
  expect(modPow(toBigInt(token), 65537n, toBigInt(key.n))).toBe(x);
  expect(adapter).toEqual({ name: expect.stringMatching(/\w/), software: fallback });
});
