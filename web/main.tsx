import '@fontsource-variable/inter/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { LabStore } from './lab/store.ts';
import { pageApi } from './page-api.ts';
import './styles/theme.css';
import './styles/controls.css';
import './styles/sidebar.css';
import './styles/layout.css';
import './styles/charts.css';
import './styles/present.css';

const lab = new LabStore();
lab.choosePreset('substation');
void import('./share/follow.ts').then(({ followAddress }) => followAddress(lab));

Object.assign(window, { sigscope: pageApi(lab) });

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App lab={lab} />
  </StrictMode>,
);
