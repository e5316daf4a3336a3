import { useEffect, useMemo } from 'react';
import { useStore } from 'zustand';
import { QUESTIONS, type StudyInput } from '../../../sim/features/explore/questions.ts';
import { USUAL_METRIC } from '../../../sim/features/sweep/metrics.ts';
import type { LabStore } from '../../state/store.ts';
import { FileButton } from '../../ui/FileButton.tsx';
import { presenting, useMode } from '../../ui/modes.ts';
import { setParams, go, lastParams } from '../../platform/router.ts';
import { SelectField, Options } from '../../ui/fields.tsx';
import { openInExplore, packStudy, type ExploreAddress, type NamedStudy } from './address.ts';
import { Progress } from './Progress.tsx';
import { Results } from './Results.tsx';
import { StudyForm } from './StudyForm.tsx';
import { Modes } from './Modes.tsx';
import { cancel, open, pause, resume, show, sweepState } from './sweeps.ts';
import { useStudyFiles } from './use-study-files.ts';

export function Sweeps({ lab, address }: { lab: LabStore; address: ExploreAddress }) {
  const question = QUESTIONS.find(({ id }) => id === address.detail);
  const base: NamedStudy | undefined = question
    ? { ...question.plan, name: 'The study’s own' }
    : address.study;
  const requested =
    address.detail === 'opened' ? undefined : { ...base!, seeds: address.seeds ?? base!.seeds };
  const files = useStudyFiles(lab, requested?.files);
  // The sweep follows the address, and stops when the view is left.
  const plan =
    requested &&
    JSON.stringify({ scenario: requested.scenario, axes: requested.axes, seeds: requested.seeds });
  useEffect(() => {
    if (!files) return;
    if (plan) show(JSON.parse(plan) as StudyInput, files);
    else open(address.files);
    return pause;
  }, [plan, address.files, files]);
  const state = useStore(sweepState);
  const { sweep, running, done, total } = state;
  const present = useMode(presenting);

  const metrics = useMemo(() => sweep?.table.metrics() ?? [], [sweep]);
  const wanted = address.metric ?? question?.metric ?? USUAL_METRIC;
  const metric =
    [wanted, USUAL_METRIC].flatMap((id) => metrics.find((one) => one.id === id) ?? [])[0] ?? metrics[0];
  const pickers = (
    <>
      <SelectField
        label="Study"
        value={address.detail}
        onChange={(id) => go('explore', id, lastParams('explore', id))}
      >
        {!requested && (
          <option value="opened">
            {typeof sweep?.source === 'string' ? sweep.source : 'Opened results'}
          </option>
        )}
        {lastParams('explore', 'custom') && <option value="custom">Your own study</option>}
        <Options of={QUESTIONS.map((one) => ({ ...one, summary: one.question }))} />
        <option value="fits">What fits?</option>
      </SelectField>
      <SelectField
        label="Metric"
        value={metric?.id ?? ''}
        onChange={(id) => setParams({ metric: id }, 'push')}
      >
        <Options of={metrics.map(({ id, title }) => ({ id, name: title }))} />
      </SelectField>
    </>
  );
  const chart = address.chart ?? question?.chart;

  return (
    <>
      {!present && (
        <aside className="sidebar explore-side" aria-label="Controls">
          <Modes current="sweep" study={requested && !question ? () => packStudy(requested) : undefined} />
          {pickers}
          {requested && (
            <StudyForm
              {...{ lab, requested }}
              resolved={sweep?.table.axes ?? []}
              view={{ metric: wanted, chart }}
            />
          )}
          <FileButton
            className="quiet more"
            label="Open a sweep’s results…"
            accept=".csv,.json"
            onFiles={(chosen) => void openInExplore(chosen)}
          />
        </aside>
      )}
      <Results
        {...{ lab, state, metric, chart }}
        files={requested?.files}
        question={question?.question}
        tools={
          <>
            {present && pickers}
            <Progress {...{ running, done, total }} noun="run" onCancel={cancel} onResume={resume} />
          </>
        }
      />
    </>
  );
}
