import { expect, test } from 'vitest';
import { EventLoop, newClock } from '../../sim/engine/clock.ts';
import { newProcessor, Processors } from '../../sim/engine/processors/processor.ts';
import { exponentialGap, randomStream } from '../../sim/engine/random.ts';

/** One processor whose jobs are `{ ns }`; `started` hears of each as it starts. */
function rig(offlineCore, started) {
  const loop = new EventLoop(newClock());
  const start = (_, job) => (started(job, loop.now), job.ns);
  const processors = new Processors(
    [newProcessor()],
    loop,
    { start, isUrgent: (job) => job.urgent },
    offlineCore,
  );
  const runTo = (time) => loop.run(time, (event) => processors.handle(event));
  return { processors, runTo };
}

test.each([0.3, 0.6, 0.8])('at load %d the wait is that of M/D/1 within 3%', (load) => {
  const [ns, jobs] = [100_000, 600_000];
  let waited = 0;
  const { processors, runTo } = rig('shared', (job, now) => (waited += now - job.at));
  const random = randomStream(1, 'arrivals');
  for (let i = 0, at = 0; i < jobs; i++) {
    runTo((at += exponentialGap(random, ns / load)));
    processors.submit(0, { ns, at });
  }
  const expected = (load * ns) / (2 * (1 - load));
  expect(Math.abs(waited / jobs / expected - 1)).toBeLessThan(0.03);
});

test.each([
  ['shared', [30, 70, 150, 160]],
  ['dedicated', [30, 70, 100, 110]],
])('with a %s offline core, online jobs never wait for offline work', (offlineCore, expected) => {
  const starts = [];
  const { processors, runTo } = rig(offlineCore, (_, now) => starts.push(now));
  processors.offline(0, 100, { ns: 0 });
  processors.offline(0, 10, { ns: 0 });
  runTo(30);
  processors.submit(0, { ns: 40 });
  processors.submit(0, { ns: 10 });
  runTo(1000);
  expect(starts).toEqual(expected);
});

test('an urgent job overtakes those that wait, but not the one in hand', () => {
  const order = [];
  const { processors, runTo } = rig('shared', ({ name }, now) => order.push(`${name} at ${now}`));
  for (const name of ['first', 'second', 'urgent'])
    processors.submit(0, { name, ns: 10, urgent: name === 'urgent' });
  runTo(100);
  expect(order).toEqual(['first at 0', 'urgent at 10', 'second at 20']);
});
