// The two forms that most of the Lab's charts take: a line for each lane, and a bar for each lane.
import { number } from '../../../base/wording.ts';
import { valueText } from '../../../charts/axes.ts';
import { lanePaints } from '../../../charts/colors.ts';
import type { Figure, Limit, LineFigure, Scale, Series } from '../../../charts/figure.ts';
import { lanesOfKind, type KindId } from '../../../kinds/index.ts';
import type { LaneResult, Result } from '../../../run/result.ts';

export interface RunChart {
  /** The name of its files. */
  name: string;
  /** What it shows, for those who cannot see it. */
  sentence: string;
  figure: Figure;
  /** Whether its x axis is the time of the run, which the Lab's playhead crosses. */
  overTime?: boolean;
}

export interface ChartProps {
  result: Result;
  deadline: Limit;
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
}

export type LabChart = (props: ChartProps) => RunChart;

/** A row of charts. */
export interface ChartSet {
  name: string;
  /** Whether the row turns to this set when an attack is added. */
  showsAttacks?: boolean;
  charts: LabChart[];
}

export const SIMULATED = ['All figures are simulated.'];

/** The lanes with their colours, and with the keys that their kind of scenario adds. */
export function lanesOf<Id extends KindId = never>(result: Result, ...kinds: Id[]) {
  const lanes = lanesOfKind(result, ...kinds);
  const colors = lanePaints(lanes);
  return lanes.map((lane, i) => ({ ...lane, color: colors[i]! }));
}

export const eachLane = <Lane extends LaneResult>(lanes: Lane[], figure: (lane: Lane) => string): string =>
  lanes.map((lane) => `${lane.label} ${figure(lane)}`).join('; ');

/** Each lane's greatest value of one key of its series, in words. */
export const peaksOf = (lanes: LaneResult[], key: string): string =>
  eachLane(lanes, ({ series }) => number(Math.max(0, ...series.map((point) => point[key]!))));

export const fromZero = (title: string, unit: string, atLeast = 0): Scale => ({
  title,
  unit,
  scale: 'linear',
  reach: [0, atLeast],
});

type LaneLines = Pick<RunChart, 'name' | 'sentence'> &
  Omit<LineFigure, 'type' | 'x' | 'notes'> &
  Partial<LineFigure>;

/** Without an `x`, the lines run over the time of the run. */
export function laneLines({ result }: ChartProps, { name, sentence, ...figure }: LaneLines): RunChart {
  const { warmupS, durationS, drainS } = result.scenario;
  const time = fromZero('Time', 's', warmupS + durationS + drainS);
  return {
    name,
    sentence,
    figure: { type: 'lines', x: time, notes: SIMULATED, ...figure },
    overTime: !figure.x,
  };
}

export const seriesOf = <Lane extends Pick<Series, 'label' | 'color'>>(
  lanes: Lane[],
  points: (lane: Lane) => Series['points'],
): Series[] => lanes.map((lane) => ({ label: lane.label, color: lane.color, points: points(lane) }));

interface LaneBars<Lane> {
  name: string;
  title: string;
  unit: string;
  subtitle: string;
  /** A lane's value, and perhaps the greatest of which it is the mean. */
  values: (lane: Lane) => [value: number | null, high?: number];
}

export function laneBars<Lane extends Pick<Series, 'label' | 'color'>>(
  lanes: Lane[],
  { name, title, subtitle, unit, values }: LaneBars<Lane>,
): RunChart {
  const x = fromZero(title, unit);
  const bars = lanes.map((lane) => {
    const [value, high] = values(lane);
    const texts =
      value === null
        ? ['none']
        : [value, ...(high === undefined ? [] : [high])].map((one) => valueText(x, one));
    const parts = value === null ? [] : [{ name: title, value }];
    return { label: lane.label, color: lane.color, parts, high, text: texts.join(' · ') };
  });
  return {
    name,
    sentence: `${title}, ${subtitle}: ${bars.map(({ label, text }) => `${label} ${text}`).join('; ')}.`,
    figure: { type: 'bars', title, subtitle, x, bars, highTitle: 'Greatest', notes: SIMULATED },
  };
}

/** Bars of a duration's mean, each with a mark at the longest. */
export const durationBars = <Lane extends Pick<Series, 'label' | 'color'>>(
  lanes: Lane[],
  name: string,
  title: string,
  durationUs: (lane: Lane) => { mean: number | null; max: number | null },
): RunChart =>
  laneBars(lanes, {
    ...{ name, title, subtitle: 'mean · longest', unit: 'µs' },
    values: (lane) => [durationUs(lane).mean, durationUs(lane).max ?? 0],
  });
