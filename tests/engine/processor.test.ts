import { expect, test } from 'vitest';
import { newAuthState } from '../../sim/auth/layer/contract.ts';
import { AuthLayer } from '../../sim/auth/layer/layer.ts';
import { EventLoop, newClock } from '../../sim/engine/clock.ts';
import { Cores, newProcessorsState } from '../../sim/engine/processors/cores.ts';
import { exponentialGap, randomStream } from '../../sim/engine/random.ts';

/** One node with one queue of jobs `{ ns }`. `started` and `finished` are called with a job and the time. */
function rig(offlineCore, started, finished, cores = 1) {
  const loop = new EventLoop(newClock());
  const queue = [];
  const source = {
    next: () => queue.shift(),
    start: (_, job) => (started(job, loop.now), job.ns),
    finish: finished && ((_, job) => finished(job, loop.now)),
    isEmpty: () => queue.length === 0,
    offlineDone: (_, job) => submit(job),
  };
  const processors = new Cores(newProcessorsState(1, [{ cores }]), loop, source, offlineCore);
  function submit(job) {
    queue.push(job);
    processors.wake(0);
  }
  const runTo = (time) => loop.run(time, (event) => processors.handle(event));
  return { processors, submit, runTo };
}

test.each([0.3, 0.6, 0.8])('at load %d the wait is that of M/D/1 within 3%', (load) => {
  const [ns, jobs] = [100_000, 600_000];
  let waited = 0;
  const { submit, runTo } = rig('shared', (job, now) => (waited += now - job.at));
  const random = randomStream(1, 'arrivals');
  for (let i = 0, at = 0; i < jobs; i++) {
    runTo((at += exponentialGap(random, ns / load)));
    submit({ ns, at });
  }
  const expected = (load * ns) / (2 * (1 - load));
  expect(Math.abs(waited / jobs / expected - 1)).toBeLessThan(0.03);
});

/** Crommelin's exact mean wait of M/D/c in service times: the sum over n of E[(Poisson(na) − nc)⁺] / (na). */
function waitOfMDc(cores, load) {
  let wait = 0;
  for (let n = 1; n < 400; n++) {
    const mean = n * cores * load;
    for (let k = 1, logP = -mean; k < n * cores + 400; k++) {
      logP += Math.log(mean / k);
      wait += (Math.max(0, k - n * cores) * Math.exp(logP)) / mean;
    }
  }
  return wait;
}

test('the formula for M/D/c gives that of M/D/1', () => expect(waitOfMDc(1, 0.6)).toBeCloseTo(0.75, 6));

test.each([
  [2, 0.6],
  [4, 0.7],
  [8, 0.8],
])('with %d cores at load %d the wait is that of M/D/c within 3%', (cores, load) => {
  const [ns, jobs] = [100_000, 1_000_000];
  let waited = 0;
  const { submit, runTo } = rig('shared', (job, now) => (waited += now - job.at), undefined, cores);
  const random = randomStream(1, 'arrivals');
  for (let i = 0, at = 0; i < jobs; i++) {
    runTo((at += exponentialGap(random, ns / load / cores)));
    submit({ ns, at });
  }
  expect(Math.abs(waited / jobs / ns / waitOfMDc(cores, load) - 1)).toBeLessThan(0.03);
});

test('offline work is spread over the cores that are idle', () => {
  const starts = [];
  const { processors, submit, runTo } = rig('shared', (_, now) => starts.push(now), undefined, 3);
  processors.offline(0, 300, { ns: 0 });
  runTo(10);
  submit({ ns: 30 });
  submit({ ns: 500 });
  runTo(200);
  // Three cores do 30 by time 10, one does 30 more by time 40, and two do the other 240.
  expect(starts).toEqual([10, 10, 160]);
  expect(processors.busyNs(0)).toBe(300 + 30 + 190);
});

test.each([
  ['shared', [30, 70, 150, 160]],
  ['dedicated', [30, 70, 100, 110]],
])('with a %s offline core, online jobs never wait for offline work', (offlineCore, expected) => {
  const starts = [];
  const { processors, submit, runTo } = rig(offlineCore, (_, now) => starts.push(now));
  processors.offline(0, 100, { ns: 0 });
  processors.offline(0, 10, { ns: 0 });
  runTo(30);
  submit({ ns: 40 });
  submit({ ns: 10 });
  runTo(1000);
  expect(starts).toEqual(expected);
});

test('a job finishes before the next starts, even if that arrives at the same nanosecond', () => {
  const order = [];
  const note = (what) => (job, now) => order.push(`${what} ${job.name} at ${now}`);
  const { submit, runTo } = rig('shared', note('start'), note('finish'));
  submit({ name: 'long', ns: 10 });
  runTo(10);
  submit({ name: 'free', ns: 0 });
  runTo(100);
  expect(order).toEqual(['start long at 0', 'finish long at 10', 'start free at 10', 'finish free at 10']);
});

test('signing overtakes the jobs that wait, but not the one that is running', () => {
  const order = [];
  const loop = new EventLoop(newClock());
  const sender = { message: (_state, _message, io) => (io.spend(10), order.push(`signed at ${io.now}`)) };
  const setup = { streams: [{ sender: 0 }], protocols: [{ sender }], prices: [(ns) => ns], queueLimit: 10 };
  const layer = new AuthLayer(setup, newAuthState(setup), loop, {
    scenarioJobDone: (name) => order.push(`${name} at ${loop.now}`),
  });
  layer.scenarioJob(0, 10, 'first');
  layer.scenarioJob(0, 10, 'second');
  layer.sign({ stream: 0 });
  loop.run(100, (event) => layer.handle(event));
  expect(order).toEqual(['first at 10', 'signed at 20', 'second at 30']);
});
