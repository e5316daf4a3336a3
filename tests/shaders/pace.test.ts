import { expect, test } from 'vitest';
import { Pace } from '../../shaders/pace.ts';

const STEPS = 1200;

/** A GPU that runs `width` items at once, with a fixed cost per submission. */
const model = (width, stepMs) => (items, steps) => 1 + steps * stepMs * Math.max(1, items / width);

function runBatch(pace, elapsedMs, items = pace.batchItems(STEPS)) {
  const times = [];
  for (let remaining = STEPS; remaining > 0;) {
    const [steps] = pace.nextRound(items, remaining);
    times.push(elapsedMs(items, steps));
    pace.record(items, steps, STEPS, times.at(-1));
    remaining -= steps;
  }
  return { items, times };
}

function settle(pace, elapsedMs) {
  return Array.from({ length: 8 }, () => runBatch(pace, elapsedMs));
}

test.each([
  ['a software GPU', 4, 0.05],
  ['a GPU on which one lane outlasts a submission', 2048, 0.2],
  ['a server card', 16384, 0.03],
])('%s is filled, by submissions of about 50 ms', (_name, width, stepMs) => {
  const batches = settle(new Pace(1000, 0), model(width, stepMs));
  expect(Math.max(...batches.flatMap(({ times }) => times))).toBeLessThan(55);
  expect(Math.min(...batches.at(-1).times)).toBeGreaterThan(40);
  expect(batches.at(-1).items).toBeGreaterThanOrEqual(width);
});

test.each([
  ['50 ms on a fast GPU', 0.1, 55],
  ['longer where one workgroup alone needs 70 ms', 1.4, 250],
])('a program that is not split fills the GPU, and takes %s', (_name, stepMs, limitMs) => {
  const [pace, gpu, steps] = [new Pace(50, 0), model(2048, stepMs), 50];
  for (let i = 0; i < 8; i++) {
    const items = pace.batchItems(steps);
    expect(gpu(items, steps)).toBeLessThan(limitMs);
    pace.record(items, steps, steps, gpu(items, steps));
  }
  expect(pace.batchItems(steps)).toBeGreaterThanOrEqual(2048);
});

test('a batch of one does not shrink the batches after it', () => {
  const [pace, gpu] = [new Pace(1000, 0), model(2048, 0.2)];
  settle(pace, gpu);
  const before = pace.batchItems(STEPS);
  runBatch(pace, gpu, 1);
  expect(pace.batchItems(STEPS)).toBe(before);
});

test('when the GPU slows down, only one submission runs long', () => {
  const pace = new Pace(1000, 0);
  settle(pace, model(2048, 0.02));
  const times = settle(pace, model(2048, 0.2)).flatMap((batch) => batch.times);
  expect(times.filter((ms) => ms > 60)).toHaveLength(1);
});

test('a reading of zero lengthens the next submission at most fourfold', () => {
  const [pace, gpu] = [new Pace(1000, 0), model(4, 0.05)];
  const { items } = settle(pace, gpu).at(-1);
  pace.record(items, pace.nextRound(items, STEPS)[0], STEPS, 0);
  expect(gpu(items, pace.nextRound(items, STEPS)[0])).toBeLessThan(4 * 55);
});
