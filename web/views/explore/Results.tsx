// A sweep's chart, its findings, and the point that is chosen in it.
import { useMemo, useState, type ReactNode } from 'react';
import { settingInWords } from '../../../sim/features/sweep/in-words.ts';
import { ascending } from '../../../sim/features/sweep/grouping.ts';
import { pointAt } from '../../../sim/features/sweep/points.ts';
import { scenarioAt } from '../../../sim/features/sweep/study.ts';
import { typicalSeed } from '../../../sim/features/explore/typical-seed.ts';
import type { Metric } from '../../../sim/run/metrics.ts';
import type { LabStore } from '../../state/store.ts';
import { setParams, showView, go, lastAddress, usePlace } from '../../platform/router.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { Quantities } from '../../ui/Quantities.tsx';
import type { FileRef } from '../../platform/kept-files.ts';
import { Options } from '../../ui/fields.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { cdfOf, chartOf, chartsFor, crossoversInRow } from './picture.ts';
import { PointCard } from './PointCard.tsx';
import { messageOf } from '../../../sim/base/message-of.ts';
import { update, type Sweep, type SweepState } from './sweeps.ts';

const LONGEST_NAME = 200;

/** Plays the point's most typical seed, without the lanes that cannot run there. */
function play(
  { lab, files }: Pick<Props, 'lab' | 'files'>,
  { table, study }: Sweep,
  coordinates: number[],
  metric: Metric,
): void {
  update({ coordinates });
  if (!study) return;
  const { rows, fixed } = table.slice([], coordinates);
  const refused = rows.filter(({ status }) => status === 'refused').map(({ label }) => label);
  const seed = typicalSeed(rows, metric)?.seed ?? study.scenario.seed;
  const name = `${study.seeds > 1 ? `Seed ${seed}, one of ${study.seeds}. ` : ''}${settingInWords(fixed)}`;
  try {
    const scenario = scenarioAt(study, pointAt(table.axes, coordinates), seed);
    const schemes = (scenario.schemes as { label: string }[]).filter(({ label }) => !refused.includes(label));
    lab.open({ scenario: { ...scenario, schemes }, files, name: name.slice(0, LONGEST_NAME) });
    showView('lab');
  } catch (error) {
    update({ error: messageOf(error) });
  }
}

interface Props {
  lab: LabStore;
  /** The kept files that the study reads. */
  files?: FileRef[];
  state: SweepState;
  metric?: Metric;
  question?: string;
  chart?: string;
  tools: ReactNode;
}

/** Shows an error that belongs to no control, such as one in a linked study or an opened file. */
function StudyError({ error }: { error?: string }) {
  const { detail } = usePlace();
  const previous = lastAddress('explore', (one) => one !== detail && one !== 'fits');
  const label = previous ? 'Show the previous study' : 'Show the first study';
  const act = () => go('explore', previous?.detail, previous?.params);
  return error && <ErrorMessage remedies={[{ label, act }]}>{error}</ErrorMessage>;
}

