// Charts of the radio channel for vehicles, and of the routes of an ad hoc network.
import { range } from 'd3-array';
import { ratio, sum } from '../../../base/math.ts';
import { valueInUnit } from '../../../base/units.ts';
import { percent } from '../../../base/wording.ts';
import type { VehicularResult } from '../../../kinds/vehicular/measures.ts';
import type { LaneResult, Result } from '../../../run/result.ts';
import { bytesChart } from './costs.ts';
import {
  durationBars,
  eachLane,
  fromZero,
  laneBars,
  laneLines,
  lanesOf,
  peaksOf,
  seriesOf,
  type ChartSet,
  type LabChart,
} from './lane-charts.ts';

/** Steps are shorter than the period of the traffic, which would otherwise show as a ripple. */
const STEPS_AVERAGED = 5;

/** The line ends when the traffic does, so that it is named at its working level. */
function smoothed({ scenario }: Result, lane: LaneResult, key: string, highKey?: string) {
  const series = lane.series.filter(({ timeS }) => timeS <= scenario.warmupS + scenario.durationS);
  return range(Math.floor(series.length / STEPS_AVERAGED)).map((i) => {
    const points = series.slice(i * STEPS_AVERAGED, (i + 1) * STEPS_AVERAGED);
    const values = (name: string) => points.map((point) => point[name]!);
    return {
      x: points.at(-1)!.timeS,
      y: sum(values(key)) / STEPS_AVERAGED,
      high: highKey === undefined ? undefined : Math.max(...values(highKey)),
    };
  });
}

const distanceChart: LabChart = (props) => {
  const lanes = lanesOf(props.result, 'vehicular');
  const overall = ({ byDistance }: VehicularResult) =>
    percent(sum(byDistance.map(({ onTime }) => onTime)), sum(byDistance.map(({ expected }) => expected)));
  return laneLines(props, {
    name: 'distance',
    title: 'Delivery by distance',
    subtitle: 'verified on time',
    sentence: `Verified on time, over all distances: ${eachLane(lanes, overall)}.`,
    x: fromZero('Distance', 'm', lanes[0]!.byDistance.at(-1)!.toM),
    y: fromZero('On time', '%', 100),
    series: seriesOf(lanes, ({ byDistance }) =>
      byDistance.flatMap(({ fromM, toM, expected, onTime }) =>
        expected > 0 ? { x: (fromM + toM) / 2, y: (100 * onTime) / expected } : [],
      ),
    ),
  });
};

const channelChart: LabChart = (props) => {
  const lanes = lanesOf(props.result, 'vehicular', 'adhoc');
  return laneLines(props, {
    name: 'channel',
    title: 'Channel load',
    subtitle: 'share of the time that it is busy',
    sentence: `Mean channel load: ${eachLane(lanes, ({ channelLoad }) => percent(channelLoad, 1))}.`,
    y: fromZero('Busy', '%', 100),
    series: seriesOf(lanes, (lane) =>
      smoothed(props.result, lane, 'channelLoad').map(({ x, y }) => ({ x, y: 100 * y })),
    ),
  });
};

const backlogChart: LabChart = (props) => {
  const lanes = lanesOf(props.result);
  return laneLines(props, {
    name: 'backlog',
    title: 'Verify backlog',
    subtitle: 'messages: mean, up to the longest',
    sentence: `The longest queue at a processor: ${peaksOf(lanes, 'longestBacklog')}.`,
    y: fromZero('Mean backlog', '', 10),
    highTitle: 'Longest',
    series: seriesOf(lanes, (lane) => smoothed(props.result, lane, 'backlog', 'longestBacklog')),
  });
};

const travelChart: LabChart = ({ result }) =>
  laneBars(lanesOf(result, 'vehicular'), {
    name: 'travel',
    title: 'Delay as metres driven',
    subtitle: 'mean · most',
    unit: 'm',
    values: ({ travelledM }) => [travelledM.mean, travelledM.max ?? 0],
  });

export const CHANNEL_CHARTS: ChartSet = {
  name: 'Channel',
  charts: [distanceChart, channelChart, backlogChart, travelChart],
};

