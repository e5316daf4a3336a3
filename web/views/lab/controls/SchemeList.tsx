import { coverageBadge } from '../../../../sim/run/badges.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { DialogButton } from '../../../ui/Dialog.tsx';
import { onDemand } from '../../../ui/on-demand.tsx';
import { CautionBadge } from '../../../ui/controls/CautionBadge.tsx';
import { LaneList } from '../../../ui/controls/LaneList.tsx';
import { change } from './change.ts';
import { latestScenario } from './values.ts';

const ComparisonDialog = onDemand(async () => (await import('./ComparisonDialog.tsx')).ComparisonDialog);

interface Props {
  lab: LabStore;
  run: Shown;
  colors: string[];
  onEdit: (lane: number) => void;
}

export function SchemeList({ lab, run, colors, onEdit }: Props) {
  const lanes = run.lanes.map(({ label, detail }, i) => {
    const lane = run.result.lanes[i]!;
    const covered = coverageBadge(lane);
    const row = (
      <button className="quiet scheme" title={`Parameters of ${label}`} onClick={() => onEdit(i)}>
        <i style={{ background: colors[i] }} />
        <span>{label}</span>
        <CautionBadge caution={lane.caution} />
        {/* There is room for only one badge. */}
        {covered && !lane.caution && (
          <b
            className="caution"
            title={`It covers only ${covered} of a message. The rest can be changed unnoticed.`}
          >
            only {covered}
          </b>
        )}
        <small>{covered ? lane.caution && covered : lane.userSupplied ? 'user-supplied' : detail}</small>
      </button>
    );
    return { label, row };
  });
  return (
    <LaneList
      lanes={lanes}
      onRemove={(lane) =>
        change(lab, {
          schemes: latestScenario(lab).schemes.filter(({ label }) => label !== run.lanes[lane]!.label),
        })
      }
      onAdd={(id) => change(lab, { schemes: [...latestScenario(lab).schemes, id] })}
      unfit={run.unfitSchemes}
    >
      <DialogButton className="quiet" dialog={(onClose) => <ComparisonDialog {...{ lab, run, onClose }} />}>
        Compare all
      </DialogButton>
    </LaneList>
  );
}
