import { stringify } from 'yaml';
import type { HardwareDescription } from '../../../../sim/auth/devices/hardware.ts';
import type { Quote } from '../../../../sim/auth/devices/price-list.ts';
import { asOwnProfile } from '../../../../sim/auth/devices/profile.ts';
import { duration, listed, number } from '../../../../sim/base/wording.ts';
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

function inWords({ device, cores, engines }: HardwareDescription): string {
  const ofEngines = engines.map(({ name, ops, perS, batch = 1, maxWaitUs }) => {
    const wait = maxWaitUs
      ? `waits up to ${duration(maxWaitUs)} for one to fill`
      : 'starts one whenever it is free';
    const pace = perS === undefined ? 'one at a time' : `at up to ${number(perS)} a second`;
    return `Its engine “${name}” takes ${listed(ops)} ${batch > 1 ? `in batches of up to ${number(batch)}, and ${wait}` : pace}.`;
  });
  return [
    `${device} has ${cores === 1 ? 'one core' : `${cores} cores, which share one queue`}.`,
    ...ofEngines,
  ].join(' ');
}

export function PricesDialog({ result, onClose }: { result: Result; onClose: () => void }) {
  const tables = result.lanes.flatMap(({ label, prices }) =>
    [...new Set(prices.map(({ device }) => device))].map((device) => ({
      caption: `${label} on ${device}`,
      rows: prices.filter((price) => price.device === device).flatMap((price) => rowsOf(price)),
    })),
  );
  const hardware = new Set(result.lanes.flatMap(({ processors = [] }) => processors.map(inWords)));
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
        Simulated time comes from these prices, never from this computer’s speed. Each is the time of one
        operation on its own. To use your own prices or more cores, save the device’s profile, edit it, and
        drop it on the page.
      </p>
      <p>{[...hardware].join(' ')}</p>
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
