import type { Result } from '../../sim/scenarios/result.ts';
import { asText } from './colors.ts';

export function Verdict({ result: { verdict, lanes, notes }, colors }: { result: Result; colors: string[] }) {
  const { headline, detail } = verdict;
  const named = lanes.findIndex(({ label }) => headline.startsWith(`${label} m`));
  const label = lanes[named]?.label ?? '';
  return (
    <header className="verdict">
      <h1>
        {label && <span style={{ color: asText(colors[named]!) }}>{label}</span>}
        {headline.slice(label.length)}
      </h1>
      <p title={detail}>{detail}</p>
      {notes.length > 0 && <p className="notes">{notes.join(' ')}</p>}
    </header>
  );
}
