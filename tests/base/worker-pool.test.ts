import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { WorkerCrash, WorkerPool } from '../../sim/base/worker-pool.ts';

/** A pool of fake workers. `hold` makes a call that answers only when the test tells it to. */
function fakePool(options) {
  const workers = [];
  const pool = new WorkerPool((crash) => {
    const worker = { crash, ended: false, answers: [] };
    workers.push(worker);
    return { api: worker, terminate: () => (worker.ended = true) };
  }, options);
  const hold = (signal) =>
    pool
      .run((worker) => new Promise((answer) => worker.answers.push(answer)), signal)
      .catch((error) => error);
  const nextWorker = () => pool.run(async (worker) => workers.indexOf(worker));
  return { pool, workers, hold, nextWorker };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('calls wait for a free worker, and workers are started only when needed and then reused', async () => {
  const { workers, hold, nextWorker } = fakePool({ size: 2 });
  expect([await nextWorker(), await nextWorker(), workers.length]).toEqual([0, 0, 1]);
  await vi.advanceTimersByTimeAsync(0);
  void hold();
  const second = hold();
  const third = nextWorker();
  workers[1].answers[0]('done');
  expect([await second, await third, workers.length]).toEqual(['done', 1, 2]);
});

test('a crash fails the calls of that worker alone, and a new worker takes the next call', async () => {
  const { workers, hold, nextWorker } = fakePool({ size: 2 });
  const [first, second, third] = [hold(), hold(), nextWorker()];
  workers[0].crash('out of memory');
  expect(await first).toBeInstanceOf(WorkerCrash);
  expect((await first).message).toBe('A worker stopped: out of memory');
  expect(await third).toBe(2);
  workers[1].answers[0]('done');
  expect(await second).toBe('done');
  expect(workers.map(({ ended }) => ended)).toEqual([true, false, false]);
});

test('the crash of an idle worker is reported once, and the exit of a stopped one is not', () => {
  const causes = [];
  const { pool, workers } = fakePool({ size: 2, onCrash: ({ cause }) => causes.push(cause) });
  pool.start();
  workers[0].crash('error');
  workers[0].crash('exit');
  pool.stop();
  workers[1].crash('exit');
  expect(causes).toEqual(['error']);
});

test('a call that throws leaves its worker running', async () => {
  const { pool, nextWorker } = fakePool();
  await expect(pool.run(() => Promise.reject(new Error('refused')))).rejects.toThrow('refused');
  expect(await nextWorker()).toBe(0);
});

test('a cancelled call that ends within the grace period keeps its worker, and a queued one never runs', async () => {
  const { workers, hold, nextWorker } = fakePool({ graceMs: 400 });
  const controller = new AbortController();
  const calls = [hold(controller.signal), hold(controller.signal)];
  controller.abort('cancelled');
  await vi.advanceTimersByTimeAsync(399);
  workers[0].answers[0]('too late');
  expect(await Promise.all(calls)).toEqual(['cancelled', 'cancelled']);
  await vi.runAllTimersAsync();
  expect([workers[0].answers.length, await nextWorker()]).toEqual([1, 0]);
});

test('a cancelled call that hangs loses its worker', async () => {
  const { workers, hold, nextWorker } = fakePool({ graceMs: 400 });
  const controller = new AbortController();
  const [hung, next] = [hold(controller.signal), nextWorker()];
  controller.abort('cancelled');
  await vi.advanceTimersByTimeAsync(400);
  expect([await hung, workers[0].ended, await next]).toEqual(['cancelled', true, 1]);
});

test('without a grace period, a worker that takes several calls outlives a cancelled one', async () => {
  const { pool, workers, hold, nextWorker } = fakePool({ callsPerWorker: Infinity });
  const controller = new AbortController();
  void hold(controller.signal);
  const other = hold();
  controller.abort();
  await vi.runAllTimersAsync();
  expect([await nextWorker(), workers[0].ended]).toEqual([0, false]);
  pool.stop();
  expect([(await other).message, workers[0].ended]).toEqual(['The worker was stopped', true]);
});
