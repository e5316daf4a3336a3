// The page in a frame: one view, without the masthead and the sidebar.
import { useLayoutEffect } from 'react';
import { useStore } from 'zustand';
import { listed } from '../sim/base/wording.ts';
import { Notices } from './Notices.tsx';
import { EMBED, EMBEDDABLE_VIEWS, inSight } from './platform/embedding.ts';
import { addressOf, usePlace } from './platform/router.ts';
import type { LabStore } from './state/store.ts';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { SYSTEM_THEME } from './ui/modes.ts';
import { VIEWS } from './views.tsx';
import { Lab } from './views/lab/Lab.tsx';

const THEME = EMBED === 'dark' || EMBED === 'light' ? EMBED : SYSTEM_THEME;

export function Embed({ lab }: { lab: LabStore }) {
  const state = useStore(lab);
  const { run, missing } = state;
  const place = usePlace();
  const { view, detail, params } = place;
  // Inside can show a message of the Lab's run.
  const needsRun = view === 'lab' || params.message !== undefined;
  const computes = useStore(inSight) && needsRun;
  useLayoutEffect(() => (computes ? undefined : lab.hold()), [lab, computes]);
  useLayoutEffect(() => (view === 'lab' ? undefined : lab.hold(false)), [lab, view]);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = THEME;
  }, []);
  const Screen = VIEWS.find(({ id }) => id === view)?.Screen;
  const absent = needsRun && missing && (missing.plugins ?? missing.needed.map(({ name }) => name));
  const obstacle = absent
    ? `This run needs ${listed(absent)}, which a link cannot hold`
    : !EMBEDDABLE_VIEWS.includes(view) && 'Only the Lab, Inside and Attacks can be embedded';
  return (
    <div className="app">
      <div className="view">
        {obstacle ? (
          <main className="card waiting">
            <h1>{obstacle}</h1>
          </main>
        ) : (
          <ErrorBoundary key={view}>
            {Screen && <Screen {...{ lab, place }} />}
            {view === 'lab' && run && <Lab {...state} {...{ lab, run }} dark={THEME === 'dark'} />}
          </ErrorBoundary>
        )}
      </div>
      <footer className="embed-links">
        {/* The frame's own address never changes, so a reload brings back what its author chose. */}
        <button className="link" onClick={() => location.reload()}>
          Start again
        </button>
        <a href={addressOf(view, detail, { ...params, embed: undefined })} target="_blank">
          Open in Sigscope ↗
        </a>
      </footer>
      {!missing && <Notices lab={lab} inLab={view === 'lab'} />}
    </div>
  );
}
