// Sets an adversary on the run, at the playhead.
import { ATTACK_KINDS, type AttackKind } from '../../../sim/run/adversary/params.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import './attack-dialog.css';
import type { LabStore, Shown } from '../../state/store.ts';

const WORDS: Record<AttackKind, [string, string]> = {
  forge: ['Forge', 'Send a false message in the sender’s name, with no key.'],
  tamper: ['Tamper', 'Alter a genuine message, and keep its authenticator.'],
  replay: ['Replay', 'Send a recorded message again, unchanged.'],
  flood: ['Flood', 'Send invalid messages faster than they can be refused.'],
  compromise: ['Compromise', 'Take over a node, and misuse the keys that it holds.'],
};

export function AttackDialog({ lab, run, onClose }: { lab: LabStore; run: Shown; onClose: () => void }) {
  const { freshnessCheck } = { ...run.scenario, ...lab.getState().wanted };
  function launch(kind: AttackKind): void {
    lab.intervene({ kind });
    onClose();
  }
  return (
    <Dialog narrow title="Attack at the playhead" onClose={onClose}>
      <ul className="attack-choices">
        {ATTACK_KINDS.map((kind) => (
          <li key={kind}>
            <button aria-describedby={`attack-${kind}`} onClick={() => launch(kind)}>
              {WORDS[kind][0]}
            </button>
            <span id={`attack-${kind}`}>{WORDS[kind][1]}</span>
          </li>
        ))}
      </ul>
      {typeof freshnessCheck === 'boolean' && (
        <label className="tick">
          <input
            type="checkbox"
            checked={freshnessCheck}
            onChange={({ target }) => lab.change({ freshnessCheck: target.checked })}
          />
          Receivers check freshness
        </label>
      )}
    </Dialog>
  );
}
