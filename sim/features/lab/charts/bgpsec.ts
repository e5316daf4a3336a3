// Charts of routing: the size of signatures, convergence, verification and hijacks.
import type { BgpsecResult } from '../../../kinds/bgpsec/measures.ts';
import { bySizes, crossovers } from '../../../kinds/bgpsec/wording.ts';
import { latencyChart } from './costs.ts';
import {
  durationBars,
  fromZero,
  laneBars,
  laneLines,
  lanesOf,
  peaksOf,
  seriesOf,
  type ChartSet,
  type LabChart,
} from './lane-charts.ts';

const MOST_CAPTIONS = 2;

const verifies = (lane: BgpsecResult) => lane.verifies !== 'never';

const pathBytesChart: LabChart = (props) => {
  const lanes = lanesOf(props.result, 'bgpsec');
  const distinct = bySizes(lanes);
  const crossed = crossovers(lanes).sort((a, b) => b.hops - a.hops);
  const sentences = crossed.map(
    ({ shorter, longer, hops }) => `${shorter} is shorter than ${longer} from ${hops} signers.`,
  );
  return laneLines(props, {
    name: 'path-bytes',
    title: 'Signature bytes',
    subtitle: 'by signers on the path',
    sentence: sentences.join(' ') || 'No scheme’s signatures overtake another’s on these paths.',
    captions: crossed
      .slice(0, MOST_CAPTIONS)
      .map(({ shorter, longer, hops }) => `${shorter} < ${longer} from ${hops}`),
    notes: ['The sizes are exact. The attribute adds the path, key identifiers and lengths of RFC 8205.'],
    x: fromZero('Signers', ''),
    y: { title: 'Signatures', unit: 'B', scale: 'log', reach: [50, 1000] },
    series: seriesOf(
      lanes.filter((lane) => distinct.includes(lane) && verifies(lane)),
      ({ pathBytes }) => pathBytes.map(({ hops, signatures }) => ({ x: hops, y: signatures })),
    ),
    table: {
      columns: ['scheme', 'signers', 'signature bytes', 'attribute bytes'],
      rows: lanes.flatMap(({ label, pathBytes }) =>
        pathBytes.map(({ hops, signatures, attribute }) => [label, hops, signatures, attribute]),
      ),
    },
  });
};

const convergenceChart: LabChart = ({ result }) => {
  // A lane that leaves updates unsent settles sooner only because it does less.
  const lanes = lanesOf(result, 'bgpsec').map((lane) =>
    lane.tooLong > 0 ? { ...lane, label: `${lane.label}, cut off` } : lane,
  );
  const failed = lanes.some(({ recoveryUs }) => recoveryUs !== null);
  const cutShort = lanes.some(({ converged }) => !converged) ? ', at least' : '';
  return laneBars(lanes, {
    name: 'convergence',
    title: 'Convergence time',
    subtitle: (failed ? 'after a link failure' : 'mean · longest') + cutShort,
    unit: 'µs',
    values: ({ recoveryUs, convergenceUs: { mean, max } }) => (failed ? [recoveryUs] : [mean, max ?? 0]),
  });
};

/** A lane that never verifies has no such time, and is left out. */
const unverifiedChart: LabChart = ({ result }) =>
  durationBars(
    lanesOf(result, 'bgpsec').filter(verifies),
    'unverified',
    'In use unverified',
    ({ unverifiedUse: { forUs } }) => forUs,
  );

const hijackTimeChart: LabChart = ({ result }) =>
  durationBars(lanesOf(result, 'bgpsec'), 'hijack-time', 'Time hijacked', ({ hijack: { forUs } }) => forUs);

const hijackReachChart: LabChart = ({ result }) =>
  laneBars(lanesOf(result, 'bgpsec'), {
    name: 'hijack-reach',
    title: 'Routers hijacked',
    subtitle: 'if only for a moment',
    unit: '',
    values: ({ hijack }) => [hijack.routers],
  });

/** A chart of one of the counts in a lane's series. Each point is the peak of its step. */
const countChart =
  (key: string, name: string, title: string, subtitle: string): LabChart =>
  (props) => {
    const lanes = lanesOf(props.result);
    return laneLines(props, {
      ...{ name, title, subtitle },
      sentence: `The most ${subtitle}: ${peaksOf(lanes, key)}.`,
      y: fromZero(title, '', 10),
      series: seriesOf(lanes, ({ series }) => series.map((point) => ({ x: point.timeS, y: point[key]! }))),
    });
  };

const backlogChart = countChart('backlog', 'backlog', 'Backlog', 'updates to verify');
const hijackChart = countChart('hijackedRoutes', 'hijacked', 'Hijacked', 'routes in use at one time');

export const BGPSEC_CHARTS: ChartSet[] = [
  { name: 'Routing', charts: [pathBytesChart, convergenceChart, backlogChart, unverifiedChart] },
  {
    name: 'Hijacks',
    showsAttacks: true,
    charts: [hijackChart, hijackTimeChart, latencyChart, hijackReachChart],
  },
];
