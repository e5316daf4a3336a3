import { describe, expect, test } from 'vitest';
import { BatchSigner } from '../../sim/auth/supply/batch-signer.ts';
import { signOnGpu } from '../../sim/auth/supply/gpu-signing.ts';
import { Pool } from '../../sim/auth/supply/pool.ts';
import { core, fakeMachine, tokenRequests } from './fake-machine.ts';

function poolFor(requests, machine, options, lowWater = 1) {
  const signer = new BatchSigner(machine, options);
  const pool = new Pool(signer, { capacity: requests.length, lowWater });
  for (const request of requests) pool.add(request);
  return { signer, pool };
}

async function fill(pool) {
  while (!pool.hasReady(Infinity)) await pool.nextBatch();
}

/** Draws every request, checks its value against the core's own token, and counts the makers. */
async function supplied(requests, machine, options) {
  const { signer, pool } = poolFor(requests, machine, options);
  await fill(pool);
  const makers = { gpu: 0, wasm: 0 };
  for (const request of requests) {
    const { value, maker } = pool.draw(request);
    expect(Buffer.from(value).equals(request.obtain())).toBe(true);
    makers[maker]++;
  }
  expect(pool.level).toBe(0);
  return { ...makers, notice: signer.status.notice };
}

describe('the pool', () => {
  test('waits until it falls below its low-water mark, and then fills up by itself', async () => {
    const requests = tokenRequests(260);
    const { pool } = poolFor(requests.slice(0, 200), fakeMachine(), { backEnd: 'wasm' }, 150);
    const settled = async () => {
      pool.hasReady(0);
      await new Promise((resolve) => setImmediate(resolve));
      return pool.level;
    };
    const use = (from, to) => {
      for (let i = from; i < to; i++) {
        pool.draw(requests[i]);
        pool.add(requests[200 + i]);
      }
    };
    expect(await settled()).toBe(200);
    use(0, 50);
    expect(await settled()).toBe(150);
    use(50, 51);
    expect(await settled()).toBe(200);
  });

  test('hands a value over once, and drops one that was missed while it was being made', async () => {
    const requests = tokenRequests(3);
    const { pool } = poolFor(requests, fakeMachine(), { backEnd: 'wasm' });
    expect(pool.hasReady(1)).toBe(false);
    expect(pool.draw(requests[0])).toBeUndefined();
    await pool.nextBatch();
    expect(pool.level).toBe(2);
    expect(pool.draw(requests[0])).toBeUndefined();
    pool.add(requests[1]);
    expect(pool.draw(requests[1])).toBeDefined();
    expect(pool.draw(requests[1])).toBeUndefined();
  });

  test('starts no further batch once it is paused', async () => {
    const { pool } = poolFor(tokenRequests(200), fakeMachine(), { backEnd: 'wasm' });
    pool.hasReady(1);
    pool.pause();
    await new Promise((resolve) => setImmediate(resolve));
    expect(pool.level).toBe(64);
  });

  test('keeps the requests of different keys apart', async () => {
    const [one, other] = [tokenRequests(20), tokenRequests(20, { owner: 'other', modulusBits: 1024 })];
    const mixed = one.flatMap((request, i) => [request, other[i]]);
    expect(await supplied(mixed, fakeMachine(), { backEnd: 'gpu' })).toEqual({ gpu: 40, wasm: 0 });
  });

  test('reports a failure of WebAssembly too instead of waiting for ever', async () => {
    const machine = { ...fakeMachine(), privateOpOnCpu: () => Promise.reject(new Error('fault check')) };
    await expect(fill(poolFor(tokenRequests(2), machine, { backEnd: 'wasm' }).pool)).rejects.toThrow(
      'fault check',
    );
  });
});

