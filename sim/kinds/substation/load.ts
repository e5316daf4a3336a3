// How busy each link and each processor is while the traffic counts, and what the verdict says of that.
import { greatest, group, max, sort } from 'd3-array';
import { duration, listed, percent, plural, shortList } from '../../base/wording.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import type { LanLink, PortUse } from '../../net/link.ts';
import { trafficEnd } from '../../run/common-params.ts';
import type { LaneServices, LaneTable } from '../../run/kind.ts';
import { metric, type LaneMetric } from '../../run/metrics.ts';
import { missedShare } from '../../run/misses.ts';
import type { LaneResult } from '../../run/result.ts';
import type { StationMessage } from './publishers.ts';
import type { Station } from './station.ts';

export interface LinkLoad {
  name: string;
  /** The share of its capacity that its busier direction is offered, background load included. It may exceed 1. */
  load: number;
  /** The frames that found a queue full. */
  dropped: number;
  /** Null if the link is whole. */
  failedAtS: number | null;
}

export interface LoadResult {
  /** The largest share of any link's capacity that is used. This and the next are null until the warm-up ends. */
  peakUtilisation: number | null;
  peakProcessorLoad: number | null;
  links: LinkLoad[];
  /** The share of its time that each device's cores, or its busiest engine, spend on authentication and precomputation. */
  processorLoads: { name: string; load: number }[];
  /** The devices whose cores cannot keep up with the samples and heartbeats alone. */
  overloadedProcessors: string[];
}

export interface LoadEvent {
  type: 'load-reading';
}

/** Running totals at one time. */
interface Reading {
  at: Ns;
  ports: Omit<PortUse, 'cable'>[];
  /** By device, how long its cores and each of its engines have worked. */
  workedNs: Ns[][];
}

/** The readings at the start and at the end of the counted traffic. */
export type LoadState = Reading[];

const STATED_HOPS = 'the line of switches for stated hops';

export class LoadMeter {
  constructor(
    private readonly station: Station,
    private readonly state: LoadState,
    private readonly services: LaneServices<LoadEvent, StationMessage>,
    private readonly link: Pick<LanLink<never>, 'portUse'>,
  ) {}

  start(): void {
    const { scenario } = this.station;
    for (const at of [fromS(scenario.warmupS), trafficEnd(scenario)])
      this.services.clock.at(at, { type: 'load-reading' });
  }

  takeReading(): void {
    this.state.push(this.reading());
  }

  report(): Omit<LoadResult, 'overloadedProcessors'> {
    const { scene } = this.station;
    const [first, last = this.reading()] = this.state;
    if (!first || first.at === last.at)
      return { peakUtilisation: null, peakProcessorLoad: null, links: [], processorLoads: [] };
    const spanNs = last.at - first.at;
    const cables = this.link.portUse().map(({ cable }) => cable);
    const portsOf = group(cables.keys(), (port) => cables[port]);
    const loadOf = (name: string, ports: number[] = [], failsAt = Infinity): LinkLoad => {
      const increases = (key: keyof Reading['ports'][number]) =>
        ports.map((port) => last.ports[port]![key] - first.ports[port]![key]);
      return {
        name,
        load: Math.max(0, ...increases('offeredNs')) / spanNs,
        dropped: increases('dropped').reduce((sum, count) => sum + count, 0),
        failedAtS: failsAt <= last.at ? failsAt / 1e9 : null,
      };
    };
    const links = scene.links.map(({ name, ends, failsAt }) => loadOf(name, portsOf.get(ends), failsAt));
    if (portsOf.has(undefined)) links.push(loadOf(STATED_HOPS, portsOf.get(undefined)));
    const processorLoads = last.workedNs.map((worked, node) => ({
      name: scene.devices[node]!.name,
      load: max(worked, (ns, i) => ns - first.workedNs[node]![i]!)! / spanNs,
    }));
    return {
      peakUtilisation: Math.min(
        1,
        max(links, ({ load }) => load)!,
      ),
      peakProcessorLoad: max(processorLoads, ({ load }) => load)!,
      links,
      processorLoads,
    };
  }

