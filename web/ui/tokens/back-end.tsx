// The choice of where tokens are made, and its wording. The Lab and Bench share both.
import type { Adapter } from '../../../shaders/index.ts';
import type { BackEnd } from '../../../sim/auth/supply/machine.ts';
import { Tabs } from '../Tabs.tsx';

const BACK_ENDS = [
  { id: 'auto', name: 'Auto' },
  { id: 'gpu', name: 'GPU' },
  { id: 'wasm', name: 'WebAssembly' },
] as const;

export const BackEndSwitch = ({
  value,
  onChange,
}: {
  value: BackEnd;
  onChange: (backEnd: BackEnd) => void;
}) => <Tabs label="Back end" className="tabs-compact" tabs={BACK_ENDS} current={value} onChange={onChange} />;

export const gpuName = (adapter?: Adapter): string => (adapter?.software ? 'software GPU' : 'GPU');

export const fallbackNotice = (cause: string): string =>
  `${cause.replace(/\.?$/, '.')} WebAssembly makes the tokens instead.`;
