import { lazy, Suspense, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import { Lab } from './lab/Lab.tsx';
import { ReportDialog } from './lab/ReportDialog.tsx';
import type { LabStore } from './lab/store.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { FileDrop } from './ui/FileDrop.tsx';
import { currentView, onViewChange, showView, VIEWS } from './views.ts';

const Bench = lazy(async () => ({ default: (await import('./bench/Bench.tsx')).Bench }));

export function App({ lab }: { lab: LabStore }) {
  const state = useSyncExternalStore(lab.subscribe, lab.snapshot);
  const { run, error } = state;
  const [dark, setDark] = useState(() => matchMedia('(prefers-color-scheme: dark)').matches);
  const [reporting, setReporting] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  }, [dark]);
  const view = useSyncExternalStore(onViewChange, currentView);
  useLayoutEffect(() => (view === 'lab' ? undefined : lab.hold()), [lab, view]);
  const openFiles = (files: File[]) => {
    lab.openFiles(files);
    showView('lab');
  };

  return (
    <div className="app">
      <header className="masthead">
        <span className="brand">Sigscope</span>
        <nav aria-label="Views">
          {VIEWS.map(({ id, name }) => (
            <a key={id} href={`#${id}`} aria-current={id === view ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <button onClick={() => picker.current!.click()}>Open file</button>
        <button disabled={!run || view !== 'lab'} onClick={() => setReporting(true)}>
          Report
        </button>
        <button onClick={() => setDark(!dark)}>{dark ? 'Light' : 'Dark'}</button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            openFiles([...target.files!]);
            target.value = '';
          }}
        />
      </header>
      <ErrorBoundary key={view}>
        {view === 'lab' && run && <Lab {...state} {...{ lab, run, dark }} />}
        <Suspense>{view === 'bench' && <Bench lab={lab} />}</Suspense>
      </ErrorBoundary>
      {run && reporting && <ReportDialog run={run} real={state.real} onClose={() => setReporting(false)} />}
      {error && (
        <div className="error">
          <p role="alert">{error}</p>
          <button onClick={() => lab.dismissError()}>Dismiss</button>
        </div>
      )}
      <FileDrop onFiles={openFiles} />
    </div>
  );
}
