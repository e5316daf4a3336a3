import { useStore } from 'zustand';
import { KINDS } from '../../../sim/kinds/index.ts';
import { PRESETS, presetById } from '../../../sim/scenarios/presets.ts';
import { sameJson } from '../../../sim/features/explore/command.ts';
import type { LabStore, Shown } from '../../state/store.ts';
import { portableRun } from '../../state/portable.ts';
import { SelectField, Options } from '../../ui/fields.tsx';
import type { NamedScenario } from './address.ts';

const FROM_LAB = 'lab';

function subjectOf(run: Shown): NamedScenario {
  const name = run.preset === undefined ? (run.fileName ?? 'A shared run') : presetById(run.preset).name;
  const { scenario, files } = portableRun(run);
  // A sweep is modelled, however the Lab ran it.
  return { name, files, scenario: { ...scenario, crypto: undefined } };
}

interface Props {
  lab: LabStore;
  subject: NamedScenario;
  /** `featured` are the keys most worth varying. */
  onChange: (subject: NamedScenario, featured: string[]) => unknown;
}

export function ScenarioPicker({ lab, subject, onChange }: Props) {
  const run = useStore(lab, (state) => state.run);
  const preset = PRESETS.find(({ scenario }) => sameJson(scenario, subject.scenario));
  const changed = PRESETS.some(({ name }) => name === subject.name);
  function choose(value: string) {
    const { name, scenario, files }: NamedScenario = value === FROM_LAB ? subjectOf(run!) : presetById(value);
    const presetId = value === FROM_LAB ? run!.preset : value;
    const nearest = PRESETS.find((one) =>
      presetId ? one.id === presetId : one.scenario.kind === scenario.kind,
    );
    return onChange({ name, scenario, files }, nearest!.featured);
  }
  return (
    <SelectField label="Scenario" value={preset?.id ?? ''} onChange={choose}>
      {!preset && <option value="">{changed ? `${subject.name}, changed` : subject.name}</option>}
      {run && <option value={FROM_LAB}>Take the Lab’s run</option>}
      {KINDS.map((kind) => (
        <optgroup key={kind.id} label={kind.name}>
          <Options of={PRESETS.filter(({ scenario }) => scenario.kind === kind.id)} />
        </optgroup>
      ))}
    </SelectField>
  );
}
