import { QUESTIONS } from '../../../sim/features/explore/questions.ts';
import { go, lastAddress } from '../../platform/router.ts';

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
      <option value="fits">What fits?</option>
    </select>
  );
}

/** Each mode returns to where it was left. "What fits?" starts from the packed `study` on its first visit. */
export function Modes({ fits, study }: { fits: boolean; study?: () => string }) {
  function switchMode(): void {
    const last = lastAddress('explore', (detail) => (detail === 'fits') !== fits);
    go('explore', fits ? last?.detail : 'fits', last?.params ?? { study: study?.() });
  }
  return (
    <div className="presets" role="group" aria-label="Explore by">
      {['Sweep', 'What fits?'].map((name, i) => (
        <button
          key={name}
          aria-pressed={fits === (i === 1)}
          onClick={fits === (i === 1) ? undefined : switchMode}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
