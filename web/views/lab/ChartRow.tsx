import { useState } from 'react';
import type { ChartProps, ChartSet } from '../../../sim/features/lab/charts/lane-charts.ts';
import type { Player } from '../../state/player.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { withPlayhead } from './Playhead.tsx';

interface Props extends ChartProps {
  sets: ChartSet[];
  player: Player;
  /** The row opens on the set that has this chart. */
  lead?: ChartSet['charts'][number];
}

export function ChartRow({ sets, lead, player, ...props }: Props) {
  const [chosen, setChosen] = useState(sets.find(({ charts }) => lead && charts.includes(lead))?.name);
  const shown = sets.find(({ name }) => name === chosen) ?? sets[0]!;
  return (
    <div className="chart-row">
      {sets.length > 1 && (
        <Tabs
          label="Charts"
          className="chart-sets"
          tabs={sets.map(({ name }) => ({ id: name, name }))}
          current={shown.name}
          onChange={setChosen}
        />
      )}
      {shown.charts.map((chart, i) => (
        <ChartCard key={`${shown.name} ${i}`} {...withPlayhead(chart(props), player)} />
      ))}
    </div>
  );
}
