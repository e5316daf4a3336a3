// A slow run counts nothing for seconds, while it warms up. Meanwhile the Lab shows the verdict on the first moments of
// the same traffic, from a copy of the run that counts its warm-up.
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { missedShare } from '../../run/misses.ts';
import { Run } from '../../run/run.ts';
import type { Setup } from '../../run/setup.ts';

/** The copy runs for one deadline, which must be at most this share of the warm-up to be worth computing twice. */
const MOST_OF_WARM_UP = 0.25;

export interface EarlyVerdict {
  headline: string;
  /** How much of the warm-up it rests on. */
  untilNs: Ns;
}

export class FirstLook {
  verdict?: EarlyVerdict;
  private run?: Run;

  constructor(setup: Setup) {
    const { scenario } = setup;
    if (fromMs(scenario.deadlineMs) <= MOST_OF_WARM_UP * fromS(scenario.warmupS))
      this.run = new Run({ ...setup, scenario: { ...scenario, warmupS: 0 } });
  }

  /** Whether its first verdict is still to come. */
  get isAwaited(): boolean {
    return this.run !== undefined && this.verdict === undefined;
  }

  /** Returns false once there is nothing more to compute. */
  advance(most: number): boolean {
    const { run } = this;
    if (!run) return false;
    const before = run.progress;
    run.advance(most);
    if (run.progress === before) return true;
    const untilNs = run.progress * run.setup.endNs;
    const { verdict, lanes } = run.result();
    // Before one deadline has passed, no message can be late, so only a failure is certain enough to show.
    const isLast = untilNs > fromMs(run.setup.scenario.deadlineMs);
    if (isLast) this.run = undefined;
    const isTelling = lanes.some((lane) => missedShare(lane) > verdict.tolerance);
    if (isTelling || (isLast && lanes.some(({ deliveryRatio }) => deliveryRatio)))
      this.verdict = { headline: verdict.headline, untilNs };
    return true;
  }
}
