// The four cases that were run in ns-3, set up again on our network.
import { EventLoop, newClock } from '../../sim/engine/clock.ts';
import { randomStream, uniform } from '../../sim/engine/random.ts';
import { fromS, type Ns } from '../../sim/engine/time.ts';
import { line, star } from '../../sim/net/movement/fixed.ts';
import { randomWaypoint } from '../../sim/net/movement/random-waypoint.ts';
import {
  newWireless,
  VEHICLE_RADIO,
  WIFI_RADIO,
  Wireless,
  type WirelessConfig,
  type WirelessEvent,
  type WirelessHooks,
} from '../../sim/net/wireless.ts';

const STATIC = { protocol: 'static' } as const;

export const SATURATION = {
  window: { warmS: 1, measureS: 8, drainS: 0 },
  radio: { ...WIFI_RADIO, queueLifetimeMs: 1e6 },
  radiusM: 5,
  backlog: 4,
  startS: [0.01, 0.1],
} as const;

export const CHAIN = {
  window: { warmS: 10, measureS: 60, drainS: 1 },
  radio: WIFI_RADIO,
  spacingM: 200,
  payloadBytes: 512,
  periodS: 0.2,
  startS: [3, 3.2],
} as const;

export const BEACONS = {
  window: { warmS: 1, measureS: 2, drainS: 0.5 },
  radio: { ...VEHICLE_RADIO, accessClasses: false },
  roadM: 1000,
  periodS: 0.1,
  jitterS: 0.005,
} as const;

export const WAYPOINT = {
  window: { warmS: 5, measureS: 60, drainS: 2 },
  radio: WIFI_RADIO,
  movement: { nodes: 100, widthM: 1000, heightM: 1000, minSpeedMps: 1, maxSpeedMps: 2, pauseS: 0 },
  flows: 8,
  payloadBytes: 512,
  periodS: 0.2,
  startS: [1, 5],
  flowS: [20, 40],
} as const;

interface Stamp {
  sentAt: Ns;
  origin: number;
  /** Whether any path led to its destination when it was sent. */
  reachable?: boolean;
}

class Trial {
  readonly network: Wireless<Stamp>;
  readonly loop = new EventLoop(newClock<WirelessEvent | (() => void)>());
  readonly random;

  constructor(
    config: WirelessConfig,
    private readonly window: { warmS: number; measureS: number; drainS: number },
    hooks: Partial<WirelessHooks<Stamp>>,
  ) {
    const ignore = () => undefined;
    const all = { received: ignore, dropped: ignore, broadcastOver: ignore, ...hooks };
    this.network = new Wireless(config, newWireless(config), this.loop, all);
    this.network.start();
    this.random = randomStream(config.seed, 'traffic');
  }

  draw([low, high]: readonly [number, number]): number {
    return low + (high - low) * uniform(this.random);
  }

  stamp(origin: number): Stamp {
    return { sentAt: this.loop.now, origin };
  }

  measured(time: Ns): boolean {
    return time >= fromS(this.window.warmS) && time < fromS(this.window.warmS + this.window.measureS);
  }

  /** Runs to the end, and gives the growth of each running total over the measuring window. */
  run(totals: () => number[] = () => []): number[] {
    const { warmS, measureS, drainS } = this.window;
    const [before, after] = [warmS, warmS + measureS, warmS + measureS + drainS].map((untilS) => {
      this.loop.run(fromS(untilS), (event) =>
        typeof event === 'function' ? event() : this.network.handle(event),
      );
      return totals();
    });
    return after!.map((total, i) => total - before![i]!);
  }
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;

function delaysMs(delays: Ns[]) {
  const sorted = Float64Array.from(delays).sort();
  const rank = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]! / 1e6;
  return { meanMs: mean(delays) / 1e6, p50Ms: rank(0.5), p95Ms: rank(0.95) };
}

