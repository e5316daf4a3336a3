import type { ReactNode } from 'react';
import { schemeById } from '../../../sim/auth/registry.ts';
import { duration, plural } from '../../../sim/base/wording.ts';
import { fromS } from '../../../sim/engine/time.ts';
import { badgedLabel } from '../../../sim/run/badges.ts';
import { missesOf } from '../../../sim/run/misses.ts';
import { asText } from '../../ui/colors.ts';
import { useOneScreen } from '../../ui/modes.ts';
import type { Shown } from '../../state/store.ts';
import { useSlideHeadline } from '../../ui/slide-headline.tsx';
import { Quantities } from '../../ui/Quantities.tsx';

const MOST_NOTES_SHOWN = 3;
/** These verbs follow a lane's label when the headline is about that lane alone. */
const VERBS = ['misses', 'meets', 'accepts'];

const NoteList = ({ notes }: { notes: string[] }) => (
  <ul tabIndex={0}>
    {notes.map((note, i) => (
      <li key={i}>{note}</li>
    ))}
  </ul>
);

/** A long list would push the scene out of sight, so it folds away. Present mode has room for none of it. */
function Notes({ notes }: { notes: string[] }) {
  const present = useOneScreen();
  if (notes.length === 0) return null;
  if (!present && notes.length <= MOST_NOTES_SHOWN) return <p className="notes">{notes.join(' ')}</p>;
  const rest = present ? notes : notes.slice(1);
  return (
    <details className="notes">
      <summary>
        {!present && notes[0]} <b>{plural(rest.length, present ? 'note' : 'more note')}</b>
      </summary>
      <NoteList notes={rest} />
    </details>
  );
}

const wordsWhileWaiting = (early: Shown['early']) => ({
  headline: early?.headline ?? 'Computing…',
  detail: early
    ? `This is from the first ${duration(early.untilNs / 1000)} of the warm-up, which the result will leave out.`
    : '',
});

interface Props {
  run: Shown;
  colors: string[];
  children: ReactNode;
}

export function Verdict({ run: { result, done, link, early, endNs, scenario }, colors, children }: Props) {
  const { verdict, lanes, notes, digest } = result;
  const slideHeadline = useSlideHeadline();
  const finished = done === 1;
  const hasPlugin = lanes.some(({ scheme }) => schemeById(scheme).own === 'plug-in');
  // A lane on a worker of its own may be past the warm-up long before the others.
  const isWarmingUp = done * endNs <= fromS(scenario.warmupS);
  const waiting = !finished && (isWarmingUp || lanes.every((lane) => missesOf(lane).settled === 0));
  const { headline, detail } = waiting ? wordsWhileWaiting(early) : verdict;
  const labels = lanes.map(badgedLabel);
  const named = labels.findIndex((name) => VERBS.some((verb) => headline.startsWith(`${name} ${verb}`)));
  const label = labels[named] ?? '';
  if (slideHeadline) {
    // The verdict keeps its cautions, such as a close call, within reach.
    return (
      <header className="verdict">
        {slideHeadline}
        <details className="notes spoiler silent">
          <summary>The Lab’s verdict</summary>
          <NoteList notes={[`${finished ? '' : 'So far. '}${headline} ${detail}`, ...notes]} />
        </details>
        <div className="spoiler silent">{children}</div>
      </header>
    );
  }
  return (
    <header className="verdict spoiler">
      <h1>
        {label && <span style={{ color: asText(colors[named]!) }}>{label}</span>}
        <Quantities text={headline.slice(label.length)} />
      </h1>
      <p>
        {!finished && (!waiting || early) && <b>So far. </b>}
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
