import { QUESTIONS } from '../../../sim/features/explore/questions.ts';
import { go } from '../../platform/router.ts';
import { FITS } from './address.ts';

/** `other` names what is shown if that is neither a ready-made study nor "What fits?". */
export function StudyPicker({ current, other }: { current?: string; other?: string }) {
  return (
    <select aria-label="Study" value={current ?? ''} onChange={({ target }) => go('explore', target.value)}>
      {current === undefined && <option value="">{other}</option>}
      {QUESTIONS.map(({ id, name, question }) => (
        <option key={id} value={id} title={question}>
          {name}
        </option>
      ))}
      <option value={FITS}>What fits?</option>
    </select>
  );
}

export function Modes({ fits, onSwitch }: { fits: boolean; onSwitch: () => void }) {
  return (
    <div className="presets" role="group" aria-label="Explore by">
      {['Sweep', 'What fits?'].map((name, i) => (
        <button
          key={name}
          aria-pressed={fits === (i === 1)}
          onClick={fits === (i === 1) ? undefined : onSwitch}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
