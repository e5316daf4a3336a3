// "What fits?" ranks the schemes for the deadline, rate, link and device that the user gives.
import { useEffect, useMemo, useRef, useState } from 'react';
import { schemeById } from '../../../sim/auth/registry.ts';
import { parametersOf } from '../../../sim/base/parameter.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import { presetById } from '../../../sim/scenarios/presets.ts';
import { demandsOf } from '../../../sim/features/explore/fits.ts';
import { lanesIn, type StudyLane } from '../../../sim/features/explore/variables.ts';
import { DevicePicker } from '../../ui/controls/DevicePicker.tsx';
import { ParameterControl } from '../../ui/controls/ParameterControl.tsx';
import type { LabStore } from '../../state/store.ts';
import { go, showView } from '../../platform/router.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { packStudy, type ExploreAddress, type NamedScenario } from './address.ts';
import { Budgets, Headline, Ranking } from './FitsTables.tsx';
import { Progress } from './Progress.tsx';
import { ScenarioPicker } from './ScenarioPicker.tsx';
import { Modes } from './Modes.tsx';
import { useFits } from './use-fits.ts';
import { useStudyFiles } from './use-study-files.ts';
import './fits.css';

const SIZE = parametersOf(schemeById('declared').params).find(({ key }) => key === 'signatureBytes')!;
/** While a slider moves, the address waits for it to rest this long. */
const REST_MS = 300;

type FitsQuestion = NamedScenario & { bytes: number };

export function Fits({ lab, address }: { lab: LabStore; address: ExploreAddress }) {
  const { name, scenario: given, files }: NamedScenario = address.study ?? presetById(address.preset);
  // The trials start again only when the question changes, and not with the rest of the address.
  const question = JSON.stringify({ name, scenario: given, files, bytes: address.bytes ?? SIZE.default });
  const linked = useMemo(() => JSON.parse(question) as FitsQuestion, [question]);
  const [draft, setDraft] = useState<FitsQuestion>();
  const [cancelledAt, setCancelledAt] = useState<FitsQuestion>();
  const shown = draft ?? linked;
  const resting = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(resting.current), []);

  /** A single change enters the address at once, so that it is not lost if the user then leaves the view. */
  function edit(changes: Partial<FitsQuestion>): void {
    const next = { ...shown, ...changes };
    const params = { bytes: next.bytes, study: packStudy({ ...next, axes: [], seeds: 1 }) };
    const isMoving = resting.current !== undefined;
    if (isMoving) setDraft(next);
    else go('explore', 'fits', params);
    clearTimeout(resting.current);
    resting.current = window.setTimeout(() => {
      resting.current = undefined;
      if (isMoving) go('explore', 'fits', params, 'replace');
      setDraft(undefined);
    }, REST_MS);
  }

  const { scenario } = linked;
  const fitting = useFits(scenario, linked.bytes, useStudyFiles(lab, linked.files), cancelledAt === linked);
  const { filled, trials, slowestUs, total, running, error } = fitting;
  const change = (keys: ScenarioInput) => edit({ scenario: { ...shown.scenario, ...keys } });
  function play(lane: StudyLane): void {
    const baseline = lanesIn(scenario).filter(({ id }) => schemeById(id).capabilities.proves === 'nothing');
    lab.open({
      name,
      files,
      scenario: { ...scenario, schemes: [...baseline.slice(0, 1), lane] },
    });
    showView('lab');
  }

  return (
    <>
      <aside className="sidebar explore-side" aria-label="Controls">
        <Modes current="fits" />
        <ScenarioPicker lab={lab} subject={shown} onChange={edit} />
        {filled && filled.kind === shown.scenario.kind && (
          <>
            {demandsOf(filled).map((parameter) => (
              <ParameterControl
                key={parameter.key}
                parameter={parameter}
                value={shown.scenario[parameter.key] ?? filled[parameter.key]}
                onChange={(value) => change({ [parameter.key]: value })}
              />
            ))}
            <DevicePicker label="Device" device={filled.device} onChange={(device) => change({ device })} />
            {Object.entries(filled.devices).map(([role, own]) => (
              <DevicePicker
                key={role}
                label={`Device of each ${role}`}
                device={own}
                unset="As above"
                onChange={(device) => change({ devices: { ...filled.devices, [role]: device } })}
              />
            ))}
          </>
        )}
        <section aria-labelledby="explore-own">
          <h2 id="explore-own">For the slowest times</h2>
          <ParameterControl
            parameter={SIZE}
            value={shown.bytes}
            onChange={(value) => edit({ bytes: value as number })}
          />
        </section>
      </aside>
      <main className="explore explore-fits">
        <header className="verdict">
          <h1>What fits?</h1>
          <Headline {...fitting} />
          {error && (
            <ErrorMessage remedies={[{ label: 'Start again', act: () => go('explore', 'fits') }]}>
              {error}
            </ErrorMessage>
          )}
        </header>
        <div className="explore-answers">
          <Budgets {...fitting} onPlay={play} />
          <Ranking {...fitting} onPlay={play} />
        </div>
        <div className="explore-tools">
          <Progress
            {...{ running, total }}
            done={trials.length + Object.keys(slowestUs).length}
            noun="trial"
            onCancel={() => setCancelledAt(linked)}
            onResume={() => setCancelledAt(undefined)}
          />
        </div>
      </main>
    </>
  );
}
