import { useEffect, useMemo } from 'react';
import { useStore } from 'zustand';
import { USUAL_METRIC } from '../../../sim/features/sweep/metrics.ts';
import type { LabStore } from '../../state/store.ts';
import { FileButton } from '../../ui/FileButton.tsx';
import { presenting, useMode } from '../../ui/modes.ts';
import { go, setParams, type AddressParams } from '../../platform/router.ts';
import { askedAt, FITS, goToFits } from './address.ts';
import { handedOver, OPENED, openInExplore } from './handover.ts';
import { useLabFiles } from './lab-files.ts';
import { Progress } from './Progress.tsx';
import { Results } from './Results.tsx';
import { StudyForm } from './StudyForm.tsx';
import { Modes, StudyPicker } from './StudyPicker.tsx';
import { cancel, open, pause, resume, show, sweepState } from './sweeps.ts';

/** Keeps the sweep in step with the address, and stops it when the view is left. */
function useAsked(lab: LabStore, detail: string, { study, seeds }: AddressParams) {
  const opened = useStore(handedOver);
  const files = useLabFiles(lab);
  const asked = useMemo(() => {
    if (detail !== OPENED) return askedAt(detail, study, seeds);
    const fault = 'A link does not carry results. Open the file again.';
    return opened.length > 0 ? undefined : { ...askedAt(detail), fault };
  }, [detail, study, seeds, opened]);
  useEffect(() => {
    if (asked) show({ scenario: asked.scenario, axes: asked.axes, seeds: asked.seeds }, files);
    else open(opened);
    return pause;
  }, [asked, opened, files]);
  return asked;
}

export function Sweeps({ lab, detail, params }: { lab: LabStore; detail: string; params: AddressParams }) {
  const asked = useAsked(lab, detail, params);
  const state = useStore(sweepState);
  const { sweep, running, done, total } = state;
  const present = useMode(presenting);

  const metrics = useMemo(() => sweep?.shelf.metrics() ?? [], [sweep]);
  const wanted = params.metric ?? asked?.question?.metric ?? USUAL_METRIC;
  const metric =
    [wanted, USUAL_METRIC].flatMap((id) => metrics.find((one) => one.id === id) ?? [])[0] ?? metrics[0];
  const other = typeof sweep?.source === 'string' && !asked ? sweep.source : 'Your own study';
  const study = <StudyPicker current={asked?.question?.id} other={other} />;
  const measure = (
    <select
      aria-label="Metric"
      value={metric?.id ?? ''}
      onChange={({ target }) => setParams({ metric: target.value }, 'push')}
    >
      {metrics.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
  const toFits = () => (asked && !asked.question ? goToFits(asked, {}) : go('explore', FITS));
  const chart = params.chart ?? asked?.question?.chart;
  const error = state.error ?? asked?.fault;

  return (
    <>
      {!present && (
        <aside className="sidebar explore-side" aria-label="Controls">
          <Modes fits={false} onSwitch={toFits} />
          <div className="device">
            <h2>Study</h2>
            {study}
          </div>
          <div className="device">
            <h2>Metric</h2>
            {measure}
          </div>
          {asked && (
            <StudyForm
              {...{ lab, asked }}
              resolved={sweep?.shelf.axes ?? []}
              view={{ metric: wanted, chart }}
            />
          )}
          <FileButton
            className="quiet more"
            label="Open a sweep’s results…"
            accept=".csv,.json"
            onFiles={openInExplore}
          />
        </aside>
      )}
      <Results
        {...{ lab, state, metric, chart, error }}
        question={asked?.question?.question}
        tools={
          <>
            {present && study}
            {present && measure}
            <Progress {...{ running, done, total }} noun="run" onCancel={cancel} onResume={resume} />
          </>
        }
      />
    </>
  );
}
