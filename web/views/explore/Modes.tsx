import { go, lastAddress } from '../../platform/router.ts';
import { Tabs } from '../../ui/Tabs.tsx';

const MODES = [
  { id: 'sweep', name: 'Sweep' },
  { id: 'fits', name: 'What fits?' },
];

/** Each mode returns to where it was left. On its first visit, "What fits?" starts from the packed `study`. */
export function Modes({ current, study }: { current: 'sweep' | 'fits'; study?: () => string }) {
  function show(mode: string): void {
    const fits = mode === 'fits';
    const last = lastAddress('explore', (detail) => (detail === 'fits') === fits);
    go('explore', fits ? 'fits' : last?.detail, last?.params ?? { study: study?.() });
  }
  return <Tabs label="Explore by" className="tabs-grid" tabs={MODES} current={current} onChange={show} />;
}
