import { useState } from 'react';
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
        <div className="chart-sets" role="group" aria-label="Charts">
          {sets.map(({ name }) => (
            <button key={name} aria-pressed={name === shown.name} onClick={() => setChosen(name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      {shown.charts.map((Chart, i) => (
        <Chart key={`${shown.name} ${i}`} {...props} />
      ))}
    </div>
  );
}
