// The charts that every kind of scenario has.
import { scaleLog } from 'd3-scale';
import { schemeById } from '../../../auth/registry.ts';
import { duration, number } from '../../../base/wording.ts';
import type { Bar } from '../../../charts/figure.ts';
import { fromS } from '../../../engine/time.ts';
import { trafficEnd } from '../../../run/common-params.ts';
import type { LaneResult } from '../../../run/result.ts';
import {
  eachLane,
  fromZero,
  laneLines,
  lanesOf,
  seriesOf,
  SIMULATED,
  type ChartSet,
  type LabChart,
} from './lane-charts.ts';

/** A logarithmic axis has no zero. */
const FLOOR_US = 1;

export const latencyChart: LabChart = (props) => {
  const { result, deadline } = props;
  const series = seriesOf(lanesOf(result), (lane) =>
    lane.series.flatMap(({ timeS, p50Us, p99Us }) =>
      p50Us === null ? [] : { x: timeS, y: p50Us, high: p99Us! },
    ),
  );
  const values = series.flatMap(({ points }) => points.flatMap(({ y, high }) => [y!, high!]));
  const all = [deadline.value, ...values].map((us) => Math.max(FLOOR_US, us));
  // The axis ends at whole powers of ten, so that it seldom moves while the run is computed.
  const reach = scaleLog([Math.min(...all) / 1.1, 1.1 * Math.max(...all)], [0, 1])
    .nice()
    .domain();
  const time = (us: number | null) => (us === null ? 'none' : duration(us));
  return laneLines(props, {
    name: 'latency',
    title: 'Latency',
    subtitle: 'median, and up to the 99th percentile',
    sentence: `Median and 99th percentile: ${eachLane(result.lanes, ({ latencyUs }) => `${time(latencyUs.p50)} and ${time(latencyUs.p99)}`)}.`,
    y: { title: 'Median', unit: 'µs', scale: 'log', reach, limits: [deadline] },
    highTitle: '99th percentile',
    series,
  });
};

const sentNothing = (lane: LaneResult) => lane.payloadBytesPerMessage === null;
const overhead = (lane: LaneResult) => (lane.authBytesPerMessage ?? 0) + (lane.controlBytesPerMessage ?? 0);
const bytes = (count: number) => `${number(Math.round(count))} B`;

export const bytesChart: LabChart = ({ result, frameBytes }) => {
  const lanes = lanesOf(result);
  const bars = lanes.map((lane): Bar => {
    const [payload, added] = [lane.payloadBytesPerMessage ?? 0, overhead(lane)];
    return {
      label: lane.label,
      color: lane.color,
      parts: [
        { name: 'payload', value: payload, fill: 'grey' },
        { name: 'overhead', value: added },
      ],
      text: sentNothing(lane) ? '–' : added > 0 ? `+${bytes(added)}` : bytes(payload),
    };
  });
  return {
    name: 'bytes',
    sentence: `Authenticators and key material add: ${eachLane(lanes, (lane) => (sentNothing(lane) ? 'sent nothing' : bytes(overhead(lane))))}.`,
    figure: {
      type: 'bars',
      title: 'Bytes per message',
      subtitle: 'payload + overhead',
      x: { ...fromZero('Size', 'B'), limit: { label: 'one frame', value: frameBytes } },
      bars,
      notes: SIMULATED,
      table: {
        columns: ['scheme', 'payload B', 'authenticator B', 'key material B', 'on the wire B', 'frames'],
        rows: lanes.map((lane) => [
          lane.label,
          lane.payloadBytesPerMessage,
          lane.authBytesPerMessage,
          lane.controlBytesPerMessage,
          lane.wireBytesPerMessage,
          lane.framesPerMessage,
        ]),
      },
    },
  };
};

const NOTHING = 'Nothing is precomputed.';

const reserveChart: LabChart = (props) => {
  const { scenario } = props.result;
  const lanes = lanesOf(props.result).flatMap(({ label, color, scheme, series }) => {
    // Every reserve fills up once the traffic has ended, which says nothing about whether it keeps up.
    const points = series.flatMap(({ timeS, reserve }) =>
      reserve === null || fromS(timeS) > trafficEnd(scenario) ? [] : { x: timeS, y: 100 * reserve },
    );
    if (points.length === 0) return [];
    const stock = schemeById(scheme).capabilities.reserve!;
    const lowest = `${label} ${Math.round(Math.min(...points.map(({ y }) => y)))}% of its ${stock}`;
    return { lowest, line: { label, detail: stock, color, points: [{ x: 0, y: 100 }, ...points] } };
  });
  const lowest = lanes.map((lane) => lane.lowest).join('; ');
  return laneLines(props, {
    name: 'reserve',
    title: 'Precomputed reserve',
    subtitle: 'emptiest sender',
    sentence: lowest ? `The least that a sender has left: ${lowest}.` : NOTHING,
    captions: lowest ? [] : [NOTHING],
    y: fromZero('Left', '%', 100),
    series: lanes.map(({ line }) => line),
  });
};

export const COSTS: ChartSet = { name: 'Time and cost', charts: [latencyChart, bytesChart, reserveChart] };
