import type { LabStore } from '../../state/store.ts';
import './bench.css';
import { usePlace } from '../../platform/router.ts';
import { BenchTabs } from './BenchTabs.tsx';
import { LiveCharts, LiveControls } from './Live.tsx';
import { TABS } from './suite-tabs.ts';
import { SuiteControls } from './SuiteControls.tsx';
import { SuiteResults } from './SuiteResults.tsx';

export function Bench({ lab }: { lab: LabStore }) {
  const { detail } = usePlace();
  const tab = TABS.find(({ id }) => id === detail);
  return (
    <>
      <aside className="sidebar bench-controls" aria-label="Controls">
        <BenchTabs current={tab?.id} />
        {tab ? <SuiteControls {...{ lab, tab }} /> : <LiveControls lab={lab} />}
      </aside>
      {tab ? <SuiteResults key={tab.id} tab={tab} /> : <LiveCharts />}
    </>
  );
}
