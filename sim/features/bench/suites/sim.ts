// Times the simulator, and the page's response to the user.
import { prepare } from '../../../scenarios/prepare.ts';
import { Run } from '../../../run/run.ts';
import { checked, interleave, type Timing } from '../timing.ts';
import { timeLanes } from './lanes.ts';
import type { Suite } from './suite.ts';
import { wholeRuns } from './whole-runs.ts';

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

export const simSuite: Suite = {
  id: 'sim',
  async run({ nowMs, timePage, builds, laneHost }, quick) {
    const whole = builds ? await wholeRuns(builds, quick) : [];
    const runs = await Promise.all(Object.entries(DURATIONS_S).map((entry) => modelled(...entry)));
    const timings = await interleave(
      runs.map(({ timed }) => timed),
      { warmUp: 1, rounds: quick ? 3 : 9 },
      nowMs,
    );
    const cases = timings.flatMap((timing, i) => [timing, runs[i]!.perSecond(timing)]);
    cases.push(...whole, ...(laneHost ? await timeLanes(laneHost, quick) : []));
    if (!timePage) return { cases, notice: 'Without a browser the page was not timed.' };
    return { cases: [...cases, ...(await timePage(quick))] };
  },
};
