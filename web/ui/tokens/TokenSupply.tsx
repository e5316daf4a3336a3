// Where the real run's tokens came from, and the choice of where they should.
import { sum } from 'd3-array';
import { useState } from 'react';
import { useStore } from 'zustand';
import { number } from '../../../sim/base/wording.ts';
import { backEndChoice, type RealCheck } from '../../state/checker.ts';
import { Dialog } from '../Dialog.tsx';
import { Table } from '../Table.tsx';
import { BackEndSwitch } from './BackEndSwitch.tsx';
import type { Supplies } from '../../../sim/features/lab/real-service.ts';
import { fallbackNotice, gpuName } from './wording.ts';

function Details({ supplies: { lanes, adapter, notice, perS } }: { supplies: Supplies }) {
  const speeds = [
    perS.wasm && `WebAssembly ${number(perS.wasm)}/s`,
    perS.gpu && `the ${gpuName(adapter)} ${number(perS.gpu)}/s`,
  ].filter(Boolean);
  return (
    <>
      {notice && <p className="notice">{fallbackNotice(notice)}</p>}
      <Table
        columns={['lane', 'tokens used', 'from the GPU', 'made on a miss']}
        rows={lanes.map(({ label, tokens, fromGpu, missed }) => [
          label,
          ...[tokens, fromGpu, missed].map((count) => number(count)),
        ])}
      />
      <p>
        {adapter && `The adapter is ${adapter.name}. `}
        {adapter?.software && 'It is software that runs on the CPU, so Auto passes it over. '}
        {speeds.length > 0 && `Measured in the latest batches: ${speeds.join(', ')}.`}
      </p>
    </>
  );
}

export function TokenSupply({ real }: { real: RealCheck }) {
  const backEnd = useStore(backEndChoice);
  const [open, setOpen] = useState(false);
  const { supplies } = real;
  const total = (key: 'tokens' | 'fromGpu') => sum(supplies?.lanes ?? [], (lane) => lane[key]);
  const used = total('tokens');
  return (
    <>
      {supplies && supplies.lanes.length > 0 && (
        <button className="link supply" title={supplies.notice} onClick={() => setOpen(true)}>
          {supplies.notice && used > 0 && <strong>⚠ Fell back to WebAssembly</strong>}
          <span>
            {supplies.notice && used > 0 && ' · '}
            {used > 0
              ? `${number(total('fromGpu'))} of ${number(used)} tokens from the GPU`
              : 'No tokens used'}
          </span>
        </button>
      )}
      {open && (
        <Dialog title="Token supply" onClose={() => setOpen(false)}>
          <div className="supply-details">
            <p>
              The real run draws its tokens and table entries from a pool that is refilled in the background.
              The back end changes how soon it finishes here, and no simulated figure or signature. Auto times
              both and takes the faster.
            </p>
            <BackEndSwitch value={backEnd} onChange={(choice) => backEndChoice.setState(choice)} />
            {supplies && <Details supplies={supplies} />}
            <p>
              {real.state === 'running' && `Running, ${Math.floor(100 * real.done)}%.`}
              {'wireDigest' in real && (
                <>
                  The wire digest of all authenticators is <code>{real.wireDigest}</code>
                </>
              )}
            </p>
          </div>
        </Dialog>
      )}
    </>
  );
}
