import type { TimingLabel, Case } from '../../timing.ts';

/** A call lasts about this long, so that reading the clock and awaiting a promise are no part of it. */
const CALL_MS = 0.1;

/** Makes cases that repeat a quick `run` within each call. The last output of every slice is checked. */
export const repeater =
  (nowMs: () => number) =>
  <Output>(about: TimingLabel, run: () => Output, isRight: (output: Output) => boolean): Case => {
    let repeats = 1;
    let latest: [Output] | undefined;
    function call() {
      for (let i = 1; i < repeats; i++) run();
      latest = [run()];
    }
    function check() {
      const unchecked = latest;
      latest = undefined;
      return !unchecked || isRight(unchecked[0]);
    }
    function callMs() {
      const since = nowMs();
      call();
      return nowMs() - since;
    }
    // One long call may have been interrupted, or still be compiling.
    while (repeats < 4096 && [1, 2, 3].some(() => callMs() < CALL_MS)) repeats *= 2;
    return { ...about, batch: about.batch * repeats, run: () => (call(), Promise.resolve(check)) };
  };

export type Repeater = ReturnType<typeof repeater>;
