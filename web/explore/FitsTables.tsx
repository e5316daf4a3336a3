import { schemeById } from '../../sim/auth/registry.ts';
import { duration, durationOrDash, number, percent } from '../../sim/scenarios/wording.ts';
import { LONGEST_US, ranked, SPENT_ON, standIn, type Trial } from '../../sim/study/explore/fits.ts';
import type { Lane } from '../../sim/study/explore/variables.ts';
import { CautionBadge } from '../controls/CautionBadge.tsx';
import { laneColors } from '../lab/colors.ts';
import { Table } from '../ui/Table.tsx';
import type { Fitting } from './use-fits.ts';

interface Playable {
  onPlay: (lane: Lane) => void;
}

export function Headline({ trials, filled, running }: Fitting) {
  const passing = ranked(trials).filter(({ passes }) => passes);
  const best = passing.find(({ lane, ran }) => !ran!.caution && schemeById(lane.id).capabilities.signature);
  if (!filled || trials.length === 0) return <p>{running && 'Trying every scheme…'}</p>;
  return (
    <p className="spoiler silent">
      {running && <b>So far. </b>}
      {passing.length} of {trials.length} schemes {passing.length === 1 ? 'meets' : 'meet'} the{' '}
      {duration(1000 * filled.deadlineMs)} deadline.{' '}
      {best
        ? `${best.label} is the fastest sound signature: 99% of its verified deliveries take at most ${durationOrDash(best.ran!.latencyUs.p99)}.`
        : 'No sound signature does.'}
    </p>
  );
}

const BUDGETS = {
  sign: 'to sign, if verifying is free',
  verify: 'to verify, if signing is free',
  both: 'each, to sign and to verify',
};

export function Budgets({ free, slowestUs, bytes, onPlay }: Fitting & Playable) {
  if (bytes === undefined) return <div />;
  const title = `The slowest signature of ${number(bytes)} bytes that passes`;
  return (
    <section className="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <p>searched for, to within 2%</p>
      </header>
      {free?.passes === false ? (
        <p className="spoiler">None does, even if it takes no time: {free.limit}.</p>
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
                  {us === undefined ? '…' : us < LONGEST_US ? duration(us) : `${duration(us)} or more`}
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

function remarkOn({ lane, passes, limit, ran }: Trial) {
  if (!ran) return `– ${limit!}`;
  if (!passes)
    return (
      <>
        <span className="bad">✕ Misses:</span> {limit}
      </>
    );
  const { signature, proves } = schemeById(lane.id).capabilities;
  const provisos = [
    ...(signature
      ? []
      : [proves === 'group' ? 'any holder of the key could have sent it' : 'not a signature']),
    ...(ran.coveredBits === 'all' ? [] : [`covers ${ran.coveredBits} bits`]),
  ];
  return (
    <>
      <span className="explore-good">✓ Fits</span>
      {provisos.length > 0 && <small> · {provisos.join('; ')}</small>}
    </>
  );
}

export function Ranking({ trials, onPlay }: { trials: Trial[] } & Playable) {
  const rows = ranked(trials).map((trial, i) => {
    const { lane, label, passes, ran } = trial;
    const p99 = ran?.latencyUs.p99 ?? null;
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
      ran && percent(ran.onTime, ran.expected),
      p99 === null ? null : `${ran!.estimated ? '≈ ' : ''}${duration(p99)}`,
      ran && number(Math.round(ran.authBytesPerMessage)),
    ];
  });
  return (
    <section className="card explore-ranking" aria-label="Ranking">
      <header>
        <h2>Every scheme, ranked</h2>
        <p>≈ rests on an estimated price</p>
      </header>
      <div className="spoiler" tabIndex={0}>
        <Table
          columns={[
            'Rank',
            'Scheme',
            'Verdict, and the limit that it hits',
            'On time',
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
