// The page's labelled inputs. `useControl` explains how an `onChange` refuses a value.
import { useEffect, useEffectEvent, type ComponentProps, type ReactNode } from 'react';
import { readNumber, type NumberLimits } from './read-number.ts';
import { useControl, type ControlState } from './use-control.tsx';

const TYPING_PAUSE_MS = 200;

interface TextProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  onChange: (text: string) => unknown;
  /** Hands over the text whenever the typing pauses, too. */
  live?: boolean;
}

/** Hands over what was typed on Enter or on leaving. Escape takes it back. */
export function TextInput({
  control,
  value,
  onChange,
  live,
  ...input
}: TextProps & { control: ControlState }) {
  const { draft } = control;
  function commit(): void {
    if (draft === undefined || control.isRefused) return;
    if (draft === value) control.revert();
    else control.attempt(() => onChange(draft), draft);
  }
  const commitLatest = useEffectEvent(commit);
  useEffect(() => {
    if (!live || draft === undefined) return;
    const timer = setTimeout(commitLatest, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [live, draft]);
  return (
    <input
      {...control.attributes}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      {...input}
      value={draft ?? value}
      onChange={({ target }) => control.setDraft(target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key !== 'Escape' || draft === undefined) return;
        // The drawer or dialog around the field stays open.
        event.preventDefault();
        event.stopPropagation();
        control.revert();
      }}
    />
  );
}

/** The error follows the field, so that in a row of narrow fields it can take the whole width. */
const Labelled = ({
  label,
  control,
  children,
}: {
  label: string;
  control: ControlState;
  children: ReactNode;
}) => (
  <>
    <div className="field">
      <label htmlFor={control.attributes.id}>{label}</label>
      {children}
    </div>
    {control.error}
  </>
);

export function TextField({ label, ...props }: TextProps & { label: string }) {
  const control = useControl(label, props.value);
  return (
    <Labelled {...{ label, control }}>
      <TextInput control={control} {...props} />
    </Labelled>
  );
}

interface NumberProps extends NumberLimits {
  label: string;
  value: number | undefined;
  onChange: (value: number) => unknown;
}

export const NumberField = ({ label, value, onChange, ...limits }: NumberProps) => (
  <TextField
    label={label}
    inputMode="decimal"
    value={String(value ?? '')}
    onChange={(text) => onChange(readNumber(text, limits))}
  />
);

interface SelectProps {
  label: string;
  value: string | number;
  onChange: (value: string) => unknown;
  /** The options. */
  children: ReactNode;
}

export function SelectField({ label, value, onChange, children }: SelectProps) {
  const control = useControl(label);
  return (
    <Labelled {...{ label, control }}>
      <select
        {...control.attributes}
        value={value}
        onChange={({ target }) => control.attempt(() => onChange(target.value))}
      >
        {children}
      </select>
    </Labelled>
  );
}

/** The options of a list. An entry's summary is its tooltip. */
export const Options = ({ of }: { of: readonly { id: string; name: string; summary?: string }[] }) =>
  of.map(({ id, name, summary }) => (
    <option key={id} value={id} title={summary}>
      {name}
    </option>
  ));

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps) {
  const control = useControl(label);
  return (
    <>
      <label className="tick">
        <input
          {...control.attributes}
          type="checkbox"
          checked={checked}
          onChange={({ target }) => control.attempt(() => onChange(target.checked))}
        />
        {label}
      </label>
      {control.error}
    </>
  );
}
