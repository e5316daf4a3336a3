// What can this machine do? One tab makes tokens live, and each of the others runs a benchmark suite.
import { z } from 'zod';
import type { LabStore } from '../../state/store.ts';
import './bench.css';
import { go } from '../../platform/router.ts';
import { Tabs } from '../../ui/Tabs.tsx';
import { LiveCharts, LiveControls } from './Live.tsx';
import { TABS } from './suite-tabs.ts';
import { SuiteControls } from './SuiteControls.tsx';
import { SuiteResults } from './SuiteResults.tsx';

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
