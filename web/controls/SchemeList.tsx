import { lazy, Suspense, useState } from 'react';
import { createPortal } from 'react-dom';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { MOST_LANES } from '../../sim/scenarios/common-params.ts';
import type { LabStore, Shown } from '../lab/store.ts';
import { CautionBadge } from './CautionBadge.tsx';
import './scheme-list.css';

const ComparisonDialog = lazy(async () => ({
  default: (await import('./ComparisonDialog.tsx')).ComparisonDialog,
}));

const BY_NAME = SCHEMES.toSorted((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));

interface Props {
  lab: LabStore;
  run: Shown;
  colors: string[];
  onEdit: (lane: number) => void;
}

export function SchemeList({ lab, run, colors, onEdit }: Props) {
  const { schemes } = run.scenario;
  const [comparing, setComparing] = useState(false);
  return (
    <section aria-labelledby="schemes">
      <h2 id="schemes">Schemes</h2>
      <ul className="schemes">
        {run.lanes.map(({ label, detail }, i) => {
          const { coveredBits, caution, userSupplied } = run.result.lanes[i]!;
          return (
            <li key={label}>
              <button className="quiet scheme" title={`Parameters of ${label}`} onClick={() => onEdit(i)}>
                <i style={{ background: colors[i] }} />
                <span>{label}</span>
                <CautionBadge caution={caution} />
                <small>
                  {typeof coveredBits === 'number' && coveredBits > 0
                    ? `${coveredBits} bits covered`
                    : userSupplied
                      ? 'user-supplied'
                      : detail}
                </small>
              </button>
              <button
                className="quiet remove"
                aria-label={`Remove ${label}`}
                disabled={schemes.length === 1}
                onClick={() => lab.change({ schemes: schemes.toSpliced(i, 1) })}
              >
                ×
              </button>
            </li>
          );
        })}
      </ul>
      <div className="scheme-actions">
        <select
          className="quiet"
          aria-label="Add a scheme"
          value=""
          disabled={schemes.length === MOST_LANES}
          onChange={({ target }) => lab.change({ schemes: [...schemes, target.value] })}
        >
          <option value="" hidden>
            + Add a scheme
          </option>
          {BY_NAME.map(({ id, name, summary }) => (
            <option key={id} value={id} title={summary}>
              {name}
            </option>
          ))}
        </select>
        <button className="quiet" onClick={() => setComparing(true)}>
          Compare all
        </button>
      </div>
      <Suspense>
        {comparing &&
          createPortal(
            <ComparisonDialog lab={lab} run={run} onClose={() => setComparing(false)} />,
            document.body,
          )}
      </Suspense>
    </section>
  );
}
