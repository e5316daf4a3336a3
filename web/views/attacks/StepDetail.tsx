// Shows one step of an attack in full, with its text, its picture and its real values.
import type { AttackRow, AttackStep } from '../../../sim/auth/attacks/trial.ts';
import { plural } from '../../../sim/base/wording.ts';
import { roleOf } from './Sequence.tsx';
import './step.css';

/** A row with more cells than this shows a tree's leaves, and its columns line up with other rows. */
const MOST_IN_FORMULA = 11;

/** Sets what follows a caret as a superscript. */
const raised = (text: string) =>
  text.split(/\^(\w+)/).map((part, i) => (i % 2 ? <sup key={i}>{part}</sup> : part));

/** What each colour of a cell means, for users who cannot tell the colours apart. */
const TONES = { gone: 'cancels', false: 'adversary’s', marked: 'highlighted' } as Partial<
  Record<string, string>
>;

/** What a grid's cells, which are a key's secrets, stand for. */
const SECRETS = {
  empty: 'still secret',
  plain: 'seen',
  marked: 'picked, and seen',
  false: 'picked, and never seen',
};

const Grid = ({ cells }: AttackRow) => (
  <dd>
    <div className="attacks-grid" role="img" aria-label="The key’s secrets, which the text counts">
      <div>
        {cells.map(({ tone }, i) => (
          <i key={i} className={tone} />
        ))}
      </div>
      <ul>
        {Object.entries(SECRETS).map(
          ([tone, meaning]) =>
            cells.some((cell) => cell.tone === tone) && (
              <li key={tone}>
                <i className={tone} /> {meaning}
              </li>
            ),
        )}
      </ul>
    </div>
  </dd>
);

function Cells({ cells }: AttackRow) {
  return (
    <dd className={cells.length > MOST_IN_FORMULA ? 'leaves' : undefined}>
      {cells.map(({ text, tone }, i) => (
        <span key={i} className={tone} title={TONES[tone]}>
          {raised(text)}
        </span>
      ))}
    </dd>
  );
}

export function StepDetail({
  step,
  harmed,
  setting,
}: {
  step: AttackStep;
  harmed: boolean;
  setting: string;
}) {
  const { from, title, text, picture = [], values = {} } = step;
  const verdict = from === 'receiver';
  return (
    <div
      className={`attacks-step ${verdict ? 'spoiler' : ''}`}
      tabIndex={0}
      role="group"
      aria-label="This step"
    >
      <p className="attacks-role">
        {roleOf(step)} <span>· {setting}</span>
      </p>
      <h2 className={verdict ? (harmed ? 'hostile' : 'safe') : undefined}>
        {verdict && (harmed ? '✕ ' : '✓ ')}
        {title}
      </h2>
      <p>{raised(text)}</p>
      {picture.length > 0 && (
        <dl className="attacks-picture">
          {picture.map((row) => (
            <div key={row.label}>
              <dt>{raised(row.label)}</dt>
              {row.cells.some(({ text }) => text) ? <Cells {...row} /> : <Grid {...row} />}
            </div>
          ))}
        </dl>
      )}
      <div className="attacks-values">
        {Object.entries(values).map(([name, hex]) => (
          <details key={name}>
            <summary>
              <b>{raised(name)}</b>
              <code>{hex.slice(0, 128)}</code>
              <small>{plural(Math.ceil(hex.length / 2), 'byte')}</small>
            </summary>
            <code>{hex}</code>
          </details>
        ))}
      </div>
    </div>
  );
}
