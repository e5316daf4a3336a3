// One parameter to vary, and the values that it takes.
import { group } from 'd3-array';
import type { Variable } from '../../../sim/features/explore/variables.ts';
import {
  describeKey,
  type Range,
  type AxisValue,
  type WrittenAxis,
} from '../../../sim/features/sweep/axis.ts';
import { DEVICES } from '../../../sim/auth/devices/built-in.ts';
import { InputError } from '../../../sim/base/input-error.ts';
import { Checkbox, NumberField, SelectField, TextField } from '../../ui/fields.tsx';

const valuesIn = (text: string): AxisValue[] =>
  text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean)
    .map((word) =>
      Number.isFinite(Number(word)) ? Number(word) : /^(true|false)$/.test(word) ? word === 'true' : word,
    );

interface Props {
  label: string;
  axis?: WrittenAxis;
  /** The number of values that the axis has, for a range that gives no number of steps. */
  count?: number;
  variables: Variable[];
  optional?: boolean;
  onChange: (axis: WrittenAxis | undefined) => unknown;
}

export function AxisEditor({ label, axis, count, variables, optional, onChange }: Props) {
  const listed = variables.some((one) => one.axis.key === axis?.key);
  const { range } = axis ?? {};
  const change = (keys: Partial<Range>) => onChange({ ...axis!, range: { ...range!, ...keys } });
  function tickDevice(id: string, on: boolean) {
    const values = on ? [...axis!.values!, id] : axis!.values!.filter((one) => one !== id);
    if (values.length === 0) throw new InputError('at least one device must stay ticked');
    return onChange({ ...axis!, values });
  }
  const unit = axis && describeKey(axis.key).unit;
  return (
    <div className="explore-axis" role="group" aria-label={`${label}: its values`}>
      <SelectField
        label={label}
        value={axis?.key ?? ''}
        onChange={(key) => onChange(variables.find((one) => one.axis.key === key)?.axis)}
      >
        {optional && <option value="">None</option>}
        {axis && !listed && <option value={axis.key}>{axis.title ?? axis.key}</option>}
        {[...group(variables, (one) => one.group)].map(([name, own]) => (
          <optgroup key={name} label={name}>
            {own.map(({ title, axis: { key } }) => (
              <option key={key} value={key}>
                {title}
              </option>
            ))}
          </optgroup>
        ))}
      </SelectField>
      {range && (
        <>
          <div className="field-row">
            <NumberField label="From" value={range.from} onChange={(from) => change({ from })} />
            <NumberField label="To" value={range.to} onChange={(to) => change({ to })} />
            <NumberField
              label="Steps"
              whole
              min={2}
              value={range.steps ?? count}
              onChange={(steps) => change({ steps })}
            />
          </div>
          <div className="explore-scale">
            <Checkbox
              label="Logarithmic"
              checked={range.scale === 'log'}
              onChange={(log) => change({ scale: log ? 'log' : 'linear' })}
            />
            {unit && <span className="hint">({unit})</span>}
          </div>
        </>
      )}
      {axis?.key === 'device' &&
        axis.values &&
        DEVICES.map(({ id, name }) => (
          <Checkbox
            key={id}
            label={name}
            checked={axis.values!.includes(id)}
            onChange={(on) => tickDevice(id, on)}
          />
        ))}
      {axis?.values && !axis.set && axis.key !== 'device' && (
        <TextField
          label={unit ? `Values (${unit})` : 'Values'}
          value={axis.values.join(', ')}
          onChange={(text) => onChange({ ...axis, values: valuesIn(text) })}
        />
      )}
    </div>
  );
}
