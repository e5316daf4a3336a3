import { useState } from 'react';
import { createPortal } from 'react-dom';
import type { LabStore, Shown } from '../lab/store.ts';
import { onDemand } from '../ui/on-demand.tsx';
import { CautionBadge } from './CautionBadge.tsx';
import { LaneList } from './LaneList.tsx';

const ComparisonDialog = onDemand(async () => (await import('./ComparisonDialog.tsx')).ComparisonDialog);

interface Props {
  lab: LabStore;
  run: Shown;
  colors: string[];
  onEdit: (lane: number) => void;
}

export function SchemeList({ lab, run, colors, onEdit }: Props) {
  const { schemes } = run.scenario;
  const [comparing, setComparing] = useState(false);
  const lanes = run.lanes.map(({ label, detail }, i) => {
    const { coveredBits, caution, userSupplied } = run.result.lanes[i]!;
    const covers = typeof coveredBits === 'number' && coveredBits > 0;
    const row = (
      <button className="quiet scheme" title={`Parameters of ${label}`} onClick={() => onEdit(i)}>
        <i style={{ background: colors[i] }} />
        <span>{label}</span>
        <CautionBadge caution={caution} />
        <small>{covers ? `${coveredBits} bits covered` : userSupplied ? 'user-supplied' : detail}</small>
      </button>
    );
    return { label, row };
  });
  return (
    <LaneList
      lanes={lanes}
      onRemove={(lane) => lab.change({ schemes: schemes.toSpliced(lane, 1) })}
      onAdd={(id) => lab.change({ schemes: [...schemes, id] })}
    >
      <button className="quiet" onClick={() => setComparing(true)}>
        Compare all
      </button>
      {comparing &&
        createPortal(
          <ComparisonDialog lab={lab} run={run} onClose={() => setComparing(false)} />,
          document.body,
        )}
    </LaneList>
  );
}
