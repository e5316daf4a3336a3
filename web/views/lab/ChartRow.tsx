import { useState } from 'react';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import type { ChartProps, ChartSet } from './worlds/world-view.ts';

interface Props extends ChartProps {
  sets: ChartSet[];
  /** The row opens on the set that has this chart. */
  lead?: ChartSet['charts'][number];
}

export function ChartRow({ sets, lead, ...props }: Props) {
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
        <ChartCard key={`${shown.name} ${i}`} {...chart(props)} />
      ))}
    </div>
  );
}
