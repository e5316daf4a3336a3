import { useStore } from 'zustand';
import { DEVICES_BY_CLASS } from '../../../sim/auth/devices/built-in.ts';
import type { Scenario } from '../../../sim/run/common-params.ts';
import { savedProfiles } from '../../platform/saved-profiles.ts';
import { SelectField } from '../fields.tsx';

interface Props {
  label: string;
  device: Scenario['device'] | undefined;
  /** The label of the option that chooses no device, if there is to be one. */
  unset?: string;
  onChange: (device: Scenario['device'] | undefined) => unknown;
}

export function DevicePicker({ label, device, unset, onChange }: Props) {
  const saved = useStore(savedProfiles);
  const savedAt = saved.findIndex((profile) => JSON.stringify(profile) === JSON.stringify(device));
  // The option of a profile that is not built in has the profile's index in this list as its value.
  const own = typeof device === 'object' && savedAt < 0 ? [device, ...saved] : saved;
  return (
    <SelectField
      label={label}
      value={typeof device === 'object' ? Math.max(0, savedAt) : (device ?? '')}
      onChange={(value) => onChange(value ? (own[Number(value)] ?? value) : undefined)}
    >
      {unset && <option value="">{unset}</option>}
      {own.map(({ name }, i) => (
        <option key={i} value={i}>
          {name}
        </option>
      ))}
      {DEVICES_BY_CLASS.map((group) => (
        <optgroup key={group.name} label={group.name}>
          {group.devices.map(({ id, name, year, library, summary }) => (
            <option key={id} value={id} title={summary}>
              {name} ({library ? `${year}, ${library}` : year})
            </option>
          ))}
        </optgroup>
      ))}
    </SelectField>
  );
}
