import { useState } from 'react';

interface FieldProps {
  label: string;
  value: string | number;
  onChange: (text: string) => void;
}

/** Hands over what was typed on Enter or on leaving. */
export function Field({ label, value, onChange }: FieldProps) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    if (draft !== undefined && draft !== String(value)) onChange(draft);
    setDraft(undefined);
  };
  return (
    <label className="explore-field">
      <span>{label}</span>
      <input
        inputMode={typeof value === 'number' ? 'decimal' : 'text'}
        autoComplete="off"
        value={draft ?? value}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => key === 'Enter' && commit()}
      />
    </label>
  );
}

export const isNumber = (text: string): boolean => text.trim() !== '' && Number.isFinite(Number(text));

interface NumberProps {
  label: string;
  value?: number;
  onChange: (value: number) => void;
  onFault: (message: string) => void;
}

export const NumberField = ({ label, value, onChange, onFault }: NumberProps) => (
  <Field
    label={label}
    value={value ?? ''}
    onChange={(text) =>
      isNumber(text) ? onChange(Number(text)) : onFault(`${label}: “${text}” is not a number`)
    }
  />
);
