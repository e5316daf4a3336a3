// One control, made from one parameter of the schema.
import { range, ticks } from 'd3-array';
import type { Parameter } from '../../../sim/base/parameter.ts';
import { TextInput } from '../fields.tsx';
import { readNumber } from '../read-number.ts';
import { useControl } from '../use-control.tsx';

const ROUND = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/** A parameter with a wider range, such as a seed, gets no slider, because its neighbouring values are unrelated. */
const WIDEST_SLIDER = 1e9;

/** The values that a slider stops at: evenly spaced over a short range, and round numbers over a long one. */
function stopsOf({ minimum = 0, maximum = 1, type, default: initial }: Parameter, current: number): number[] {
  const whole = type === 'integer';
  const lowest = minimum || (whole ? 1 : maximum / 10_000);
  const round = range(Math.floor(Math.log10(lowest)), Math.log10(maximum)).flatMap((power) =>
    ROUND.map((digits) => Number(`${digits}e${power}`)),
  );
  const stops =
    whole && maximum - minimum <= 256
      ? range(minimum, maximum)
      : maximum / lowest < 100
        ? ticks(minimum, maximum, 50)
        : round;
  const all = [minimum, maximum, Number(initial), current, ...stops];
  const allowed = all.filter(
    (value) => value >= minimum && value <= maximum && (!whole || Number.isInteger(value)),
  );
  return [...new Set(allowed)].sort((a, b) => a - b);
}

interface Props {
  parameter: Parameter;
  value: unknown;
  onChange: (value: unknown) => unknown;
  /** Whether the parameter's description is shown below the control. */
  explained?: boolean;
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

/** An empty field unsets a parameter that has no default. */
function valueOf(text: string, { type, minimum: min, maximum: max, default: initial }: Parameter) {
  if (text.trim() === '' && initial === undefined) return undefined;
  return type === 'string' ? text : readNumber(text, { min, max, whole: type === 'integer' });
}

export function ParameterControl({ parameter, value, onChange, explained }: Props) {
  const { title, type, unit } = parameter;
  const shown = (value as string | number | undefined)?.toString() ?? '';
  const control = useControl(title, type === 'boolean' ? `it ${value ? 'on' : 'off'}` : shown);
  const choose = (chosen: unknown) => control.attempt(() => onChange(chosen));
  const options = parameter.const === undefined ? parameter.enum : [parameter.const];
  const isNumber = !options && (type === 'number' || type === 'integer');
  const width = `calc(${Math.min(12, Math.max(2, (control.draft ?? shown).length))}ch + 12px)`;
  return (
    <div className="parameter" title={explained ? undefined : parameter.description}>
      <div className="parameter-line">
        <label htmlFor={control.attributes.id}>{title}</label>
        {options ? (
          <select
            {...control.attributes}
            value={shown}
            onChange={({ target }) => choose(options[target.selectedIndex])}
          >
            {options.map((option) => (
              <option key={option} value={option}>
                {option} {unit}
              </option>
            ))}
          </select>
        ) : type === 'boolean' ? (
          <input
            {...control.attributes}
            type="checkbox"
            checked={value === true}
            onChange={({ target }) => choose(target.checked)}
          />
        ) : (
          <TextInput
            control={control}
            {...(isNumber && { className: 'figure', inputMode: 'decimal', style: { width } })}
            placeholder="–"
            value={shown}
            onChange={(text) => onChange(valueOf(text, parameter))}
          />
        )}
        {isNumber && unit && <span className="unit">{unit}</span>}
      </div>
      {isNumber && value !== undefined && parameter.maximum! < WIDEST_SLIDER && (
        <Slider {...{ parameter, value }} onChange={choose} />
      )}
      {control.error}
      {explained && (
        <p className="hint">
          <code>{parameter.key}</code> {parameter.description}
        </p>
      )}
    </div>
  );
}
