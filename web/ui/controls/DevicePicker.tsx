import { useId } from 'react';
import { useStore } from 'zustand';
import { DEVICES } from '../../../sim/auth/devices/built-in.ts';
import type { Scenario } from '../../../sim/run/setup.ts';
import { savedProfiles } from '../../platform/saved-profiles.ts';

interface Props {
  label: string;
  device: Scenario['device'] | undefined;
  /** What choosing no device of its own is called, if that is allowed. */
  unset?: string;
  onChange: (device: Scenario['device'] | undefined) => void;
}

export function DevicePicker({ label, device, unset, onChange }: Props) {
  const id = useId();
  const saved = useStore(savedProfiles);
  const savedAt = saved.findIndex((profile) => JSON.stringify(profile) === JSON.stringify(device));
  // Profiles that are not built in go by their place in this list.
  const own = typeof device === 'object' && savedAt < 0 ? [device, ...saved] : saved;
  return (
    <div className="device">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={typeof device === 'object' ? Math.max(0, savedAt) : (device ?? '')}
        onChange={({ target }) =>
          onChange(target.value ? (own[Number(target.value)] ?? target.value) : undefined)
        }
      >
        {unset && <option value="">{unset}</option>}
        {own.map(({ name }, i) => (
          <option key={i} value={i}>
            {name}
          </option>
        ))}
        {DEVICES.map(({ id: value, name, summary }) => (
          <option key={value} value={value} title={summary}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
