import { describe, test } from 'vitest';
import { expectBetween, expectWithin } from '../ns3/bounds.ts';
import { waypoint } from '../ns3/cases.ts';
import { NS3_WAYPOINT } from '../ns3/figures.ts';

const { dense, denseSilent, middling, sparse } = NS3_WAYPOINT;

function expectDelayAndFrames(ours, ns3) {
  expectWithin('mean delay', ours.meanMs, ns3.meanMs, 0.3 * ns3.meanMs);
  for (const kind of ['unicast', 'broadcast'].filter((one) => one in ns3))
    expectWithin(`${kind} frames`, ours[kind], ns3[kind], 0.15 * ns3[kind]);
}

describe('we agree with ns-3 on AODV among moving nodes', () => {
  test.each([
    { hellos: true, ns3: dense },
    { hellos: false, ns3: denseSilent },
  ])('at 250 m, with hellos: $hellos', ({ hellos, ns3 }) => {
    const ours = waypoint({ rangeM: 250, start: 'uniform', hellos }, 20);
    expectBetween('under five relays', ours.underFiveRelays, 0.85, 0.97);
    expectBetween('delivery', ours.delivery, 0.82, 1);
    expectDelayAndFrames(ours, ns3);
  });

  test.each([
    { rangeM: 100, seeds: 80, ns3: sparse },
    { rangeM: 175, seeds: 120, ns3: middling },
  ])('at $rangeM m', ({ rangeM, seeds, ns3 }) => {
    const ours = waypoint({ rangeM, start: 'uniform', hellos: true }, seeds);
    expectWithin('under five relays', ours.underFiveRelays, ns3.underFiveRelays, 0.08);
    expectWithin('delivery', ours.delivery, ns3.delivery, 0.04);
    expectDelayAndFrames(ours, ns3);
    if (rangeM === 100) expectBetween('delivery where a path exists', ours.deliveryIfReachable, 0.88, 0.98);
  });

  // ns-3 ran 12 seeds here, too few to hold the share of short routes or of connected pairs to a bound.
  test('at 100 m after long movement', () => {
    const ours = waypoint({ rangeM: 100, start: 'steady', hellos: true }, 20);
    const { meanMs } = NS3_WAYPOINT.sparseSteady;
    expectBetween('delivery where a path exists', ours.deliveryIfReachable, 0.88, 0.98);
    expectBetween('mean delay', ours.meanMs, meanMs / 2, meanMs * 2);
  });
});