  private reading(): Reading {
    const { clock, auth } = this.services;
    const hosts = this.station.scene.devices.filter(({ role }) => role !== 'switch');
    return {
      at: clock.now,
      ports: this.link.portUse().map(({ offeredNs, dropped }) => ({ offeredNs, dropped })),
      workedNs: hosts.map((_, node) => auth.workedNs(node)),
    };
  }
}

export const loadMetrics: LaneMetric<LoadResult>[] = [
  metric('peakUtilisation', 'Utilisation of the busiest link', 'share', 'lower'),
  metric('peakProcessorLoad', 'Load of the busiest processor', 'share', 'lower'),
];

function busiest(loads: { name: string; load: number }[]): string {
  const most = greatest(loads, ({ load }) => load);
  return most?.load ? most.name : '–';
}

const LOAD: LaneTable<LoadResult> = {
  caption: 'Load',
  columns: {
    'busiest link': ({ links }) => busiest(links),
    utilisation: 'peakUtilisation',
    'busiest processor': ({ processorLoads }) => busiest(processorLoads),
    'time on authentication': 'peakProcessorLoad',
  },
};

/** A result that an earlier release stored has no loads. */
export const loadTables = ([lane]: Partial<LoadResult>[]) => (lane!.links ? [LOAD] : []);

type LoadedLane = LaneResult & LoadResult;

/** A processor that is this busy is overloaded, if its lane misses deadlines. It may be idle until its first message. */
const SATURATED = 0.98;

function linkOverload({ links }: LoadedLane): string | undefined {
  const overloaded = links.filter(({ load, dropped }) => load > 1 || dropped > 0);
  const worst = greatest(overloaded, ({ load }) => load);
  if (!worst) return undefined;
  const others =
    overloaded.length > 1
      ? `, as ${overloaded.length > 2 ? 'are' : 'is'} ${plural(overloaded.length - 1, 'other link')}`
      : '';
  const how = worst.load > 1 ? `with ${percent(worst.load, 1)} of its capacity` : 'in bursts';
  return `the link “${worst.name}” is overloaded ${how}${others}`;
}

function processorOverload(lane: LoadedLane): string | undefined {
  const saturated =
    missedShare(lane) > 0
      ? lane.processorLoads.filter(({ load }) => load >= SATURATED).map(({ name }) => name)
      : lane.overloadedProcessors;
  if (saturated.length === 0) return undefined;
  return saturated.length > 1
    ? `the processors of ${shortList(saturated)} are overloaded`
    : `the processor of ${saturated[0]!} is overloaded`;
}

/** Lanes with the same overload share a sentence. */
const overloads = (lanes: LoadedLane[], clauseOf: (lane: LoadedLane) => string | undefined) =>
  [...group(lanes, clauseOf)].flatMap(([clause, same]) =>
    clause ? `Under ${listed(same.map(({ label }) => label))} ${clause}.` : [],
  );

function failures(lanes: LoadedLane[]): string[] {
  const failed = sort(
    lanes[0]!.links.filter(({ failedAtS }) => failedAtS !== null),
    ({ failedAtS }) => failedAtS,
  ).map(({ name, failedAtS }) => `“${name}” at ${duration(1e6 * failedAtS!)}`);
  if (failed.length === 0) return [];
  // A frame whose other copy is lost in another way has that cause, although the failure took away its spare.
  const isHarmless = lanes.every(({ outcomes }) => outcomes.lost === 0);
  const what = failed.length > 1 ? `${failed.length} links fail` : 'A link fails';
  return [`${what} (${shortList(failed)})${isHarmless ? ', and no message is lost through that' : ''}.`];
}

export const loadRemarks = (lanes: LoadedLane[]): string[] => [
  ...failures(lanes),
  ...overloads(lanes, linkOverload),
  ...overloads(lanes, processorOverload),
];
