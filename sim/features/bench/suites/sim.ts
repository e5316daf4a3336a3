// Times the simulator, and the page's response to the user.
import { KeyError } from '../../../base/input-error.ts';
import { byId } from '../../../base/validate.ts';
import { prepare } from '../../../scenarios/prepare.ts';
import { Run } from '../../../run/run.ts';
import { checked, interleave, type Timing } from '../timing.ts';
import { LANE_CASES, timeLanes } from './lanes.ts';
import type { Suite } from './suite.ts';
import { WHOLE_RUN_CASES, wholeRuns } from './whole-runs.ts';

/** One preset of each kind runs with all its schemes, shortened to about a tenth of a second of computing. */
const DURATIONS_S = { substation: 5, highway: 0.2, adhoc: 2, bgpsec: 2 };

async function modelled(preset: string, durationS: number) {
  const changes = { set: { durationS, warmupS: 0, crypto: 'modelled' } };
  const { setup } = await prepare({ preset }, changes, (name) =>
    Promise.reject(new Error(`No file ${name}`)),
  );
  const play = () => new Run(setup).finish();
  const first = play();
  const { digest } = first.result();
  const isRight = (run: Run) => run.result().digest === digest;
  const about = { id: `${preset}.event`, impl: 'sigscope', batch: first.events, per: 'event' };
  /** Converts a time per event into a time per simulated second. */
  function perSecond({ medianUs, bestUs, spreadUs, ...rest }: Timing): Timing {
    const batch = setup.endNs / 1e9;
    const events = first.events / batch;
    const times = { medianUs: events * medianUs, bestUs: events * bestUs, spreadUs: events * spreadUs };
    return { ...rest, ...times, id: `${preset}.second`, per: 'simulated second', batch };
  }
  return { timed: checked(about, play, isRight), perSecond };
}

const PAGE_CASES = [
  'page.firstChart',
  'page.slider',
  'substation.frame',
  'highway500.verdict',
  'highway500.frame',
];
const eventCases = (preset: string) => [`${preset}.event`, `${preset}.second`];
const CASES = [
  ...Object.keys(DURATIONS_S).flatMap(eventCases),
  ...WHOLE_RUN_CASES,
  ...LANE_CASES,
  ...PAGE_CASES,
];

/** The cases that a name stands for: one case, or all whose ids have that name before the dot. */
export function simCases(name: string): string[] {
  const named = CASES.filter((id) => id.startsWith(`${name}.`));
  return named.length > 0
    ? named
    : [
        byId(
          CASES.map((id) => ({ id })),
          name,
          'case',
        ).id,
      ];
}

export const simSuite: Suite = {
  id: 'sim',
  async run({ nowMs, timePage, builds, laneHost }, quick, { caseIds } = {}) {
    const ids = caseIds ?? CASES.filter((id) => !quick || id !== 'lanes.long');
    const impossible = [...(builds ? [] : WHOLE_RUN_CASES), ...(timePage ? [] : PAGE_CASES)];
    const refused = caseIds?.find((id) => impossible.includes(id));
    if (refused)
      throw new KeyError(
        ['cases'],
        `${refused} is timed only ${builds ? 'in a browser' : 'with --no-browser'}`,
      );

    const whole = builds ? await wholeRuns(builds, quick, ids) : [];
    const presets = Object.entries(DURATIONS_S).filter(([preset]) =>
      eventCases(preset).some((id) => ids.includes(id)),
    );
    const runs = await Promise.all(presets.map((entry) => modelled(...entry)));
    const timings = await interleave(
      runs.map(({ timed }) => timed),
      { warmUp: 1, rounds: quick ? 3 : 9 },
      nowMs,
    );
    const cases = [
      ...timings.flatMap((timing, i) => [timing, runs[i]!.perSecond(timing)]),
      ...whole,
      ...(laneHost ? await timeLanes(laneHost, quick, ids) : []),
      ...(timePage ? await timePage(quick, ids) : []),
    ];
    return {
      cases: cases.filter(({ id }) => ids.includes(id)),
      notice: timePage || caseIds ? undefined : 'Without a browser the page was not timed.',
    };
  },
};
