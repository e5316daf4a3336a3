import { go } from '../../platform/router.ts';
import { TABS } from './suite-tabs.ts';

export function BenchTabs({ current }: { current?: string }) {
  return (
    <div className="bench-tabs" role="group" aria-label="Benchmark">
      {[{ id: undefined, name: 'Live tokens' }, ...TABS].map(({ id, name }) => (
        <button key={name} aria-pressed={id === current} onClick={() => go('bench', id)}>
          {name}
        </button>
      ))}
    </div>
  );
}
