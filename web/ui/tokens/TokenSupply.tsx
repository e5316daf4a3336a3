// Where the real run's tokens came from, and the choice of where they should.
import { sum } from 'd3-array';
import { useState } from 'react';
import { useStore } from 'zustand';
import { number, plural } from '../../../sim/base/wording.ts';
import { backEndChoice, type RealCheck } from '../../state/checker.ts';
import { Dialog } from '../Dialog.tsx';
import { Table } from '../Table.tsx';
import { BackEndSwitch } from './BackEndSwitch.tsx';
import type { Supplies } from '../../../sim/features/lab/real-service.ts';
import { fallbackNotice, gpuName } from './wording.ts';

function Details({
  supplies: { lanes, adapter, notice, perS },
  fellBack,
}: {
  supplies: Supplies;
  fellBack: boolean;
}) {
  const speeds = [
    perS.wasm && `WebAssembly ${number(perS.wasm)}/s`,
    perS.gpu && `the ${gpuName(adapter)} ${number(perS.gpu)}/s`,
  ].filter(Boolean);
  return (
    <>
      {notice && <p className={fellBack ? 'notice' : undefined}>{fallbackNotice(notice)}</p>}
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
  // Many browsers have no WebGPU. That is worth a warning only if the user asked for the GPU.
  const expectsGpu = backEnd === 'gpu' || supplies?.adapter !== undefined;
  const fellBack = expectsGpu && supplies?.notice !== undefined && used > 0;
  const origin =
    expectsGpu || backEnd === 'wasm'
      ? `${number(total('fromGpu'))} of ${plural(used, 'token')} from the GPU`
      : `${plural(used, 'token')} from WebAssembly`;
  return (
    <>
      {supplies && supplies.lanes.length > 0 && (
        <button className="link supply" title={supplies.notice} onClick={() => setOpen(true)}>
          {fellBack && <strong>⚠ Fell back to WebAssembly</strong>}
          <span>
            {fellBack && ' · '}
            {used > 0 ? origin : 'No tokens used'}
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
            {supplies && <Details {...{ supplies, fellBack }} />}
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
