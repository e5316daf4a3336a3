// Says where the real run's tokens were made, and lets the user choose the back end.
import { sum } from 'd3-array';
import { useStore } from 'zustand';
import { number, plural } from '../../../sim/base/wording.ts';
import { backEndChoice, type RealCheck } from '../../state/checker.ts';
import { Dialog, DialogButton } from '../Dialog.tsx';
import { Table } from '../Table.tsx';
import { BackEndSwitch, fallbackNotice, gpuName } from './back-end.tsx';

function SupplyDialog({
  real,
  fellBack,
  onClose,
}: {
  real: RealCheck;
  fellBack: boolean;
  onClose: () => void;
}) {
  const backEnd = useStore(backEndChoice);
  const { lanes = [], adapter, notice, perS } = real.supplies ?? {};
  const speeds = [
    perS?.wasm && `WebAssembly ${number(perS.wasm)}/s`,
    perS?.gpu && `the ${gpuName(adapter)} ${number(perS.gpu)}/s`,
  ].filter(Boolean);
  return (
    <Dialog title="Token supply" narrow onClose={onClose}>
      <p>
        The real run draws its tokens and table entries from a pool that is refilled in the background. The
        back end changes how soon the run finishes on this computer, but no simulated figure or signature.
        Auto times both back ends and takes the faster.
      </p>
      <BackEndSwitch value={backEnd} onChange={(choice) => backEndChoice.setState(choice)} />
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
      {real.state === 'running' && <p>Running, {Math.floor(100 * real.done)}%.</p>}
      {'wireDigest' in real && (
        <p>
          The wire digest of all authenticators is <code>{real.wireDigest}</code>
        </p>
      )}
    </Dialog>
  );
}

export function TokenSupply({ real }: { real: RealCheck }) {
  const backEnd = useStore(backEndChoice);
  const { lanes = [], adapter, notice } = real.supplies ?? {};
  const used = sum(lanes, ({ tokens }) => tokens);
  // Many browsers have no WebGPU. That is worth a warning only if the user asked for the GPU.
  const expectsGpu = backEnd === 'gpu' || adapter !== undefined;
  const fellBack = expectsGpu && notice !== undefined && used > 0;
  const origin =
    expectsGpu || backEnd === 'wasm'
      ? `${number(sum(lanes, ({ fromGpu }) => fromGpu))} of ${plural(used, 'token')} from the GPU`
      : `${plural(used, 'token')} from WebAssembly`;
  return (
    <DialogButton
      className="link supply"
      title={notice}
      hidden={lanes.length === 0}
      dialog={(onClose) => <SupplyDialog {...{ real, fellBack, onClose }} />}
    >
      {fellBack && <strong>⚠ Fell back to WebAssembly</strong>}
      <span>
        {fellBack && ' · '}
        {used > 0 ? origin : 'No tokens used'}
      </span>
    </DialogButton>
  );
}
