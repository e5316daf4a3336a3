// What can this machine do? One tab makes tokens live, and each of the others runs a benchmark suite.
import { z } from 'zod';
import type { LabStore } from '../../state/store.ts';
import './bench.css';
import { go } from '../../platform/router.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { LiveCharts, LiveControls } from './Live.tsx';
import { TABS, type Tab } from './suite-tabs.ts';
import { SuiteControls } from './SuiteControls.tsx';
import { useSuites, DISMISS_ERROR } from './suite-results.ts';

function SuiteResults({ tab }: { tab: Tab }) {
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

/** At #bench/idle the live tab waits to be told to start. */
export const addressSchema = z.object({ detail: z.enum(['idle', ...TABS.map(({ id }) => id)]).optional() });

export default function Bench({ lab, address }: { lab: LabStore; address: z.output<typeof addressSchema> }) {
  const tab = TABS.find(({ id }) => id === address.detail);
  return (
    <>
      <aside className="sidebar bench-controls" aria-label="Controls">
        <Tabs
          label="Benchmark"
          className="tabs-grid"
          tabs={[{ id: undefined, name: 'Live tokens' }, ...TABS]}
          current={tab?.id}
          onChange={(id) => go('bench', id)}
        />
        {tab ? (
          <SuiteControls {...{ lab, tab }} />
        ) : (
          <LiveControls lab={lab} idle={address.detail === 'idle'} />
        )}
      </aside>
      {tab ? <SuiteResults key={tab.id} tab={tab} /> : <LiveCharts />}
    </>
  );
}
