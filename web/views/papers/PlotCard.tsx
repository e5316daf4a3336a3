import type { PaperSeries, Plot } from '../../../sim/features/papers/paper.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { Curves } from '../explore/Curves.tsx';
import { laneColors } from '../../ui/colors.ts';

/** A published line takes the colour of the line of ours before it. */
function looksOf(lines: PaperSeries[]) {
  const colors = laneColors(lines.filter(({ published }) => !published));
  let at = -1;
  return new Map(
    lines.map(({ label, published = false }) => [
      label,
      { color: colors[published ? at : ++at]!, pinned: published },
    ]),
  );
}

export function PlotCard({ plot, lines }: { plot: Plot; lines?: PaperSeries[] }) {
  const { id, title, after, sentence, origin, x, y, limit } = plot;
  if (!lines) {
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
  const looks = looksOf(lines);
  const series = lines.map((line) => ({ ...line, color: looks.get(line.label)!.color }));
  const data = () => ({
    columns: ['Line', x.title, y.title],
    rows: lines.flatMap(({ label, points }) =>
      points.map((point) => [label, x.names?.[point.x] ?? point.x, point.y]),
    ),
  });
  return (
    <ChartCard name={`papers-plot-${id}`} subtitle={after} {...{ title, sentence, origin, data }}>
      {(size) => (
        <Curves {...size} looks={looks} figure={{ type: 'lines', title, notes: [], x, y, limit, series }} />
      )}
    </ChartCard>
  );
}
