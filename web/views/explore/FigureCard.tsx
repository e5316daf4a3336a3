// A figure on the screen. The same figure is what Export sets for print.
import type { Figure } from '../../../sim/charts/figure.ts';
import { ChartCard, type ChartData } from '../../ui/charts/ChartCard.tsx';
import { Curves } from './Curves.tsx';
import type { Looks } from './picture.ts';
import type { Pointer } from './pointer.ts';
import { WinnerMap } from './WinnerMap.tsx';

function tableOf(figure: Figure): ChartData {
  const { x, y } = figure;
  if (figure.type === 'map') {
    const rows = figure.cells.flatMap((row, up) =>
      row.flatMap((cell, across) =>
        cell === null ? [] : [[x.names![across]!, y.names![up]!, figure.regions[cell]!.label]],
      ),
    );
    return { columns: [x.title, y.title, 'Best'], rows };
  }
  const bounded = figure.series.some(({ points }) => points.some(({ low }) => low !== undefined));
  return {
    columns: ['Scheme', x.title, y.title, ...(bounded ? ['95% interval from', 'to'] : []), 'Cannot win'],
    rows: figure.series.flatMap(({ label, points, cannotWin }) =>
      points.map((one) => [
        label,
        x.names?.[one.x] ?? one.x,
        one.y,
        ...(bounded ? [one.low ?? null, one.high ?? null] : []),
        (figure.type === 'cdf' ? cannotWin : one.cannotWin) ?? null,
      ]),
    ),
  };
}

interface Props {
  name: string;
  figure: Figure;
  subtitle: string;
  sentence: string;
  looks: Looks;
  pointer?: Pointer;
}

export function FigureCard({ name, figure, subtitle, sentence, looks, pointer }: Props) {
  return (
    <ChartCard
      name={`explore-${name}`}
      title={figure.title}
      subtitle={subtitle}
      sentence={sentence || `${figure.title}.`}
      origin={figure.type === 'cdf' ? '' : figure.notes.join(' ')}
      data={() => tableOf(figure)}
    >
      {(size) =>
        figure.type === 'map' ? (
          <WinnerMap {...size} {...{ figure, looks }} pointer={pointer!} />
        ) : (
          <Curves {...size} {...{ figure, looks, pointer }} />
        )
      }
    </ChartCard>
  );
}