function Filled({
  lab,
  files,
  state,
  sweep,
  metric,
  question,
  chart: wanted,
  tools,
}: Props & { sweep: Sweep; metric: Metric }) {
  const { coordinates, pin, done, total, error } = state;
  const { table } = sweep;
  const [hover, setHover] = useState<{ table: Sweep['table']; coordinates: number[] }>();
  const [exporting, setExporting] = useState(false);
  const charts = useMemo(() => chartsFor(sweep.table, metric), [sweep, metric]);
  const chart = charts.find(({ id }) => id === wanted) ?? charts[0];
  // A point that moves within the chart does not change the chart.
  const through = JSON.stringify(coordinates.map((at, i) => (chart?.along.includes(i) ? 0 : at)));
  const drawn = useMemo(
    () => chart && chartOf(sweep, chart, JSON.parse(through) as number[], metric, pin),
    [sweep, chart, through, metric, pin],
  );
  const isMap = drawn?.figure.type === 'map';
  const inRow = useMemo(
    () => (isMap ? crossoversInRow(sweep, coordinates, metric) : []),
    [isMap, sweep, coordinates, metric],
  );
  const shown = hover?.table === table ? hover.coordinates : coordinates;
  const cdf = useMemo(() => cdfOf(sweep, shown, pin), [sweep, shown, pin]);
  const findings = [...(drawn?.findings ?? []), ...inRow].join(' ');
  // A chart counts the values of each axis from the least, and a study counts them in the order that it lists them.
  const orders = table.axes.map(ascending);
  const coordinatesAt = (place: number[]) =>
    coordinates.map((at, i) => orders[i]![place[chart!.along.indexOf(i)] ?? -1] ?? at);

  return (
    <main className="explore">
      <header className="verdict">
        <h1>{question ?? drawn?.figure.title ?? cdf.title}</h1>
        <p className="spoiler silent explore-findings" tabIndex={0}>
          {done < total && findings && <b>So far. </b>}
          <Quantities text={findings} />
        </p>
        <StudyError error={error} />
      </header>
      <div className="explore-cards">
        {drawn && (
          <div className="explore-chart">
            <ChartCard
              name={`explore-${drawn.figure.type}`}
              figure={drawn.figure}
              hint={
                sweep.study ? `click to play ${sweep.study.seeds > 1 ? 'a typical seed' : 'a point'}` : ''
              }
              sentence={findings || `${drawn.figure.title}.`}
              choice={{
                place: chart!.along.map((i) => orders[i]!.indexOf(shown[i]!)),
                onHover: (place) => setHover(place && { table, coordinates: coordinatesAt(place) }),
                onPick: (place) => play({ lab, files }, sweep, coordinatesAt(place), metric),
              }}
            />
            <p className="explore-notes" tabIndex={0}>
              {[...drawn.figure.notes, ...sweep.notes].map((note) =>
                drawn.flags.includes(note) ? <b key={note}>⚠&nbsp;{note} </b> : `${note} `,
              )}
              {drawn.figure.type === 'lines' && 'A dot is hollow where its scheme cannot win.'}
            </p>
          </div>
        )}
        <PointCard
          {...{ sweep, metric, pin }}
          coordinates={shown}
          onPlay={() => play({ lab, files }, sweep, coordinates, metric)}
        />
        <ChartCard name="explore-cdf" figure={cdf} hint="at this point" sentence={cdf.notes.join(' ')} />
      </div>
      <div className="explore-tools">
        {tools}
        {charts.length > 1 && (
          <select
            aria-label="Chart"
            value={chart!.id}
            onChange={({ target }) => setParams({ chart: target.value }, 'push')}
          >
            <Options of={charts} />
          </select>
        )}
        <button className="spoiler silent" onClick={() => setExporting(true)}>
          Export
        </button>
      </div>
      {exporting && (
        <ExportDialog
          sweep={sweep}
          figures={drawn ? [drawn.figure, cdf] : [cdf]}
          partial={done < total}
          onClose={() => setExporting(false)}
        />
      )}
    </main>
  );
}

export function Results(props: Props) {
  const { state, metric, question, tools } = props;
  const { sweep, running, error } = state;
  if (sweep && metric) return <Filled {...props} {...{ sweep, metric }} />;
  const [first] = sweep?.table.points() ?? [];
  const cause = first === undefined ? undefined : sweep!.table.rowsAt(first)[0]!.cause;
  return (
    <main className="explore">
      <header className="verdict">
        <h1>{question ?? 'Your own study'}</h1>
        <StudyError error={error ?? (cause && `No point has run: ${cause}`)} />
      </header>
      <p className="card waiting">{running ? 'Running the first points…' : 'There is nothing to draw.'}</p>
      <div className="explore-tools">{tools}</div>
    </main>
  );
}
