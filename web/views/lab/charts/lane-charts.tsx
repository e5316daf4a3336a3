// The two forms that most of the Lab's charts take: a line for each lane, and a bar for each lane.
import { useEffect, useRef } from 'react';
import { valueText } from '../../../../sim/charts/axes.ts';
import { lanePaints } from '../../../../sim/charts/colors.ts';
import { outline, type Drawing } from '../../../../sim/charts/drawing.ts';
import type { LineFigure, Scale, Series } from '../../../../sim/charts/figure.ts';
import { lanesOfKind, type KindId } from '../../../../sim/kinds/index.ts';
import type { LaneResult, Result } from '../../../../sim/run/result.ts';
import type { Player } from '../../../state/player.ts';
import type { Chart } from '../../../ui/charts/ChartCard.tsx';
import { spotOf } from '../../../ui/charts/Plot.tsx';
import type { ChartProps } from '../worlds/world-view.ts';

export const SIMULATED = ['All figures are simulated.'];

/** The lanes with their colours, and with the keys that their kind of scenario adds. */
export function lanesOf<Id extends KindId = never>(result: Result, ...kinds: Id[]) {
  const lanes = lanesOfKind(result, ...kinds);
  const colors = lanePaints(lanes);
  return lanes.map((lane, i) => ({ ...lane, color: colors[i]! }));
}

export const eachLane = <Lane extends LaneResult>(lanes: Lane[], figure: (lane: Lane) => string): string =>
  lanes.map((lane) => `${lane.label} ${figure(lane)}`).join('; ');

export const fromZero = (title: string, unit: string, atLeast = 0): Scale => ({
  title,
  unit,
  scale: 'linear',
  reach: [0, atLeast],
});

/** It moves by setting an attribute, so that playing causes no React render. A click on the plot moves it. */
function Playhead({ player, drawing: { x, plot } }: { player: Player; drawing: Drawing }) {
  const line = useRef<SVGLineElement>(null);
  useEffect(() => {
    const follow = () =>
      line.current?.setAttribute('transform', `translate(${x(player.time / 1e9).toFixed(1)})`);
    follow();
    return player.subscribe(follow);
  }, [player, x]);
  return (
    <g data-playhead>
      <line ref={line} className="playhead" y1={plot.top} y2={plot.bottom} />
      <path
        className="seek"
        d={outline(plot)}
        onClick={(event) => player.seek(1e9 * x.invert(spotOf(event)[0]))}
      />
    </g>
  );
}

type LaneLines = Pick<Chart, 'name' | 'sentence'> &
  Omit<LineFigure, 'type' | 'x' | 'notes'> &
  Partial<LineFigure>;

/** Without an `x`, the lines run over the time of the run, and the playhead crosses them. */
export function laneLines({ result, player }: ChartProps, { name, sentence, ...figure }: LaneLines): Chart {
  const { warmupS, durationS, drainS } = result.scenario;
  const time = fromZero('Time', 's', warmupS + durationS + drainS);
  return {
    name,
    sentence,
    figure: { type: 'lines', x: time, notes: SIMULATED, ...figure },
    overlay: figure.x ? undefined : (drawing) => <Playhead {...{ player, drawing }} />,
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
): Chart {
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
