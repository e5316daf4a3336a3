// The schemes of a run or a study, with the controls that remove one and add one.
import { sort } from 'd3-array';
import { useId, type ReactNode } from 'react';
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { MOST_LANES } from '../../../sim/run/common-params.ts';
import { editedPlugin, freeName } from '../../platform/plugins.ts';
import { useControl } from '../use-control.tsx';
import { Options } from '../fields.tsx';

/** The choice that opens the editor. No scheme's id has a space. */
const WRITE = 'write one';

interface Props {
  lanes: { label: string; row: ReactNode }[];
  onRemove: (lane: number) => unknown;
  onAdd: (id: string) => unknown;
  /** The ids of the schemes that the scenario cannot use. */
  unfit?: readonly string[];
  /** Further controls, which are shown beside the one that adds a scheme. */
  children?: ReactNode;
}

export function LaneList({ lanes, onRemove, onAdd, unfit = [], children }: Props) {
  const control = useControl('Schemes');
  const heading = useId();
  const offered = sort(
    SCHEMES.filter(({ id }) => !unfit.includes(id)),
    ({ name }) => name.toLowerCase(),
  );
  return (
    <section aria-labelledby={heading}>
      <h2 id={heading}>Schemes</h2>
      <ul className="schemes">
        {lanes.map(({ label, row }, i) => (
          <li key={i}>
            {row}
            <button
              className="quiet remove"
              aria-label={`Remove ${label}`}
              disabled={lanes.length === 1}
              onClick={() => control.attempt(() => onRemove(i))}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      <div className="scheme-actions">
        <select
          {...control.attributes}
          className="quiet"
          aria-label="Add a scheme"
          value=""
          disabled={lanes.length === MOST_LANES}
          onChange={({ target }) =>
            target.value === WRITE
              ? editedPlugin.setState(freeName())
              : control.attempt(() => onAdd(target.value))
          }
        >
          <option value="" hidden>
            + Add a scheme
          </option>
          <Options of={offered} />
          <option value={WRITE}>Write a scheme…</option>
        </select>
        {children}
      </div>
      {control.error}
    </section>
  );
}
