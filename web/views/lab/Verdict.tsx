import type { ReactNode } from 'react';
import { schemeById } from '../../../sim/auth/registry.ts';
import { plural } from '../../../sim/base/wording.ts';
import { badgedLabel } from '../../../sim/run/badges.ts';
import { missesOf } from '../../../sim/run/misses.ts';
import { asText } from '../../ui/colors.ts';
import { presenting, useMode } from '../../ui/modes.ts';
import type { Shown } from '../../state/store.ts';
import { Quantities } from '../../ui/Quantities.tsx';

const MOST_NOTES_SHOWN = 3;
/** These verbs follow a lane's label when the headline is about that lane alone. */
const VERBS = ['misses', 'meets', 'accepts'];

/** A long list would push the scene out of sight, so it folds away. Present mode has room for none of it. */
function Notes({ notes }: { notes: string[] }) {
  const present = useMode(presenting);
  if (notes.length === 0) return null;
  if (!present && notes.length <= MOST_NOTES_SHOWN) return <p className="notes">{notes.join(' ')}</p>;
  const rest = present ? notes : notes.slice(1);
  return (
    <details className="notes">
      <summary>
        {!present && notes[0]} <b>{plural(rest.length, present ? 'note' : 'more note')}</b>
      </summary>
      <ul tabIndex={0}>
        {rest.map((note, i) => (
          <li key={i}>{note}</li>
        ))}
      </ul>
    </details>
  );
}

interface Props {
  run: Shown;
  colors: string[];
  children: ReactNode;
}

export function Verdict({ run: { result, done, link }, colors, children }: Props) {
  const { verdict, lanes, notes, digest } = result;
  const finished = done === 1;
  const hasPlugin = lanes.some(({ scheme }) => schemeById(scheme).own === 'plug-in');
  const waiting = !finished && lanes.every((lane) => missesOf(lane).settled === 0);
  const { headline, detail } = waiting ? { headline: 'Computing…', detail: '' } : verdict;
  const labels = lanes.map(badgedLabel);
  const named = labels.findIndex((name) => VERBS.some((verb) => headline.startsWith(`${name} ${verb}`)));
  const label = labels[named] ?? '';
  return (
    <header className="verdict spoiler">
      <h1>
        {label && <span style={{ color: asText(colors[named]!) }}>{label}</span>}
        <Quantities text={headline.slice(label.length)} />
      </h1>
      <p>
        {!finished && !waiting && <b>So far. </b>}
        {detail}
      </p>
      <Notes notes={notes} />
      {finished && link?.digest !== undefined && link.digest !== digest && (
        <p className="notes changed" role="status">
          A newer model{hasPlugin && ', or another version of a plug-in,'} changed the answer: this run was
          shared with the digest <code>{link.digest}</code>, and now has <code>{digest}</code>.
        </p>
      )}
      {children}
    </header>
  );
}
