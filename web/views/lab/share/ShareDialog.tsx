import { useRef, useState } from 'react';
import { useStore } from 'zustand';
import { clockText, listed } from '../../../../sim/base/wording.ts';
import { writeSavedRun } from '../../../../sim/formats/saved-run/saved-run.ts';
import { slidersOf } from '../controls/values.ts';
import { PANELS, type LabLink } from '../../../platform/links/lab-link.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { offline } from '../../../platform/offline.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Checkbox } from '../../../ui/fields.tsx';
import { saveFile } from '../../../platform/download.ts';
import { addressOf, usePlace } from '../../../platform/router.ts';
import { pack } from '../../../platform/links/pack.ts';
import { portableRun } from '../../../state/portable.ts';
import { filesOf } from '../../../state/run-files.ts';
import { QrCode } from './QrCode.tsx';
import './share.css';

function controlsOf(run: Shown): { key: string; title: string }[] {
  return [...Object.entries(PANELS).map(([key, title]) => ({ key, title })), ...slidersOf(run)];
}

const isLoopback = () => /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

function LinkField({ url }: { url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ url: string; words: string }>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      setOutcome({ url, words: 'Copied.' });
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      field.current!.select();
      setOutcome({ url, words: 'The link is selected; copy it with Ctrl+C or ⌘C.' });
    }
  }
  return (
    <div>
      <div className="link-field">
        <input ref={field} aria-label="Link" readOnly value={url} onFocus={({ target }) => target.select()} />
        <button onClick={() => void copy()}>Copy</button>
      </div>
      <p className="hint" role="status">
        {outcome?.url === url && <b>{outcome.words} </b>}
        {isLoopback() && 'This address works only on this computer. For a class, put the site on a web host.'}
      </p>
    </div>
  );
}

export function ShareDialog({ lab, run, onClose }: { lab: LabStore; run: Shown; onClose: () => void }) {
  const { view, detail, params } = usePlace();
  const { ready, refused } = useStore(offline);
  const [time] = useState(() => Math.round(lab.player.time));
  const [paused, setPaused] = useState(true);
  const [hidden, setHidden] = useState(lab.getState().hidden);
  const portable = portableRun(run);
  // Like a result, a shared run records which part of its capture it replayed.
  const { captureStartS } = run.scenario;
  const link: LabLink = {
    ...portable,
    ...(captureStartS !== undefined && { scenario: { ...portable.scenario, captureStartS } }),
    lane: lab.getState().lane,
    ...(paused && { playheadS: time / 1e9 }),
    ...(hidden.length > 0 && { hidden: [...hidden] }),
    ...(run.done === 1 && { digest: run.result.digest }),
  };
  const files = filesOf(run, lab.getState().files);
  const packed = pack(link);
  const inLab = view === 'lab';
  // Another view's link leaves out a Lab that is still on its first screen.
  const carried = inLab || params.run !== undefined ? packed : undefined;
  const address = addressOf(view, detail, { ...params, present: undefined, run: carried });
  const url = inLab && packed === undefined ? undefined : new URL(address, location.href).href;
  const save = () => saveFile(writeSavedRun(`${run.scenario.kind}.sigscope`, { run: link, files }));
  return (
    <Dialog title="Share" onClose={onClose} actions={inLab && <button onClick={save}>Save run</button>}>
      <div className="share">
        <div className="share-choices">
          {(packed === undefined || files.length > 0) && (
            <p>
              {packed
                ? `The Lab’s run reads ${listed(files.map(({ name }) => name))}, which a link cannot hold, so another browser will ask for ${files.length > 1 ? 'them' : 'it'}. `
                : 'The Lab’s scenario is too large for a link. '}
              In the Lab, “Save run” puts all of it in one file. Drop that on this page, or give it to{' '}
              <code>sigscope run</code>.
            </p>
          )}
          {url && <LinkField url={url} />}
          {inLab && (
            <>
              <Checkbox label={`Open paused at ${clockText(time)}`} checked={paused} onChange={setPaused} />
              <fieldset>
                <legend>Hide from students</legend>
                {controlsOf(run).map(({ key, title }) => (
                  <Checkbox
                    key={key}
                    label={title}
                    checked={hidden.includes(key)}
                    onChange={(on) => setHidden(on ? [...hidden, key] : hidden.filter((one) => one !== key))}
                  />
                ))}
              </fieldset>
              <p className="hint">
                {link.digest ? (
                  <>
                    The digest <code>{link.digest}</code> goes with the run, so the page can tell if a newer
                    model changes the answer.
                  </>
                ) : (
                  'The run is still computing. Its digest will be added when it ends.'
                )}
              </p>
            </>
          )}
          {ready && <p className="hint">✓ This browser has saved Sigscope for use offline.</p>}
          {refused && (
            <p className="hint">
              This browser could not save Sigscope for use offline; its storage may be full.
            </p>
          )}
        </div>
        {url && <QrCode text={url} />}
      </div>
    </Dialog>
  );
}
