// "What fits?": a deadline, a rate, a link and a device in; a ranking of the schemes out.
import { useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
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
import { messageOf } from '../../../sim/base/message-of.ts';
import { Progress } from './Progress.tsx';
import { ScenarioPicker } from './ScenarioPicker.tsx';
import { Modes } from './Modes.tsx';
import { useFits } from './use-fits.ts';
import './fits.css';

const SIZE = parametersOf(schemeById('declared').params).find(({ key }) => key === 'signatureBytes')!;
/** The address waits for a slider to come to rest. */
const REST_MS = 300;

interface Draft {
  /** The address that it was made from. */
  from: NamedScenario;
  subject: NamedScenario;
  bytes: unknown;
}

export function Fits({ lab, address }: { lab: LabStore; address: ExploreAddress }) {
  const { name, scenario: given } = address.study ?? presetById(address.preset);
  // The trials start again only when the question changes, and not with the rest of the address.
  const question = JSON.stringify({ name, scenario: given, bytes: address.bytes ?? SIZE.default });
  const linked = useMemo(() => JSON.parse(question) as NamedScenario & { bytes: number }, [question]);
  const [edited, setEdited] = useState<Draft>();
  const [cancelledAt, setCancelledAt] = useState<NamedScenario>();
  const [fault, setFault] = useState<string>();
  const draft = edited?.from === linked ? edited : undefined;
  useEffect(() => {
    if (!draft) return;
    const timer = setTimeout(() => {
      try {
        go('explore', 'fits', {
          bytes: String(draft.bytes),
          study: packStudy({ ...draft.subject, axes: [], seeds: 1 }),
        });
      } catch (error) {
        setFault(messageOf(error));
      }
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  const { scenario } = linked;
  const fitting = useFits(
    scenario,
    linked.bytes,
    useStore(lab, (state) => state.files),
    cancelledAt === linked,
  );
  const { filled, trials, slowestUs, total, running } = fitting;
  const { subject, bytes } = draft ?? { subject: linked, bytes: linked.bytes };
  const edit = (changes: Partial<Draft>) => setEdited({ from: linked, subject, bytes, ...changes });
  const change = (keys: ScenarioInput) =>
    edit({ subject: { ...subject, scenario: { ...subject.scenario, ...keys } } });
  function play(lane: StudyLane): void {
    const baseline = lanesIn(scenario).filter(({ id }) => schemeById(id).capabilities.proves === 'nothing');
    lab.open({
      name: linked.name,
      scenario: { ...scenario, schemes: [...baseline.slice(0, 1), lane] },
    });
    showView('lab');
  }
  const error = fault ?? fitting.error;

  return (
    <>
      <aside className="sidebar explore-side" aria-label="Controls">
        <Modes current="fits" />
        <ScenarioPicker {...{ lab, subject }} onChange={(chosen) => edit({ subject: chosen })} />
        {filled && filled.kind === subject.scenario.kind && (
          <>
            {demandsOf(filled).map((parameter) => (
              <ParameterControl
                key={parameter.key}
                parameter={parameter}
                value={subject.scenario[parameter.key] ?? filled[parameter.key]}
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
          <ParameterControl parameter={SIZE} value={bytes} onChange={(value) => edit({ bytes: value })} />
        </section>
      </aside>
      <main className="explore explore-fits">
        <header className="verdict">
          <h1>What fits?</h1>
          <Headline {...fitting} />
          {error && <ErrorMessage>{error}</ErrorMessage>}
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
