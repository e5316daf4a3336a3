// The sequence diagram: a line for each party, and a row for each step.
import type { Party, AttackStep } from '../../../sim/auth/attacks/trial.ts';
import './sequence.css';

const PARTIES: { party: Party; name: string; icon: string }[] = [
  { party: 'sender', name: 'Sender', icon: 'M10 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0h12v4m-4-4v3' },
  {
    party: 'adversary',
    name: 'Adversary',
    icon: 'M2 11h20M6 11l2-7h8l2 7M10 17a3 3 0 1 1-6 0 3 3 0 0 1 6 0h4a3 3 0 1 1 6 0 3 3 0 0 1-6 0',
  },
  { party: 'receiver', name: 'Receiver', icon: 'M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM9 12l2 2 4-4' },
];

const placeOf = (party: Party) => PARTIES.findIndex((one) => one.party === party);

/** Says who acts in a step, from the adversary's point of view. */
export function roleOf({ from, to }: AttackStep): string {
  if (from === 'receiver') return 'The receiver’s verdict';
  if (from === 'adversary') return to ? `The adversary sends to the ${to}` : 'The adversary computes';
  return !to ? 'At the sender' : to === 'adversary' ? 'The adversary receives' : 'The adversary overhears';
}

function Drawn({ step, tone }: { step: AttackStep; tone: string }) {
  const { from, to, title } = step;
  const start = placeOf(from);
  if (!to) {
    const spoiler = from === 'receiver' ? 'spoiler silent' : '';
    return (
      <span className={`attacks-act at-${from} ${tone} ${spoiler}`}>
        <span>{title}</span>
      </span>
    );
  }
  const end = placeOf(to);
  const span = Math.abs(end - start);
  return (
    <span
      className={`attacks-arrow ${tone} ${end < start ? 'back' : ''} ${span > 1 ? 'overheard' : ''}`}
      style={{ '--start': Math.min(start, end), '--span': span }}
    >
      <span>{title}</span>
      <i />
    </span>
  );
}

interface Props {
  steps: AttackStep[];
  /** The number of the current step, counted from 1. */
  current: number;
  /** Whether the attack succeeds. */
  harmed: boolean;
  onStep: (step: number) => void;
}

export function Sequence({ steps, current, harmed, onStep }: Props) {
  const toneOf = ({ from }: AttackStep) =>
    from === 'sender' ? 'genuine' : from === 'adversary' || harmed ? 'hostile' : 'safe';
  return (
    <section className="card attacks-sequence" aria-label="Sequence">
      <div className="attacks-parties">
        {PARTIES.map(({ party, name, icon }) => (
          <b key={party} className={party}>
            <svg viewBox="0 0 24 24" aria-hidden>
              <path d={icon} />
            </svg>
            {name}
          </b>
        ))}
      </div>
      <ol>
        {steps.map((step, i) => (
          <li key={i}>
            <button aria-current={i + 1 === current ? 'step' : undefined} onClick={() => onStep(i + 1)}>
              <small>{i + 1}</small> {i < current && <Drawn step={step} tone={toneOf(step)} />}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