describe('a forced GPU gives way to WebAssembly, with a notice and every token right,', () => {
  const forced = (machine, requests = tokenRequests(100)) => supplied(requests, machine, { backEnd: 'gpu' });

  test.each([
    ['one result is wrong', (values) => (values[17][9] ^= 1)],
    ['one result is zero', (values) => values[17].fill(0)],
    ['one result is above the modulus', (values) => values[17].fill(255)],
    ['one result is missing', (values) => values.pop()],
    ['the results are one place out', (values) => values.push(values.shift())],
  ])('when %s, and nothing of that batch is used', async (_fault, spoil) => {
    const machine = fakeMachine({ tamper: (values, batch) => batch === 2 && spoil(values) });
    expect(await forced(machine)).toEqual({
      gpu: 64,
      wasm: 36,
      notice: expect.stringContaining('wrong result'),
    });
    expect(machine.log.destroyed).toBe(1);
  });

  test('when a batch fails', async () => {
    const tamper = (_, batch) => {
      if (batch === 2) throw new Error('lost');
    };
    expect(await forced(fakeMachine({ tamper }))).toEqual({ gpu: 64, wasm: 36, notice: 'lost' });
  });

  test.each(['findAdapter', 'openGpu'])('when %s is refused', async (call) => {
    const machine = { ...fakeMachine(), [call]: () => Promise.reject(new Error('refused')) };
    expect(await forced(machine)).toEqual({ gpu: 0, wasm: 100, notice: 'refused' });
  });

  test('for a modulus that the kernels do not take', async () => {
    const found = await forced(fakeMachine(), tokenRequests(5, { modulusBits: 704 }));
    expect(found).toEqual({ gpu: 0, wasm: 5, notice: expect.stringContaining('704-bit') });
  });

  test('when the device is lost between batches', async () => {
    const machine = fakeMachine();
    const signer = new BatchSigner(machine, { backEnd: 'gpu' });
    const requests = tokenRequests(1);
    expect((await signer.make(requests[0].key(), requests)).maker).toBe('gpu');
    await machine.lose(new Error('unplugged'));
    expect(signer.status.notice).toBe('unplugged');
    expect((await signer.make(requests[0].key(), requests)).maker).toBe('wasm');
  });
});

describe('auto', () => {
  const requests = tokenRequests(2000);
  const auto = (costs, options) => supplied(requests, fakeMachine(costs), { backEnd: 'auto', ...options });

  test('times a slower GPU once and leaves it', async () => {
    expect((await auto({ gpuMs: (n) => 25 * n })).gpu).toBe(64);
  });

  test('takes a GPU that loses on a small batch and wins on large ones', async () => {
    expect((await auto({ gpuMs: (n) => 200 + n / 100 })).gpu).toBeGreaterThan(1500);
  });

  test('leaves to WebAssembly a request too small for that GPU', async () => {
    const signer = new BatchSigner(fakeMachine({ gpuMs: (n) => 200 + n / 100 }), { backEnd: 'auto' });
    const maker = async (count) => (await signer.make(requests[0].key(), requests.slice(0, count))).maker;
    while ((await maker(2000)) !== 'gpu');
    expect([await maker(100), await maker(400)]).toEqual(['wasm', 'gpu']);
  });

  test('opens a software adapter only if it is asked to', async () => {
    for (const timeSoftware of [false, true]) {
      const machine = fakeMachine({ software: true });
      await supplied(requests.slice(0, 300), machine, { backEnd: 'auto', timeSoftware });
      expect(machine.log.opened).toBe(Number(timeSoftware));
    }
  });
});

test('the GPU is given the core’s own hash, also where the modulus is no multiple of a digest', async () => {
  const machine = fakeMachine();
  const gpu = await machine.openGpu();
  gpu.supports = () => true;
  const requests = tokenRequests(3, { modulusBits: 704 });
  const { maker, values } = await new BatchSigner(machine, { backEnd: 'gpu' }).make(
    requests[0].key(),
    requests,
  );
  expect(maker).toBe('gpu');
  expect(values).toEqual(
    core.rsa.sign(
      requests[0].key(),
      requests.flatMap(({ messages }) => messages()),
    ),
  );
});

test.each([3, 65537])('with e = %i, a batch fails wherever its one wrong result is', async (e) => {
  const key = core.rsa.generate(new Uint8Array(32), 512, e);
  const messages = Array.from({ length: 9 }, (_, i) => Uint8Array.of(i));
  const sign = async (tamper) => signOnGpu(core, await fakeMachine({ tamper }).openGpu(), key, messages);
  expect(await sign()).toEqual(core.rsa.sign(key, messages));
  for (const i of messages.keys()) {
    await expect(sign((values) => (values[i][63] ^= 1))).rejects.toThrow('wrong result');
  }
});
