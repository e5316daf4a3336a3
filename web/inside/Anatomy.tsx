// The parts to scale, and what each is for.
import { plural } from '../../sim/scenarios/wording.ts';
import type { Part } from './parts.ts';

export function Anatomy({ parts }: { parts: Part[] }) {
  return (
    <div className="inside-anatomy">
      <div className="inside-scale" aria-hidden>
        {parts.map(({ name, bytes, tint }, i) => (
          <span key={i} className={tint} style={{ flexGrow: bytes.length }}>
            <span>{name}</span>
          </span>
        ))}
      </div>
      <dl>
        {parts.map(({ name, bytes, meaning, tint }, i) => (
          <div key={i}>
            <dt className={tint}>{name}</dt>
            <dd>{plural(bytes.length, 'byte')}</dd>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
