import { stringify } from 'yaml';
import type { Quote } from '../../../../sim/auth/devices/price-list.ts';
import { asOwnProfile } from '../../../../sim/auth/devices/profile.ts';
import { duration, number } from '../../../../sim/base/wording.ts';
import type { Result } from '../../../../sim/run/result.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { download } from '../../../platform/download.ts';
import { Table } from '../../../ui/Table.tsx';

/** Returns the row of a price, followed by indented rows for the parts that it is the sum of. */
function rowsOf(
  { op, params, count, us, origin, source, parts = [] }: Quote,
  depth = 0,
): React.ReactNode[][] {
  const conditions = Object.entries(params).map(([key, value]) => `${key} ${String(value)}`);
  const name = (
    <div style={{ paddingLeft: 16 * depth }}>
      {count !== 1 && `${number(count)} × `}
      <code>{op}</code> <small>{conditions.join(', ')}</small>
    </div>
  );
  const badge = <span className={`origin ${origin}`}>{origin}</span>;
  return [[name, duration(us), badge, source], ...parts.flatMap((part) => rowsOf(part, depth + 1))];
}

export function PricesDialog({ result, onClose }: { result: Result; onClose: () => void }) {
  const tables = result.lanes.flatMap(({ label, prices }) =>
    [...new Set(prices.map(({ device }) => device))].map((device) => ({
      caption: `${label} on ${device}`,
      rows: prices.filter((price) => price.device === device).flatMap((price) => rowsOf(price)),
    })),
  );
  const save = () =>
    download(
      'device.yaml',
      'application/yaml',
      stringify(asOwnProfile(result.scenario.device), { aliasDuplicateObjects: false }),
    );
  return (
    <Dialog
      title="Where the processor times come from"
      onClose={onClose}
      actions={<button onClick={save}>Save profile</button>}
    >
      <p>
        Simulated time comes from these prices, never from this computer’s speed. To use your own, save the
        device’s profile, edit it, and drop it on the page.
      </p>
      <div className="prices">
        {tables.map((table) => (
          <Table
            key={table.caption}
            columns={['operation', 'time', 'origin', 'source']}
            words={[0, 2, 3]}
            {...table}
          />
        ))}
      </div>
    </Dialog>
  );
}
