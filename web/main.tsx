import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { FIRST_PRESET } from './lab/lab-link.ts';
import { LabStore } from './lab/store.ts';
import { keepOffline } from './offline.ts';
import { pageApi } from './page-api.ts';
import './styles/theme.css';
import './styles/controls.css';
import './styles/dialogs.css';
import './styles/tables.css';
import './styles/sidebar.css';
import './styles/layout.css';
import './styles/masthead.css';
import './styles/verdict.css';
import './styles/notices.css';
import './styles/lab.css';
import './styles/charts.css';
import './styles/present.css';
import { presenting } from './ui/modes.ts';
import { place } from './views.ts';

/** How long the first chart has the network and the processor to itself. */
const QUIET_MS = 500;

const lab = new LabStore();
const { detail, params } = place.get();
if (params.run === undefined) lab.choosePreset(FIRST_PRESET);
const presentIfAsked = () => place.get().params.present !== undefined && presenting.set(true);
presentIfAsked();
addEventListener('hashchange', presentIfAsked);
void import('./share/follow.ts').then(({ followAddress }) => followAddress(lab));

// At #bench/idle a command is about to time this machine.
if (import.meta.env.PROD && detail !== 'idle') {
  const firstChart = new Promise<void>((resolve) => {
    const stop = lab.subscribe(() => {
      if (!lab.snapshot().run) return;
      stop();
      setTimeout(resolve, QUIET_MS);
    });
  });
  void keepOffline(firstChart);
}

Object.assign(window, { sigscope: pageApi(lab) });

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App lab={lab} />
  </StrictMode>,
);
