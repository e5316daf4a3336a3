// The links of the scene as a list, with their loads. It lets a keyboard cut any link that a click can.
import { clockText, percent } from '../../../sim/base/wording.ts';
import type { LoadResult } from '../../../sim/kinds/substation/load.ts';
import type { LaneResult } from '../../../sim/run/result.ts';
import type { LabStore } from '../../state/store.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Table } from '../../ui/Table.tsx';
import { useControl } from '../../ui/use-control.tsx';
import { intervene } from './controls/change.ts';
import type { SceneLink } from './worlds/world-view.ts';

interface Props {
  lab: LabStore;
  links: SceneLink[];
  /** Absent while the results are hidden. */
  lane?: LaneResult & Partial<LoadResult>;
  readOnly: boolean;
  onClose: () => void;
}

export function LinkList({ lab, links, lane, readOnly, onClose }: Props) {
  const control = useControl('Links');
  const rows = links.map(({ name, failsAt, failure }, i) => {
    const load = lane?.links?.[i]?.load;
    const cut = () => control.attempt(() => intervene(lab, failure).then(onClose));
    const button = (
      <button className="link" aria-label={`Cut at the playhead: ${name}`} onClick={cut}>
        Cut at the playhead
      </button>
    );
    const ifWhole = readOnly ? undefined : button;
    return [
      name,
      load === undefined ? undefined : percent(load, 1),
      failsAt === undefined ? ifWhole : `at ${clockText(failsAt)}`,
    ];
  });
  return (
    <Dialog narrow title="Links" onClose={onClose}>
      {control.error}
      <Table
        caption={lane && `Mean load of each link’s busier direction under ${lane.label}`}
        columns={['link', 'load', 'failure']}
        rowHeadings
        rows={rows}
      />
    </Dialog>
  );
}
