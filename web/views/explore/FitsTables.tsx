import { schemeById } from '../../../sim/auth/registry.ts';
import { duration, number, percent } from '../../../sim/base/wording.ts';
import {
  answerInWords,
  LONGEST_US,
  ranked,
  ruleInWords,
  SPENT_ON,
  standIn,
  type FitResult,
} from '../../../sim/features/explore/fits.ts';
import type { StudyLane } from '../../../sim/features/explore/variables.ts';
import { CautionBadge } from '../../ui/controls/CautionBadge.tsx';
import { laneColors } from '../../ui/colors.ts';
import { Table } from '../../ui/Table.tsx';
import { Quantities } from '../../ui/Quantities.tsx';
import type { FitsState } from './use-fits.ts';

interface Playable {
  onPlay: (lane: StudyLane) => void;
}

export function Headline({ trials, candidates, running }: FitsState) {
  if (trials.length === 0) return <p>{running && 'Trying every scheme…'}</p>;
  return (
    <p className="spoiler silent">
      {trials.length < candidates && <b>{running ? 'So far. ' : 'Stopped early. '}</b>}
      <Quantities text={answerInWords(trials, candidates)} />
    </p>
  );
}

const BUDGETS = {
  sign: 'to sign, if verifying is free',
  verify: 'to verify, if signing is free',
  both: 'each, to sign and to verify',
};

export function Budgets({ free, slowestUs, bytes, running, onPlay }: FitsState & Playable) {
  if (bytes === undefined) return <div />;
  const title = `The slowest signature of ${number(bytes)} bytes that passes`;
  return (
    <section className="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>searched for, to within 2%</p>
      </header>
      {free?.passes === false ? (
        <p className="spoiler">
          None does, even if it takes no time: {free.limit ?? `it ${free.ran!.cannotWin!.reason}`}.
        </p>
      ) : (
        <ul className="explore-budgets spoiler">
          {SPENT_ON.map((spentOn) => {
            const us = slowestUs[spentOn];
            return (
              <li key={spentOn}>
                <button
                  className="link"
                  title="Play in the Lab"
                  disabled={us === undefined}
                  onClick={() => onPlay(standIn(bytes, spentOn, us!))}
                >
                  {us === undefined
                    ? running
                      ? '…'
                      : 'not found yet'
                    : us < LONGEST_US
                      ? duration(us)
                      : `${duration(us)} or more`}
                </button>
                {BUDGETS[spentOn]}
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}

function remarkOn({ lane, passes, limit, ran }: FitResult) {
  if (!ran) return `– ${limit!}`;
  if (!passes)
    return (
      <>
        <span className="bad">✕ {ran.cannotWin!.reason.replace(/^./, (letter) => letter.toUpperCase())}</span>
        {limit && <Quantities text={`: ${limit}`} />}
      </>
    );
  return (
    <>
      <span className="good">✓ Fits</span>
      {!schemeById(lane.id).capabilities.signature && <small> · not a signature</small>}
    </>
  );
}

export function Ranking({ trials, filled, onPlay }: FitsState & Playable) {
  const tolerance = trials.find(({ ran }) => ran)?.ran?.tolerance;
  const rows = ranked(trials).map((trial, i) => {
    const { lane, label, passes, ran } = trial;
    const times = [ran?.latencyUs.mean ?? null, ran?.latencyUs.p99 ?? null];
    return [
      passes ? i + 1 : '',
      <span key={label} className="scheme">
        <i style={{ background: laneColors([{ scheme: lane.id }])[0] }} />
        {ran ? (
          <button className="link" title="Play in the Lab" onClick={() => onPlay(lane)}>
            {label}
          </button>
        ) : (
          label
        )}
        <CautionBadge caution={ran?.caution ?? null} />
      </span>,
      remarkOn(trial),
      ran && ran.expected > 0 ? percent(ran.onTime, ran.expected) : null,
      ...times.map((us) => (us === null ? null : `${ran!.estimated ? '≈ ' : ''}${duration(us)}`)),
      typeof ran?.authBytesPerMessage === 'number' ? number(Math.round(ran.authBytesPerMessage)) : null,
    ];
  });
  return (
    <section className="card explore-ranking" aria-label="Ranking">
      <header>
        <h2>Every scheme, ranked</h2>
        <p>≈ rests on an estimated price</p>
      </header>
      {filled && tolerance !== undefined && <p className="hint">{ruleInWords(filled, tolerance)}</p>}
      <div className="spoiler" tabIndex={0}>
        <Table
          columns={[
            'Rank',
            'Scheme',
            'Verdict, and the limit that it hits',
            'On time',
            'Mean',
            '99th percentile',
            'Bytes',
          ]}
          words={[1, 2]}
          rows={rows}
        />
      </div>
    </section>
  );
}
