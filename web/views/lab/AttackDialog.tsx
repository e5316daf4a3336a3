// Starts an attack on the run, at the playhead.
import { ATTACK_KINDS, type AttackKind } from '../../../sim/run/adversary/params.ts';
import type { LabStore } from '../../state/store.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { useControl } from '../../ui/use-control.tsx';
import { change, intervene } from './controls/change.ts';
import { latestScenario } from './controls/values.ts';

const WORDS: Record<AttackKind, [string, string]> = {
  forge: ['Forge', 'Send a false message in the sender’s name, with no key.'],
  tamper: ['Tamper', 'Alter a genuine message, and keep its authenticator.'],
  replay: ['Replay', 'Send a recorded message again, unchanged.'],
  flood: ['Flood', 'Send invalid messages faster than they can be refused.'],
  compromise: ['Compromise', 'Take over a node, and misuse the keys that it holds.'],
};

interface Props {
  lab: LabStore;
  onClose: () => void;
}

function Attack({ lab, kind, onClose }: Props & { kind: AttackKind }) {
  const [name, meaning] = WORDS[kind];
  const control = useControl(name);
  return (
    <li>
      <button
        aria-describedby={`attack-${kind}`}
        onClick={() => control.attempt(() => intervene(lab, { kind }).then(onClose))}
      >
        {name}
      </button>
      <div>
        <span id={`attack-${kind}`}>{meaning}</span>
        {control.error}
      </div>
    </li>
  );
}

export function AttackDialog({ lab, onClose }: Props) {
  const { freshnessCheck } = latestScenario(lab);
  return (
    <Dialog narrow title="Attack at the playhead" onClose={onClose}>
      <ul className="attack-choices">
        {ATTACK_KINDS.map((kind) => (
          <Attack key={kind} {...{ lab, kind, onClose }} />
        ))}
      </ul>
      {typeof freshnessCheck === 'boolean' && (
        <Checkbox
          label="Receivers check freshness"
          checked={freshnessCheck}
          onChange={(checked) => change(lab, { freshnessCheck: checked })}
        />
      )}
    </Dialog>
  );
}