/** The mean of each figure over seeds 1 to `seeds`. */
export function overSeeds<Key extends string>(seeds: number, run: (seed: number) => Record<Key, number>) {
  const runs = Array.from({ length: seeds }, (_, i) => run(i + 1));
  const means = { ...runs[0]! };
  for (const key of Object.keys(means) as Key[]) means[key] = mean(runs.map((figures) => figures[key]));
  return means;
}

export function saturation(point: { senders: number; payloadBytes: number; rateMbps: number }, seed: number) {
  const { senders, payloadBytes, rateMbps } = point;
  const { window, radio, radiusM, backlog, startS } = SATURATION;
  const config = { seed, movement: star(senders, radiusM), radio: { ...radio, rateMbps }, routing: STATIC };
  let arrived = 0;
  const refill = (node: number) => trial.network.send(node, 0, payloadBytes, trial.stamp(node));
  const trial: Trial = new Trial(config, window, {
    received(_sink, from) {
      arrived++;
      refill(from);
    },
    dropped: (_stamp, node) => refill(node),
  });
  for (let node = 1; node <= senders; node++) {
    const start = fromS(trial.draw(startS));
    for (let i = 0; i < backlog; i++) trial.loop.at(start, () => refill(node));
  }
  const counts = trial.network.frameCounts;
  const [delivered, attempts, acknowledged] = trial.run(() => [arrived, counts.unicast, counts.acknowledged]);
  return {
    goodputMbps: (8 * payloadBytes * delivered!) / window.measureS / 1e6,
    failure: 1 - acknowledged! / attempts!,
  };
}

/** Hooks for relays that take no time. */
function relaying(trial: () => Trial, bytes: number, arrived: (stamp: Stamp, hops: number) => void) {
  const received: WirelessHooks<Stamp>['received'] = (node, _from, stamp, envelope) => {
    if (node === envelope.destination) arrived(stamp, envelope.hops);
    else trial().network.forward(node, envelope, bytes, stamp);
  };
  return { received };
}

export function chain({ hops, routing }: { hops: number; routing: WirelessConfig['routing'] }, seed: number) {
  const { window, radio, spacingM, payloadBytes, periodS, startS } = CHAIN;
  const delays: Ns[] = [];
  let firstNs: Ns | undefined;
  const hooks = relaying(
    () => trial,
    payloadBytes,
    ({ sentAt }) => {
      firstNs ??= trial.loop.now - sentAt;
      if (trial.measured(sentAt)) delays.push(trial.loop.now - sentAt);
    },
  );
  const trial: Trial = new Trial({ seed, movement: line(hops + 1, spacingM), radio, routing }, window, hooks);
  let sent = 0;
  for (let s = trial.draw(startS); s < window.warmS + window.measureS; s += periodS) {
    if (trial.measured(fromS(s))) sent++;
    trial.loop.at(fromS(s), () => trial.network.send(0, hops, payloadBytes, trial.stamp(0)));
  }
  trial.run();
  return { delivery: delays.length / sent, p50Ms: delaysMs(delays).p50Ms, firstMs: firstNs! / 1e6 };
}

export function beacons(point: { vehicles: number; payloadBytes: number; rangeM: number }, seed: number) {
  const { vehicles, payloadBytes, rangeM } = point;
  const { window, radio, roadM, periodS, jitterS } = BEACONS;
  const movement = line(vehicles, roadM / (vehicles - 1));
  const delays: Ns[] = [];
  let due = 0;
  const trial: Trial = new Trial({ seed, movement, radio: { ...radio, rangeM }, routing: STATIC }, window, {
    broadcastOver(_sender, { sentAt }, { losses }) {
      if (!trial.measured(sentAt)) return;
      due += losses.length;
      for (const loss of losses) if (!loss) delays.push(trial.loop.now - sentAt);
    },
  });
  const beacon = (node: number, slotS: number) =>
    trial.loop.at(fromS(slotS + trial.draw([0, jitterS])), () => {
      trial.network.broadcast(node, payloadBytes, trial.stamp(node));
      beacon(node, slotS + periodS);
    });
  const nodes = Array.from({ length: vehicles }, (_, node) => node);
  for (const node of nodes) beacon(node, trial.draw([0, periodS]));
  const busyNs = trial.run(() => nodes.map((node) => trial.network.busyNs(node)));
  return { delivery: delays.length / due, busy: mean(busyNs) / fromS(window.measureS), ...delaysMs(delays) };
}

