import { useLayoutEffect } from 'react';
import { useStore } from 'zustand';
import { FilesNeeded } from './views/lab/FilesNeeded.tsx';
import { Lab } from './views/lab/Lab.tsx';
import { PluginsNeeded } from './views/lab/PluginsNeeded.tsx';
import { ReportDialog } from './views/lab/ReportDialog.tsx';
import type { LabStore } from './state/store.ts';
import { EditorDialog, LessonBar, ShareDialog, VIEWS } from './views.tsx';
import { KeptFilesDialog } from './KeptFilesDialog.tsx';
import { Notices } from './Notices.tsx';
import { Masthead } from './Masthead.tsx';
import { ErrorBoundary } from './ui/ErrorBoundary.tsx';
import { FileDrop } from './ui/FileDrop.tsx';
import { useKey } from './ui/keys.ts';
import { KeysDialog } from './ui/KeysDialog.tsx';
import { presenting, resultsHidden, SYSTEM_THEME } from './ui/modes.ts';
import { pageDialog } from './ui/page-dialog.ts';
import { editedPlugin, pluginChange } from './platform/plugins.ts';
import { preferences } from './platform/preferences.ts';
import { go, usePlace } from './platform/router.ts';

const setDialog = pageDialog.setState;

export function App({ lab }: { lab: LabStore }) {
  const state = useStore(lab);
  const { run, missing } = state;
  const { theme = SYSTEM_THEME } = useStore(preferences);
  const edited = useStore(editedPlugin);
  // When a plug-in changes, a view starts again, with the new list of schemes and none of its old results.
  const { count: pluginChanges } = useStore(pluginChange);
  const dark = theme === 'dark';
  const dialog = useStore(pageDialog);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const place = usePlace();
  const { id: view, name, Screen } = VIEWS.find(({ id }) => id === place.view) ?? VIEWS[0]!;
  // An address that names an unknown view shows the Lab.
  useLayoutEffect(() => {
    if (view !== place.view) go(view, undefined, place.params, 'replace');
  }, [view, place]);
  useLayoutEffect(() => (view === 'lab' ? undefined : lab.hold(view === 'bench')), [lab, view]);
  useLayoutEffect(() => {
    document.title = view === 'lab' ? 'Sigscope' : `${name} · Sigscope`;
  }, [view, name]);
  const onFiles = (files: File[]) =>
    void import('./open-files.ts').then(({ openFiles }) => openFiles(lab, files));
  const onTheme = () => preferences.setState({ theme: dark ? 'light' : 'dark' });
  const onClose = () => setDialog(undefined);
  useKey('p', 'Start or end Present mode', presenting.toggle);
  useKey('h', 'Hide or show the results', resultsHidden.toggle);
  useKey('d', 'Switch between light and dark', onTheme);
  useKey('s', 'Share', () => setDialog('share'));
  useKey('?', 'List the keys', () => setDialog('keys'));

  return (
    <div className="app">
      <Masthead
        views={VIEWS}
        current={view}
        hasRun={run !== undefined && !missing}
        onDialog={setDialog}
        {...{ dark, onTheme, onFiles }}
      />
      <div className="view">
        <ErrorBoundary key={`${view} ${pluginChanges}`}>
          {view === 'lab' && missing?.plugins && (
            <PluginsNeeded ids={missing.plugins} {...{ lab, onFiles }} />
          )}
          {view === 'lab' && missing && !missing.plugins && <FilesNeeded {...{ lab, missing }} />}
          {view === 'lab' && run && !missing && <Lab {...state} {...{ lab, run, dark }} />}
          {Screen && <Screen {...{ lab, place }} />}
        </ErrorBoundary>
      </div>
      {place.params.lesson !== undefined && (
        <div className="lesson-slot">
          <ErrorBoundary>
            <LessonBar lab={lab} />
          </ErrorBoundary>
        </div>
      )}
      {run && dialog === 'report' && <ReportDialog run={run} real={state.real} onClose={onClose} />}
      {run && dialog === 'share' && (
        <ErrorBoundary>
          <ShareDialog {...{ lab, run, onClose }} />
        </ErrorBoundary>
      )}
      {edited !== undefined && (
        <ErrorBoundary>
          <EditorDialog lab={lab} name={edited} />
        </ErrorBoundary>
      )}
      {dialog === 'keys' && <KeysDialog onClose={onClose} />}
      {dialog === 'files' && <KeptFilesDialog onClose={onClose} />}
      <Notices lab={lab} inLab={view === 'lab'} onKeptFiles={() => setDialog('files')} />
      <FileDrop onFiles={onFiles} />
    </div>
  );
}
