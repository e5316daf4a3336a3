import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { useSuites, DISMISS_ERROR } from './suite-results.ts';
import type { Tab } from './suite-tabs.ts';

export function SuiteResults({ tab }: { tab: Tab }) {
  const { shown, running, error } = useSuites();
  const { result, fileName } = shown[tab.id] ?? {};
  const { notice, softwareAdapter } = result?.environment ?? {};
  const charts = result ? tab.charts(result.cases).filter(({ figure }) => figure.bars.length > 0) : [];
  const measuring = running?.suite === tab.id;
  return (
    <main className="bench-suite" tabIndex={0} aria-busy={measuring}>
      <header className="verdict spoiler">
        <h1>{measuring ? 'Measuring…' : ((result && tab.answer(result)) ?? tab.question)}</h1>
        <p>
          {tab.about} {result && (fileName ? `Opened from ${fileName}.` : 'Measured here.')} {notice}{' '}
          {tab.id === 'gpu' &&
            softwareAdapter &&
            'This adapter is software, so it says nothing about real GPUs.'}
        </p>
      </header>
      {error && <ErrorMessage remedies={[DISMISS_ERROR]}>{error}</ErrorMessage>}
      {result ? (
        <div className="row-charts">
          {charts.map((chart) => (
            <ChartCard key={chart.name} {...chart} />
          ))}
        </div>
      ) : (
        <p className="card waiting">
          {measuring
            ? 'This takes from a few seconds to a minute. Keep this tab in front, and the machine otherwise idle.'
            : 'Run this suite, or open a saved result.'}
        </p>
      )}
    </main>
  );
}
