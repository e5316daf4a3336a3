import { describe, test } from 'vitest';
import { expectBetween, expectWithin, expectWithinShare } from './bounds.ts';
import { beacons, chain, overSeeds, saturation } from './cases.ts';
import { NS3_BEACONS, NS3_CHAIN, NS3_SATURATION } from './figures.ts';

describe('we agree with ns-3', { tags: 'slow' }, () => {
  test.each(NS3_SATURATION)('on saturation by $senders senders at $rateMbps Mbit/s', (ns3) => {
    const ours = overSeeds(ns3.seeds, (seed) => saturation(ns3, seed));
    expectWithinShare('goodput', ours.goodputMbps, ns3.goodputMbps, ns3.senders === 1 ? 0.005 : 0.02);
    expectWithin('failed attempts', ours.failure, ns3.failure, 0.02);
  });

  test.each(NS3_CHAIN)('on a chain of $hops hops', ({ hops, p50Ms, firstMs, firstSilentMs }) => {
    for (const [routing, first] of [
      [{ routing: 'static' }, p50Ms],
      [{ routing: 'aodv', hellos: true }, firstMs],
      [{ routing: 'aodv', hellos: false }, firstSilentMs],
    ] as const) {
      const runs = [1, 2, 3, 4, 5].map((seed) => chain({ hops, ...routing }, seed));
      const ours = overSeeds(5, (seed) => runs[seed - 1]);
      // Now and then a hello collides with a route request, which costs a whole further search.
      const medianFirstMs = runs.map((run) => run.firstMs).sort((a, b) => a - b)[2];
      const under = JSON.stringify(routing);
      expectBetween(`delivery under ${under}`, ours.delivery, 0.99, 1);
      expectWithinShare(`median delay under ${under}`, ours.p50Ms, p50Ms, 0.01);
      expectWithin(`first delay under ${under}`, medianFirstMs, first, 40);
    }
  });

  test.each(NS3_BEACONS)('on $vehicles vehicles that broadcast $payloadBytes bytes', (point) => {
    const [delivery, busy, meanMs, p95Ms] = point.ns3;
    const ours = overSeeds(point.seeds, (seed) => beacons(point, seed));
    expectWithin('delivery', ours.delivery, delivery, 0.03);
    expectWithin('busy time', ours.busy, busy, 0.015);
    expectWithinShare('mean delay', ours.meanMs, meanMs, busy > 0.6 ? 0.25 : 0.1);
    expectWithinShare('95th percentile of delay', ours.p95Ms, p95Ms, busy > 0.6 ? 0.35 : 0.2);
  });
});
