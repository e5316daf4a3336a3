// The four cases that were run in ns-3, measured on the presets that repeat them.
import { Positions, firstLegs } from '../../sim/net/movement/positions.ts';
import { randomWaypoint } from '../../sim/net/movement/random-waypoint.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { Run } from '../../sim/run/run.ts';
import { setupOf } from '../scenarios/support.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Runs a preset. `deliveries`, if given, gets every delivery, those of the warm-up too. */
function lane(preset, keys, deliveries = undefined) {
  const setup = setupOf({ ...presetById(preset).scenario, ...keys });
  const run = new Run(setup, {
    observe: deliveries && ((_, { delivery }) => delivery && deliveries.push(delivery)),
  });
  while (run.advance());
  return { ...run.result().lanes[0], setup };
}

/** The mean of each figure over seeds 1 to `seeds`. */
export function overSeeds(seeds, run) {
  const runs = Array.from({ length: seeds }, (_, i) => run(i + 1));
  return Object.fromEntries(
    Object.keys(runs[0]).map((key) => [key, sum(runs.map((figures) => figures[key])) / seeds]),
  );
}

export function saturation({ senders, payloadBytes, rateMbps }, seed) {
  const { goodputMbps, frames } = lane('wifi-saturation', { senders, payloadBytes, rateMbps, seed });
  return { goodputMbps, failure: 1 - frames.acknowledged / frames.unicast };
}

export function chain(keys, seed) {
  const deliveries = [];
  const { deliveryRatio, latencyUs } = lane('wifi-chain', { ...keys, seed }, deliveries);
  const [first] = deliveries;
  return {
    delivery: deliveryRatio,
    p50Ms: latencyUs.p50 / 1e3,
    firstMs: (first.settledAt - first.createdAt) / 1e6,
  };
}

export function beacons({ vehicles, payloadBytes, rangeM }, seed) {
  const { deliveryRatio, channelLoad, latencyUs } = lane('v2v-line', {
    vehicles,
    payloadBytes,
    rangeM,
    seed,
  });
  return {
    delivery: deliveryRatio,
    busy: channelLoad,
    meanMs: latencyUs.mean / 1e3,
    p95Ms: latencyUs.p95 / 1e3,
  };
}

/** The counted deliveries for which some path led to the destination when they were created. */
function reachable(deliveries, { scenario, plan }) {
  const movement = randomWaypoint({ ...scenario, widthM: scenario.areaM, heightM: scenario.areaM });
  const clock = { now: 0 };
  const positions = new Positions(movement, firstLegs(movement), clock);
  return deliveries
    .filter(({ createdAt }) => createdAt >= 1e9 * scenario.warmupS)
    .sort((a, b) => a.createdAt - b.createdAt)
    .filter(({ createdAt, stream, receiver }) => {
      clock.now = createdAt;
      const reached = new Set([plan.streams[stream].sender]);
      for (const node of reached)
        for (const next of positions.within(node, scenario.rangeM)) reached.add(next);
      return reached.has(receiver);
    });
}

/** Ratios of totals over all seeds, as in the reference. Paths are searched only where they are scarce. */
export function waypoint(keys, seeds) {
  const totals = overSeeds(seeds, (seed) => {
    const deliveries = keys.rangeM <= 100 ? [] : undefined;
    const { expected, relays, latencyUs, frames, setup } = lane(
      'adhoc-waypoint',
      { ...keys, seed },
      deliveries,
    );
    const possible = deliveries ? reachable(deliveries, setup) : [];
    return {
      expected,
      arrived: sum(relays),
      near: sum(relays.slice(0, 5)),
      relays: sum(relays.map((packets, count) => packets * count)),
      delayMs: (sum(relays) * latencyUs.mean) / 1e3,
      possible: possible.length,
      achieved: possible.filter(({ outcome }) => outcome !== 'lost').length,
      ...frames,
    };
  });
  return {
    delivery: totals.arrived / totals.expected,
    deliveryIfReachable: totals.achieved / totals.possible,
    underFiveRelays: totals.near / totals.arrived,
    relays: totals.relays / totals.arrived,
    meanMs: totals.delayMs / totals.arrived,
    unicast: totals.unicast,
    broadcast: totals.broadcast,
  };
}
