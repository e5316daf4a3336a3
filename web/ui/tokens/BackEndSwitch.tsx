import { BACK_ENDS, type BackEnd } from '../../../sim/auth/supply/machine.ts';
import './tokens.css';

const NAMES: Record<BackEnd, string> = { auto: 'Auto', gpu: 'GPU', wasm: 'WebAssembly' };

export function BackEndSwitch({ value, onChange }: { value: BackEnd; onChange: (backEnd: BackEnd) => void }) {
  return (
    <div className="back-ends" role="group" aria-label="Back end">
      {BACK_ENDS.map((backEnd) => (
        <button key={backEnd} aria-pressed={backEnd === value} onClick={() => onChange(backEnd)}>
          {NAMES[backEnd]}
        </button>
      ))}
    </div>
  );
}
