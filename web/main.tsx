import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { FIRST_PRESET } from './platform/links/lab-link.ts';
import { LabStore } from './state/store.ts';
import { listKeptFiles } from './platform/kept-files.ts';
import { keepOffline } from './platform/offline.ts';
import { pageApi } from './page-api.ts';
import './ui/styles/theme.css';
import './ui/styles/controls.css';
import './ui/styles/dialogs.css';
import './ui/styles/tables.css';
import './ui/styles/sidebar.css';
import './ui/styles/layout.css';
import './ui/styles/view.css';
import './ui/styles/masthead.css';
import './ui/styles/verdict.css';
import './ui/styles/notices.css';
import './ui/styles/lab.css';
import './ui/styles/charts.css';
import './ui/styles/present.css';
import { presenting } from './ui/modes.ts';
import { place } from './platform/router.ts';

/** How long the first chart has the network and the processor to itself. */
const QUIET_MS = 500;

const lab = new LabStore();
const { detail, params } = place.getState();
if (params.run === undefined) lab.choosePreset(FIRST_PRESET);
const presentIfAsked = () => place.getState().params.present !== undefined && presenting.setState(true);
presentIfAsked();
addEventListener('hashchange', presentIfAsked);
void import('./state/follow.ts').then(({ followAddress }) => followAddress(lab));
void listKeptFiles();

// At #bench/idle a command is about to time this machine, and caching the site would disturb it.
if (import.meta.env.PROD && detail !== 'idle') {
  const firstChart = new Promise<void>((resolve) => {
    const stop = lab.subscribe(() => {
      if (!lab.getState().run) return;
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
