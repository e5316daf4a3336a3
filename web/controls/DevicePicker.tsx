import { useId } from 'react';
import { DEVICES } from '../../sim/auth/devices/built-in.ts';
import type { Scenario } from '../../sim/scenarios/setup.ts';

interface Props {
  label: string;
  device: Scenario['device'] | undefined;
  /** What choosing no device of its own is called, if that is allowed. */
  unset?: string;
  onChange: (device: string | undefined) => void;
}

const OWN = 'own';

export function DevicePicker({ label, device, unset, onChange }: Props) {
  const id = useId();
  return (
    <div className="device">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={typeof device === 'object' ? OWN : (device ?? '')}
        onChange={({ target }) => onChange(target.value || undefined)}
      >
        {unset && <option value="">{unset}</option>}
        {typeof device === 'object' && <option value={OWN}>{device.name}</option>}
        {DEVICES.map(({ id: value, name, summary }) => (
          <option key={value} value={value} title={summary}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