/** Hops on the shortest path now, or 0 if there is none. */
function shortestHops(network: Wireless<Stamp>, origin: number, destination: number): number {
  const hops = new Map([[origin, 0]]);
  for (const [node, count] of hops) {
    for (const neighbour of network.neighbours(node))
      if (!hops.has(neighbour)) hops.set(neighbour, count + 1);
    if (hops.has(destination)) break;
  }
  return hops.get(destination) ?? 0;
}

interface WaypointPoint {
  rangeM: number;
  start: 'uniform' | 'steady';
  hellos: boolean;
}

function waypointTotals({ rangeM, start, hellos }: WaypointPoint, seed: number) {
  const { window, radio, flows, payloadBytes, periodS, startS, flowS } = WAYPOINT;
  const movement = randomWaypoint({ ...WAYPOINT.movement, seed, start });
  const routing = { protocol: 'aodv', hellos } as const;
  const totals = {
    sent: 0,
    reachable: 0,
    arrived: 0,
    reachableArrived: 0,
    near: 0,
    relays: 0,
    fewestRelays: 0,
    delayNs: 0,
  };
  const hooks = relaying(
    () => trial,
    payloadBytes,
    ({ sentAt, reachable }, hops) => {
      if (!trial.measured(sentAt)) return;
      totals.arrived++;
      totals.reachableArrived += Number(reachable);
      totals.near += Number(hops - 1 < 5);
      totals.relays += hops - 1;
      totals.delayNs += trial.loop.now - sentAt;
    },
  );
  const trial: Trial = new Trial({ seed, movement, radio: { ...radio, rangeM }, routing }, window, hooks);

  function send(origin: number, destination: number): void {
    const shortest = shortestHops(trial.network, origin, destination);
    const reachable = shortest > 0;
    if (trial.measured(trial.loop.now)) {
      totals.sent++;
      totals.reachable += Number(reachable);
      totals.fewestRelays += Math.max(0, shortest - 1);
    }
    trial.network.send(origin, destination, payloadBytes, { ...trial.stamp(origin), reachable });
  }

  const stopS = window.warmS + window.measureS;
  function connect(s: number): void {
    const origin = Math.floor(trial.draw([0, movement.nodes]));
    const destination = (origin + Math.floor(trial.draw([1, movement.nodes]))) % movement.nodes;
    const endS = s + trial.draw(flowS);
    const tick = (nowS: number): void => {
      if (nowS >= stopS) return;
      if (nowS >= endS) return connect(nowS);
      trial.loop.at(fromS(nowS), () => {
        send(origin, destination);
        tick(nowS + periodS);
      });
    };
    tick(s);
  }
  for (let flow = 0; flow < flows; flow++) connect(trial.draw(startS));

  const counts = trial.network.frameCounts;
  const [unicast, broadcast, abandoned] = trial.run(() => [
    counts.unicast,
    counts.broadcast,
    counts.abandoned,
  ]);
  return { ...totals, unicast: unicast!, broadcast: broadcast!, abandoned: abandoned! };
}

/** Ratios of totals over all seeds, as in the reference. Frames are counted per run. */
export function waypoint(point: WaypointPoint, seeds: number) {
  const totals = overSeeds(seeds, (seed) => waypointTotals(point, seed));
  return {
    delivery: totals.arrived / totals.sent,
    deliveryIfReachable: totals.reachableArrived / totals.reachable,
    underFiveRelays: totals.near / totals.arrived,
    relays: totals.relays / totals.arrived,
    fewestRelays: totals.fewestRelays / totals.reachable,
    meanMs: totals.delayNs / totals.arrived / 1e6,
    unicast: totals.unicast,
    broadcast: totals.broadcast,
    abandoned: totals.abandoned,
  };
}
