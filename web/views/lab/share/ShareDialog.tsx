import { useState } from 'react';
import { useStore } from 'zustand';
import { schemeById } from '../../../../sim/auth/registry.ts';
import { isLocal } from '../../../../sim/base/is-local.ts';
import { clockText, listed } from '../../../../sim/base/wording.ts';
import { chartsAfterRace, chartsOf } from '../../../../sim/features/lab/charts/index.ts';
import { deadlineOf } from '../../../../sim/features/lab/charts/race.ts';
import type { Scene } from '../../../../sim/kinds/scene.ts';
import { writeSavedRun } from '../../../../sim/formats/saved-run/saved-run.ts';
import { slidersOf } from '../controls/values.ts';
import { PANELS, type LabLink } from '../../../platform/links/lab-link.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { EMBEDDABLE_VIEWS } from '../../../platform/embedding.ts';
import { offline } from '../../../platform/offline.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Checkbox } from '../../../ui/fields.tsx';
import { saveFile } from '../../../platform/download.ts';
import { addressOf, lastAddress, usePlace } from '../../../platform/router.ts';
import { sharedLesson } from '../../../platform/links/lesson-link.ts';
import { pack } from '../../../platform/links/pack.ts';
import { portableRun } from '../../../state/portable.ts';
import { filesOf } from '../../../state/run-files.ts';
import { CopyField } from './CopyField.tsx';
import { EmbedCode } from './EmbedCode.tsx';
import { QrCode } from './QrCode.tsx';
import './share.css';

function controlsOf(run: Shown): { key: string; title: string }[] {
  return [...Object.entries(PANELS).map(([key, title]) => ({ key, title })), ...slidersOf(run)];
}

function chartTitles({ scene, result, scenario }: Shown): string[] {
  const { raceTitle, sets } = chartsOf(scene as Scene);
  const props = { result, deadline: deadlineOf([scenario]), frameBytes: (scene as Scene).frameBytes };
  return [raceTitle, ...chartsAfterRace(sets).map((chart) => chart(props).figure.title)];
}

export function ShareDialog({ lab, run, onClose }: { lab: LabStore; run: Shown; onClose: () => void }) {
  const { view, detail, params } = usePlace();
  const { ready, refused } = useStore(offline);
  const { packed: lesson = params.lesson, whyNot } = useStore(sharedLesson);
  const holdsLesson = lesson !== params.lesson;
  const [time] = useState(() => Math.round(lab.player.time));
  const [paused, setPaused] = useState(params.lesson === undefined);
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
  // From a lesson's sheets, the link starts that lesson.
  const address =
    holdsLesson && view === 'lessons'
      ? addressOf('lab', undefined, { lesson })
      : addressOf(view, detail, { ...params, lesson, present: undefined, run: carried });
  const url = inLab && packed === undefined ? undefined : new URL(address, location.href).href;
  // An embedded view has none of this browser's files and plug-ins, and no lesson's bar.
  const needsRun = inLab || params.message !== undefined;
  const hasPlugin = run.result.lanes.some(({ scheme }) => schemeById(scheme).own === 'plug-in');
  const embeddable = !needsRun || (packed !== undefined && files.length === 0 && !hasPlugin);
  function embedUrl(chart?: string): string {
    const { theme: embed } = document.documentElement.dataset;
    const own = lastAddress(view)?.params;
    return new URL(
      addressOf(view, detail, { embed, ...own, chart, run: needsRun ? packed : undefined }),
      location.href,
    ).href;
  }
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
          {holdsLesson && <p>This link holds the whole lesson, with its answers and speaker notes.</p>}
          {whyNot && (
            <p>A link cannot hold this lesson, because {whyNot}. Download it, and hand out the file too.</p>
          )}
          {url && (
            <CopyField label="Link" button="Copy" text={url}>
              {isLocal(location.origin) &&
                'This address works only on this computer. For a class, put the site on a web host.'}
            </CopyField>
          )}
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
          {EMBEDDABLE_VIEWS.includes(view) &&
            (embeddable ? (
              <EmbedCode
                urlWith={embedUrl}
                charts={inLab ? chartTitles(run) : []}
                chart={params.chart}
                title={document.title}
              />
            ) : (
              <p className="hint">
                This run cannot be embedded in another page, since a link does not hold all of it.
              </p>
            ))}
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
