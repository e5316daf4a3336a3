import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { Embed } from './Embed.tsx';
import { EMBEDDED, reloadIfEmbedded, startEmbedded } from './platform/embedding.ts';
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
import './ui/styles/embed.css';
import { presenting } from './ui/modes.ts';
import { place } from './platform/router.ts';

/** How long the first chart has the network and the processor to itself. */
const QUIET_MS = 500;

function keepSiteAfterFirstChart(lab: LabStore): void {
  const firstChart = new Promise<void>((resolve) => {
    const stop = lab.subscribe(() => {
      if (!lab.getState().run) return;
      stop();
      setTimeout(resolve, QUIET_MS);
    });
  });
  void keepOffline(firstChart);
}

function start(Page: typeof App): LabStore {
  const lab = new LabStore();
  if (place.getState().params.run === undefined) lab.choosePreset(FIRST_PRESET);
  void import('./state/follow.ts').then(({ followAddress }) => followAddress(lab));
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <Page lab={lab} />
    </StrictMode>,
  );
  return lab;
}

addEventListener('hashchange', reloadIfEmbedded);
if (EMBEDDED) startEmbedded(() => start(Embed));
else {
  const presentIfAsked = () => place.getState().params.present !== undefined && presenting.setState(true);
  presentIfAsked();
  addEventListener('hashchange', presentIfAsked);
  const lab = start(App);
  void listKeptFiles();
  // At #bench/idle a command is about to time this machine, and caching the site would disturb it.
  if (import.meta.env.PROD && place.getState().detail !== 'idle') keepSiteAfterFirstChart(lab);
  Object.assign(window, { sigscope: pageApi(lab) });
}