const meanGaps = (lanes: (LaneResult & VehicularResult)[]) =>
  eachLane(lanes, ({ verifiedGapUs }) => valueInUnit(verifiedGapUs?.mean ?? null, 'µs'));

const gapByDistanceChart: LabChart = (props) => {
  const lanes = lanesOf(props.result, 'vehicular');
  return laneLines(props, {
    name: 'gap-by-distance',
    title: 'Update gap by distance',
    subtitle: 'between verified messages',
    sentence: `Mean time between verified messages from one neighbour: ${meanGaps(lanes)}.`,
    x: fromZero('Distance', 'm', lanes[0]!.byDistance.at(-1)!.toM),
    y: { title: 'Mean gap', unit: 'ms', scale: 'log', reach: [100, 1000] },
    series: seriesOf(lanes, ({ byDistance }) =>
      byDistance.flatMap(({ fromM, toM, verifiedGapUs }) =>
        verifiedGapUs ? { x: (fromM + toM) / 2, y: verifiedGapUs / 1000 } : [],
      ),
    ),
  });
};

const gapChart: LabChart = ({ result }) =>
  laneBars(lanesOf(result, 'vehicular'), {
    name: 'gap',
    title: 'Update gap',
    subtitle: 'median · 99th percentile',
    unit: 'µs',
    // Where nothing was verified, the percentiles are only the length of the run.
    values: ({ verifiedGapUs: gap }) => (gap?.mean ? [gap.p50, gap.p99 ?? 0] : [null]),
  });

export const UPDATE_CHARTS: ChartSet = { name: 'Gaps', charts: [gapByDistanceChart, gapChart] };

const routeLengthChart: LabChart = (props) => {
  const lanes = lanesOf(props.result);
  const lengths = range(Math.max(3, ...lanes.map(({ relays }) => relays.length)));
  return laneLines(props, {
    name: 'routes',
    title: 'Route lengths',
    subtitle: 'share of delivered packets',
    sentence: `Packets that passed fewer than five relays: ${eachLane(lanes, ({ relays }) => percent(sum(relays.slice(0, 5)), sum(relays)))}.`,
    x: { title: 'Relays passed', scale: 'category', names: lengths.map(String) },
    y: fromZero('Share', '%', 10),
    dots: true,
    series: seriesOf(lanes, ({ relays }) =>
      lengths.map((x) => ({ x, y: 100 * ratio(relays[x] ?? 0, sum(relays)) })),
    ),
    table: {
      columns: ['scheme', 'relays', 'packets'],
      rows: lanes.flatMap(({ label, relays }) => relays.map((packets, length) => [label, length, packets])),
    },
  });
};

const cpuChart: LabChart = ({ result }) =>
  laneBars(lanesOf(result, 'vehicular', 'adhoc'), {
    name: 'cpu',
    title: 'CPU time per node',
    subtitle: 'mean · busiest',
    unit: 'µs',
    values: ({ cpuMs }) => [(1000 * sum(cpuMs)) / cpuMs.length, 1000 * Math.max(...cpuMs)],
  });

const timingChart: LabChart = ({ result }) =>
  result.scenario.traffic === 'request-reply'
    ? durationBars(
        lanesOf(result, 'adhoc'),
        'round-trip',
        'Round-trip time',
        ({ roundTripUs }) => roundTripUs,
      )
    : laneBars(lanesOf(result, 'adhoc'), {
        name: 'jitter',
        title: 'Jitter',
        subtitle: 'mean change in latency',
        unit: 'µs',
        values: ({ jitterUs }) => [jitterUs],
      });

/** Along a signed path the lanes differ in how their bytes grow, and otherwise in their throughput. */
const volumeChart: LabChart = (props) =>
  props.result.scenario.protocol === 'path'
    ? bytesChart(props)
    : laneBars(lanesOf(props.result, 'adhoc'), {
        name: 'throughput',
        title: 'Throughput',
        subtitle: 'payload, over all flows',
        unit: 'KB/s',
        values: ({ throughputKBps }) => [throughputKBps],
      });

export const ROUTE_CHARTS: ChartSet = {
  name: 'Routes',
  charts: [routeLengthChart, cpuChart, timingChart, volumeChart],
};
