import { missesOf } from '../../sim/scenarios/misses.ts';
import type { Result } from '../../sim/scenarios/result.ts';
import { asText } from './colors.ts';

export function Verdict({
  result: { verdict, lanes, notes },
  colors,
  finished,
}: {
  result: Result;
  colors: string[];
  finished: boolean;
}) {
  const waiting = !finished && lanes.every((lane) => missesOf(lane).settled === 0);
  const { headline, detail } = waiting ? { headline: 'Computing…', detail: '' } : verdict;
  const named = lanes.findIndex(({ label }) => headline.startsWith(`${label} m`));
  const label = lanes[named]?.label ?? '';
  return (
    <header className="verdict spoiler">
      <h1>
        {label && <span style={{ color: asText(colors[named]!) }}>{label}</span>}
        {headline.slice(label.length)}
      </h1>
      <p title={detail}>
        {!finished && !waiting && <b>So far. </b>}
        {detail}
      </p>
      {notes.length > 0 && <p className="notes">{notes.join(' ')}</p>}
    </header>
  );
}
