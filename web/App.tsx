import { useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import { Lab } from './lab/Lab.tsx';
import { ReportDialog } from './lab/ReportDialog.tsx';
import type { LabStore } from './lab/store.ts';
import { FileDrop } from './ui/FileDrop.tsx';

export function App({ lab }: { lab: LabStore }) {
  const state = useSyncExternalStore(lab.subscribe, lab.snapshot);
  const { run, error } = state;
  const [dark, setDark] = useState(() => matchMedia('(prefers-color-scheme: dark)').matches);
  const [reporting, setReporting] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  }, [dark]);

  return (
    <div className="app">
      <header className="masthead">
        <span className="brand">Sigscope</span>
        <nav aria-label="Views">
          <span aria-current="page">Lab</span>
        </nav>
        <button onClick={() => picker.current!.click()}>Open file</button>
        <button disabled={!run} onClick={() => setReporting(true)}>
          Report
        </button>
        <button onClick={() => setDark(!dark)}>{dark ? 'Light' : 'Dark'}</button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            lab.openFiles([...target.files!]);
            target.value = '';
          }}
        />
      </header>
      {run && <Lab {...state} {...{ lab, run, dark }} />}
      {run && reporting && <ReportDialog result={run.result} onClose={() => setReporting(false)} />}
      {error && (
        <div className="error">
          <p role="alert">{error}</p>
          <button onClick={() => lab.dismissError()}>Dismiss</button>
        </div>
      )}
      <FileDrop onFiles={(files) => lab.openFiles(files)} />
    </div>
  );
}
