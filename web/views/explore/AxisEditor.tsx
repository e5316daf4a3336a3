// One parameter to vary, and the values that it takes.
import { group } from 'd3-array';
import { useId } from 'react';
import type { Variable } from '../../../sim/features/explore/variables.ts';
import {
  describeKey,
  type Range,
  type AxisValue,
  type WrittenAxis,
} from '../../../sim/features/sweep/axis.ts';
import { Field, isNumber, NumberField } from './fields.tsx';

const valuesIn = (text: string): AxisValue[] =>
  text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean)
    .map((word) => (isNumber(word) ? Number(word) : /^(true|false)$/.test(word) ? word === 'true' : word));

interface Props {
  label: string;
  axis?: WrittenAxis;
  /** How many values it came to have, if it names no number of steps. */
  count?: number;
  variables: Variable[];
  optional?: boolean;
  onChange: (axis: WrittenAxis | undefined) => void;
  onFault: (message: string) => void;
}

export function AxisEditor({ label, axis, count, variables, optional, onChange, onFault }: Props) {
  const id = useId();
  const listed = variables.some((one) => one.axis.key === axis?.key);
  const { range } = axis ?? {};
  const change = (keys: Partial<Range>) => onChange({ ...axis!, range: { ...range!, ...keys } });
  const unit = axis && describeKey(axis.key).unit;
  return (
    <div className="device explore-axis" role="group" aria-label={`${label}: its values`}>
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={axis?.key ?? ''}
        onChange={({ target }) => onChange(variables.find((one) => one.axis.key === target.value)?.axis)}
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
      </select>
      {range && (
        <div className="explore-range">
          <NumberField
            label="From"
            value={range.from}
            onChange={(from) => change({ from })}
            onFault={onFault}
          />
          <NumberField label="To" value={range.to} onChange={(to) => change({ to })} onFault={onFault} />
          <NumberField
            label="Steps"
            value={range.steps ?? count}
            onChange={(steps) => change({ steps })}
            onFault={onFault}
          />
          <label className="tick">
            <input
              type="checkbox"
              checked={range.scale === 'log'}
              onChange={({ target }) => change({ scale: target.checked ? 'log' : 'linear' })}
            />
            Logarithmic
          </label>
          {unit && <span className="hint">({unit})</span>}
        </div>
      )}
      {axis?.values && !axis.set && (
        <Field
          label={unit ? `Values (${unit})` : 'Values'}
          value={axis.values.join(', ')}
          onChange={(text) => onChange({ ...axis, values: valuesIn(text) })}
        />
      )}
    </div>
  );
}
