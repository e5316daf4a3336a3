import { useState } from 'react';
import { useStore } from 'zustand';
import { keptFiles } from './platform/kept-files.ts';
import { editedPlugin, keptPlugins } from './platform/plugins.ts';
import { FileButton } from './ui/FileButton.tsx';
import { presenting, resultsHidden, useMode } from './ui/modes.ts';
import { applyUpdate, offline } from './platform/offline.ts';
import { Dialog } from './ui/Dialog.tsx';
import type { PageDialog } from './ui/page-dialog.ts';
import { addressOf, lastAddress } from './platform/router.ts';

interface Props {
  views: { id: string; name: string }[];
  current: string;
  hasRun: boolean;
  dark: boolean;
  onTheme: () => void;
  onFiles: (files: File[]) => void;
  onDialog: (dialog: PageDialog) => void;
}

function UpdateButton() {
  const { update } = useStore(offline);
  const [step, setStep] = useState<'asking' | 'blocked'>();
  if (!update) return null;
  const reload = async () => setStep((await applyUpdate(update)) ? 'asking' : 'blocked');
  return (
    <>
      <button onClick={() => setStep('asking')}>Update</button>
      {step && (
        <Dialog
          title="A newer Sigscope"
          narrow
          onClose={() => setStep(undefined)}
          actions={<button onClick={() => void reload()}>Reload now</button>}
        >
          <p>
            It has been downloaded, and starts after all of Sigscope’s tabs have been closed, or when you
            reload here. Your run and its files are kept.
          </p>
          {step === 'blocked' && (
            <b role="alert">Close Sigscope’s other tabs first: they still use this release.</b>
          )}
        </Dialog>
      )}
    </>
  );
}

export function Masthead({ views, current, hasRun, dark, onTheme, onFiles, onDialog }: Props) {
  const present = useMode(presenting);
  const hidden = useMode(resultsHidden);
  const keepsFiles = useStore(keptFiles, (files) => files.length > 0);
  const firstPlugin = useStore(keptPlugins, ([first]) => first?.name);
  return (
    <header className="masthead">
      <span className="brand">Sigscope</span>
      <nav aria-label="Views">
        {views.map(({ id, name }) => {
          const { detail, params } = lastAddress(id) ?? {};
          return (
            <a
              key={id}
              href={addressOf(id, detail, params)}
              aria-current={id === current ? 'page' : undefined}
            >
              {name}
            </a>
          );
        })}
      </nav>
      <div className="tools">
        {!present && <UpdateButton />}
        {(present || hidden) && (
          <button onClick={resultsHidden.toggle}>{hidden ? 'Show results' : 'Hide results'}</button>
        )}
        {!present && <FileButton label="Open file" onFiles={onFiles} />}
        {!present && keepsFiles && (
          <button
            className="icon"
            aria-label="Kept files"
            title="Kept files"
            onClick={() => onDialog('files')}
          >
            <svg viewBox="0 0 16 16" aria-hidden>
              <path
                d="M1.5 3h4.5l1.5 2h7v8h-13z"
                fill="none"
                stroke="currentcolor"
                strokeWidth="1.5"
                strokeLinejoin="round"
              />
            </svg>
          </button>
        )}
        {!present && firstPlugin !== undefined && (
          <button
            className="icon"
            aria-label="Your plug-ins"
            title="Your plug-ins"
            onClick={() => editedPlugin.setState(firstPlugin)}
          >
            <svg viewBox="0 0 16 16" aria-hidden>
              <path
                d="M5.5 4l-4 4 4 4M10.5 4l4 4-4 4"
                fill="none"
                stroke="currentcolor"
                strokeWidth="1.5"
                strokeLinejoin="round"
              />
            </svg>
          </button>
        )}
        {!present && !hidden && (
          <button disabled={!hasRun || current !== 'lab'} onClick={() => onDialog('report')}>
            Report
          </button>
        )}
        <button disabled={!hasRun} onClick={() => onDialog('share')}>
          Share
        </button>
        <button className="wide-only" aria-pressed={present} onClick={presenting.toggle}>
          Present
        </button>
        <button className="icon" aria-label={dark ? 'Light' : 'Dark'} title="Light or dark" onClick={onTheme}>
          <svg viewBox="0 0 16 16" aria-hidden>
            <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentcolor" strokeWidth="1.5" />
            <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentcolor" />
          </svg>
        </button>
        <button className="icon wide-only" aria-label="Keys" title="Keys" onClick={() => onDialog('keys')}>
          ?
        </button>
      </div>
    </header>
  );
}
