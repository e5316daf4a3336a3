import { useEffect, useRef } from 'react';
import { outline, type Drawing } from '../../../sim/charts/drawing.ts';
import type { RunChart } from '../../../sim/features/lab/charts/lane-charts.ts';
import type { Player } from '../../state/player.ts';
import type { Chart } from '../../ui/charts/ChartCard.tsx';
import { spotOf } from '../../ui/charts/Plot.tsx';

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

export const withPlayhead = ({ overTime, ...chart }: RunChart, player: Player): Chart => ({
  ...chart,
  overlay: overTime ? (drawing) => <Playhead {...{ player, drawing }} /> : undefined,
});
