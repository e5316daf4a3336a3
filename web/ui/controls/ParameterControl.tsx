// One control, made from one parameter of the schema.
import { useId, useState } from 'react';
import type { Parameter } from '../../../sim/base/parameter.ts';
import { stopsOf } from './stops.ts';

interface Props {
  parameter: Parameter;
  value: unknown;
  onChange: (value: unknown) => void;
  /** Whether its description is written out. */
  explained?: boolean;
}

type Field = Props & { id: string };

/** Hands over what was typed on Enter or on leaving. The run decides whether it is valid. */
function Typed({ id, value, onChange, parameter }: Field) {
  const [draft, setDraft] = useState<string>();
  const numeric = parameter.type !== 'string';
  // A parameter that has no default may be left unset.
  const shown = (value as string | number | undefined)?.toString() ?? '';
  const commit = () => {
    if (draft !== undefined && draft !== shown) {
      const isBlank = draft.trim() === '';
      if (isBlank && parameter.default === undefined) onChange(undefined);
      else onChange(numeric && !isBlank && Number.isFinite(Number(draft)) ? Number(draft) : draft);
    }
    setDraft(undefined);
  };
  const text = draft ?? shown;
  return (
    <input
      id={id}
      className={numeric ? 'figure' : undefined}
      style={numeric ? { width: `calc(${Math.min(12, Math.max(2, text.length))}ch + 12px)` } : undefined}
      inputMode={numeric ? 'decimal' : 'text'}
      autoComplete="off"
      placeholder="–"
      value={text}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    />
  );
}

function Slider({ parameter, value, onChange }: Props) {
  const stops = stopsOf(parameter, Number(value));
  const at = Math.max(0, stops.indexOf(Number(value)));
  return (
    <input
      type="range"
      aria-label={parameter.title}
      aria-valuetext={`${String(value)} ${parameter.unit ?? ''}`}
      max={stops.length - 1}
      value={at}
      style={{ '--filled': at / (stops.length - 1) }}
      onChange={({ target }) => onChange(stops[target.valueAsNumber])}
    />
  );
}

function Choice({ id, parameter, value, onChange }: Field) {
  const options = parameter.enum ?? [parameter.const!];
  return (
    <select id={id} value={String(value)} onChange={({ target }) => onChange(options[target.selectedIndex])}>
      {options.map((option) => (
        <option key={option} value={option}>
          {option} {parameter.unit}
        </option>
      ))}
    </select>
  );
}

/** Past this, neighbouring values mean nothing to each other, as with seeds. */
const WIDEST_SLIDER = 1e9;

export function ParameterControl(props: Props) {
  const { parameter, value, onChange, explained } = props;
  const id = useId();
  const isChoice = parameter.enum !== undefined || parameter.const !== undefined;
  const isNumber = !isChoice && (parameter.type === 'number' || parameter.type === 'integer');
  return (
    <div className="parameter" title={explained ? undefined : parameter.description}>
      <div className="parameter-line">
        <label htmlFor={id}>{parameter.title}</label>
        {isChoice && <Choice id={id} {...props} />}
        {parameter.type === 'boolean' && (
          <input
            id={id}
            type="checkbox"
            checked={value === true}
            onChange={({ target }) => onChange(target.checked)}
          />
        )}
        {!isChoice && parameter.type !== 'boolean' && <Typed id={id} {...props} />}
        {isNumber && parameter.unit && <span className="unit">{parameter.unit}</span>}
      </div>
      {isNumber && value !== undefined && parameter.maximum! < WIDEST_SLIDER && <Slider {...props} />}
      {explained && (
        <p className="hint">
          <code>{parameter.key}</code> {parameter.description}
        </p>
      )}
    </div>
  );
}
