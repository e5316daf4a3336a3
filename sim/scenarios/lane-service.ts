// Finishes lanes of a run that another thread has begun.
import type { Attachments } from '../run/attachments.ts';
import type { Scenario } from '../run/common-params.ts';
import { STEPS, type LaneState } from '../run/lane.ts';
import { isCheckpoint, Run } from '../run/run.ts';
import type { Setup } from '../run/setup.ts';
import { prepare } from './prepare.ts';

/** Hears of each step that is complete. The state comes with the last step, and with each checkpoint that is wanted. */
export type OnStep = (steps: number, state?: LaneState) => unknown;

export class LaneService {
  private setup?: Setup;

  async open(scenario: Scenario, files: Attachments): Promise<void> {
    const source = { scenario: { ...scenario, fileDefaults: false } };
    ({ setup: this.setup } = await prepare(source, {}, (name) => Promise.resolve(files.get(name)!)));
  }

  async finish(lane: number, state: LaneState, seekable: boolean, onStep: OnStep): Promise<void> {
    const setup = this.setup!;
    const run = new Run({ ...setup, lanes: [setup.lanes[lane]!] }, { from: [state] });
    let heard;
    for (let steps = state.series.length; run.advance();) {
      if (state.series.length === steps) continue;
      const isWanted = ++steps === STEPS || (seekable && isCheckpoint(setup, steps));
      heard = onStep(steps, isWanted ? state : undefined);
    }
    await heard;
  }
}
