// Every parameter of the scenario, or of one scheme. It takes the sidebar's place, so the charts stay in sight.
import type { ReactNode } from 'react';
import type { z } from 'zod';
import { schemeById } from '../../../../sim/auth/registry.ts';
import { parametersOf } from '../../../../sim/base/parameter.ts';
import { resetsBy, type ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import { kindOf } from '../../../../sim/kinds/index.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { DevicePicker } from '../../../ui/controls/DevicePicker.tsx';
import { ParameterControl } from '../../../ui/controls/ParameterControl.tsx';

interface Props {
  lab: LabStore;
  run: Shown;
  onClose: () => void;
}

function Drawer({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  return (
    <aside
      className="sidebar drawer"
      aria-label={title}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <button autoFocus onClick={onClose}>
          Done
        </button>
      </header>
      {children}
    </aside>
  );
}

function Controls({
  schema,
  values,
  onChange,
}: {
  schema: z.ZodObject;
  values: ScenarioInput;
  onChange: (keys: ScenarioInput) => void;
}) {
  return parametersOf(schema).map((parameter) => (
    <ParameterControl
      key={parameter.key}
      parameter={parameter}
      value={values[parameter.key]}
      onChange={(value) => onChange({ [parameter.key]: value })}
      explained
    />
  ));
}

export function ScenarioDrawer({
  lab,
  run: { scenario, roles },
  values,
  onClose,
}: Props & { values: ScenarioInput }) {
  return (
    <Drawer title="All parameters" onClose={onClose}>
      <Controls
        schema={kindOf(scenario).schema}
        values={values}
        onChange={(keys) => lab.change({ ...resetsBy(scenario, keys), ...keys })}
      />
      {roles.map((role) => (
        <DevicePicker
          key={role}
          label={`Device of each ${role.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`}
          device={scenario.devices[role]}
          unset="The scenario’s device"
          onChange={(device) => lab.change({ devices: { ...scenario.devices, [role]: device } })}
        />
      ))}
    </Drawer>
  );
}

export function SchemeDrawer({ lab, run: { scenario }, lane, onClose }: Props & { lane: number }) {
  const chosen = scenario.schemes[lane]!;
  const { summary, params } = schemeById(chosen.id);
  return (
    <Drawer title={chosen.label} onClose={onClose}>
      <p className="hint">{summary}</p>
      <Controls
        schema={params}
        values={chosen}
        onChange={(keys) => lab.change({ schemes: scenario.schemes.with(lane, { ...chosen, ...keys }) })}
      />
    </Drawer>
  );
}
