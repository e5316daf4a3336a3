// The parts to scale, and what each is for.
import { plural } from '../../../sim/base/wording.ts';
import type { Part } from './parts.ts';
import { hexByte } from './digits.ts';

/** More than fit on a line, which then ends in an ellipsis. */
const FIRST_BYTES = 80;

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
            <dd>
              {meaning}
              <code>{Array.from(bytes.subarray(0, FIRST_BYTES), hexByte).join(' ')}</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
