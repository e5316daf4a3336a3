// Times four like lanes by the elapsed time, on one thread and then on all cores. Starting the workers is included.
import { Run } from '../../../run/run.ts';
import { prepare } from '../../../scenarios/prepare.ts';
import { ThreadedRun, type LaneHost } from '../../../scenarios/threaded-run.ts';
import { checked, interleave, type Timing } from '../timing.ts';

const FOUR_LANES = { schemes: ['ecdsa', 'ecdsa', 'ecdsa', 'ecdsa'], crypto: 'modelled', warmupS: 0 };
const RUNS = [
  { id: 'lanes.short', size: { vehicles: 20, durationS: 1 }, warmUp: 2, rounds: 3 },
  { id: 'lanes.long', size: { vehicles: 100, durationS: 120 }, warmUp: 0, rounds: 1 },
];
export const LANE_CASES = RUNS.map(({ id }) => id);

async function casesOf(host: LaneHost, id: string, size: object) {
  const { setup, attachments } = await prepare(
    { preset: 'highway' },
    { set: { ...FOUR_LANES, ...size } },
    (name) => Promise.reject(new Error(`No file ${name}`)),
  );
  let first: string | undefined;
  const isRight = (run: Run) => JSON.stringify(run.result()) === (first ??= JSON.stringify(run.result()));
  return Object.entries({ 'one thread': 0, sigscope: host.workers }).map(([impl, workers]) =>
    checked(
      { id, impl, batch: 1, per: 'run' },
      () => new ThreadedRun(new Run(setup), attachments, { ...host, workers }).finish(),
      isRight,
    ),
  );
}

export async function timeLanes(host: LaneHost, quick: boolean, ids: string[]): Promise<Timing[]> {
  const timings = [];
  for (const { id, size, warmUp, rounds } of RUNS.filter(({ id }) => ids.includes(id))) {
    const cases = await casesOf(host, id, size);
    timings.push(...(await interleave(cases, { warmUp, rounds: quick ? rounds : 3 * rounds }, host.nowMs)));
  }
  return timings;
}
