// Every parameter of the scenario, or of one scheme. It takes the sidebar's place, so the charts stay in sight.
import { useRef, type ReactNode } from 'react';
import { schemeById } from '../../../../sim/auth/registry.ts';
import { keyingOf } from '../../../../sim/auth/scheme.ts';
import { parametersOf } from '../../../../sim/base/parameter.ts';
import { kindOf } from '../../../../sim/kinds/index.ts';
import { laneKeysOf } from '../../../../sim/run/kind.ts';
import type { ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { DevicePicker } from '../../../ui/controls/DevicePicker.tsx';
import { change } from './change.ts';
import { Parameters } from './Parameters.tsx';
import { latestScenario } from './values.ts';

interface Props {
  lab: LabStore;
  run: Shown;
  onClose: () => void;
}

function Drawer({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const aside = useRef<HTMLElement>(null);
  /** Closing would lose a value that was refused, so the user is taken to it instead. */
  function close(): void {
    const refused = aside.current!.querySelector<HTMLElement>('input[aria-invalid]:not([type])');
    if (refused) refused.focus();
    else onClose();
  }
  return (
    <aside
      ref={aside}
      className="sidebar drawer"
      aria-label={title}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <header>
        <h2>{title}</h2>
        <button autoFocus onClick={close}>
          Done
        </button>
      </header>
      {children}
    </aside>
  );
}

export function ScenarioDrawer({ lab, run: { scenario, roles }, onClose }: Props) {
  return (
    <Drawer title="All parameters" onClose={onClose}>
      <Parameters
        parameters={parametersOf(kindOf(scenario).schema)}
        values={latestScenario(lab)}
        onChange={(keys) => change(lab, keys)}
        explained
      />
      {roles.map((role) => (
        <DevicePicker
          key={role}
          label={`Device of each ${role.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`}
          device={scenario.devices[role]}
          unset="The scenario’s device"
          onChange={(device) => change(lab, { devices: { ...latestScenario(lab).devices, [role]: device } })}
        />
      ))}
    </Drawer>
  );
}

export function SchemeDrawer({ lab, run: { scenario }, lane, onClose }: Props & { lane: number }) {
  const chosen = scenario.schemes[lane]!;
  const scheme = schemeById(chosen.id);
  const kind = kindOf(scenario);
  // A lane's own keys all concern public keys.
  const laneKeys = keyingOf(scheme) === 'public' ? laneKeysOf(kind) : [];
  const shared = parametersOf(kind.schema).filter(({ key }) => laneKeys.includes(key));
  const isChosen = ({ label }: { label: string }) => label === chosen.label;
  const changeLane = (keys: ScenarioInput) =>
    change(lab, {
      schemes: latestScenario(lab).schemes.map((one) => (isChosen(one) ? { ...one, ...keys } : one)),
    });
  return (
    <Drawer title={chosen.label} onClose={onClose}>
      <p className="hint">{scheme.summary}</p>
      <Parameters
        parameters={[...parametersOf(scheme.params), ...shared]}
        values={{ ...latestScenario(lab), ...(latestScenario(lab).schemes.find(isChosen) ?? chosen) }}
        onChange={changeLane}
        explained
      />
    </Drawer>
  );
}
