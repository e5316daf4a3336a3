import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newByNode, placeIn, setAt, valueAt } from '../../sim/engine/by-node.ts';
import { EventLoop, newClock } from '../../sim/engine/clock.ts';
import { dequeue, enqueue, newFifo } from '../../sim/engine/fifo.ts';
import { newHistogram, percentile, record } from '../../sim/engine/histogram.ts';
import { ln, sinTurns } from '../../sim/base/math.ts';
import { append, newQueues, takeFirst } from '../../sim/engine/queues.ts';
import { randomStream, uniform } from '../../sim/engine/random.ts';

const seeded = { seed: 1, numRuns: 100 };

describe('the clock', () => {
  test('events run in order of time, and ties in the order that they were scheduled', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(20), { maxLength: 200 }), (times) => {
        const loop = new EventLoop(newClock());
        times.forEach((time, i) => loop.at(time, i));
        const order = [];
        loop.run(21, (i) => order.push(i));
        expect(order).toEqual([...times.keys()].sort((a, b) => times[a] - times[b]));
      }),
      seeded,
    );
  });

  test('events that handlers schedule keep that order too, even across a checkpoint', () => {
    const delays = fc.array(fc.array(fc.nat(2), { maxLength: 4 }), { maxLength: 60 });
    fc.assert(
      fc.property(delays, (followers) => {
        let clock = newClock();
        const times = [0];
        const order = [];
        new EventLoop(clock).at(0, 0);
        while (clock.pending > 0) {
          const loop = new EventLoop((clock = structuredClone(clock)));
          const handle = (i) => {
            order.push(i);
            for (const delay of followers[i] ?? [])
              loop.at(loop.now + delay, times.push(loop.now + delay) - 1);
          };
          loop.run(1000, handle, 7);
        }
        expect(order).toEqual([...times.keys()].sort((a, b) => times[a] - times[b]));
      }),
      seeded,
    );
  });

  test('a slice stops before its end time, or after its share of events', () => {
    const loop = new EventLoop(newClock());
    for (const time of [1, 2, 5]) loop.at(time, time);
    const seen = [];
    expect(loop.run(5, (time) => seen.push(time), 1)).toBe(false);
    expect(loop.run(5, (time) => seen.push(time))).toBe(true);
    expect([seen, loop.now]).toEqual([[1, 2], 5]);
  });

  test('the past and fractions of a nanosecond are refused', () => {
    const loop = new EventLoop(newClock());
    loop.run(10, () => {});
    expect(() => loop.at(9, null)).toThrow();
    expect(() => loop.at(10.5, null)).toThrow();
  });
});

test('a ring gives its items back in order, however it grows', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { maxLength: 200, size: 'max' }), (steps) => {
      const [fifo, twin] = [newFifo(), []];
      steps.forEach((step, i) => {
        if (step > 0) enqueue(fifo, twin[twin.push(i) - 1]);
        else if (twin.length > 0) expect(dequeue(fifo)).toBe(twin.shift());
      });
      expect(fifo.length).toBe(twin.length);
    }),
    seeded,
  );
});

test('queues that share a pool each give their items back in order', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), fc.boolean()), { maxLength: 200, size: 'max' }), (steps) => {
      const [queues, twins] = [newQueues(3), [[], [], []]];
      steps.forEach(([queue, adds], i) => {
        if (adds) append(queues, queue, twins[queue][twins[queue].push(i) - 1]);
        else if (twins[queue].length > 0) expect(takeFirst(queues, queue)).toBe(twins[queue].shift());
      });
      expect([...queues.lengths]).toEqual(twins.map(({ length }) => length));
    }),
    seeded,
  );
});

test('percentiles are within 1% of the exact ones', () => {
  const values = fc.array(
    fc.oneof(
      fc.nat(300),
      fc.nat(),
      fc.maxSafeNat().map((n) => n % 4e12),
    ),
    { minLength: 1, maxLength: 300 },
  );
  fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 100 }), (sample, percent) => {
      const histogram = newHistogram();
      for (const value of sample) record(histogram, value);
      const exact = sample.toSorted((a, b) => a - b)[Math.ceil((sample.length * percent) / 100) - 1];
      expect(Math.abs(percentile(histogram, percent) - exact)).toBeLessThanOrEqual(0.01 * exact);
    }),
    seeded,
  );
});

test('the portable logarithm and sine agree with the built-in ones', () => {
  const random = randomStream(1, 'test');
  for (let i = 0; i < 2000; i++) {
    const x = uniform(random);
    expect(ln(x)).toBeCloseTo(Math.log(x), 13);
    expect(ln(1e9 * x)).toBeCloseTo(Math.log(1e9 * x), 13);
    expect(sinTurns(4 * x - 2)).toBeCloseTo(Math.sin(2 * Math.PI * (4 * x - 2)), 13);
  }
});

test('seed, purpose and node each give a stream of their own', () => {
  const first = (...address) => uniform(randomStream(...address));
  expect(first(1, 'a', 0)).toBe(first(1, 'a', 0));
  expect(new Set([first(1, 'a', 0), first(2, 'a', 0), first(1, 'b', 0), first(1, 'a', 1)]).size).toBe(4);
});

test.each([0, -1, Infinity])('the logarithm of %d is refused, and does not loop for ever', (x) => {
  expect(() => ln(x)).toThrow(RangeError);
});

test('a table by node holds what a Map would', () => {
  const entries = fc.array(fc.tuple(fc.nat(200), fc.integer({ min: -1, max: 200 })), { maxLength: 300 });
  fc.assert(
    fc.property(entries, (written) => {
      const table = newByNode();
      for (const [node, value] of written) setAt(table, node, value);
      const expected = new Map(written);
      const nodes = [...Array(201).keys()];
      expect(nodes.map((node) => valueAt(table, node))).toEqual(nodes.map((node) => expected.get(node)));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('a node is found in an ascending list from any guess', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(30)), fc.nat(40), fc.option(fc.nat(40)), (nodes, node, guess) => {
      nodes.sort((a, b) => a - b);
      expect(placeIn(nodes, node, guess ?? undefined)).toBe(nodes.indexOf(node));
    }),
    { seed: 1 },
  );
});
