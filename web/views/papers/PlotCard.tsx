import { lanePaints } from '../../../sim/charts/colors.ts';
import type { LineFigure } from '../../../sim/charts/figure.ts';
import type { PaperSeries, Plot } from '../../../sim/features/papers/paper.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';

function figureOf({ title, after, origin, x, y }: Plot, lines: PaperSeries[]): LineFigure {
  // A published line takes the colour of the line of ours before it.
  const colors = lanePaints(lines.filter(({ published }) => !published));
  let at = -1;
  const series = lines.map(({ label, points, published }) => ({
    label,
    points,
    color: colors[published ? at : ++at]!,
    reference: published,
  }));
  return { type: 'lines', title, subtitle: after, notes: [origin], x, y, series, dots: true };
}

export function PlotCard({ plot, lines }: { plot: Plot; lines?: PaperSeries[] }) {
  const { id, title, after, sentence } = plot;
  if (lines)
    return <ChartCard name={`papers-plot-${id}`} figure={figureOf(plot, lines)} sentence={sentence} />;
  return (
    <section className="card papers-waiting" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>{after}</p>
      </header>
      <p>Computing…</p>
    </section>
  );
}
