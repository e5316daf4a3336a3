// Times four like lanes by the elapsed time, on one thread and then on all cores. Starting the workers is included.
import { Run } from '../../../run/run.ts';
import { prepare } from '../../../scenarios/prepare.ts';
import { ThreadedRun, type LaneHost } from '../../../scenarios/threaded-run.ts';
import { checked, interleave, type Timing } from '../timing.ts';

const FOUR_LANES = { schemes: ['ecdsa', 'ecdsa', 'ecdsa', 'ecdsa'], crypto: 'modelled', warmupS: 0 };
const SHORT = { vehicles: 20, durationS: 1 };
const LONG = { vehicles: 100, durationS: 120 };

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

/** A quick benchmark leaves out the long run. */
export async function timeLanes(host: LaneHost, quick: boolean): Promise<Timing[]> {
  const short = await interleave(
    await casesOf(host, 'lanes.short', SHORT),
    { warmUp: 2, rounds: 5 },
    host.nowMs,
  );
  if (quick) return short;
  return [
    ...short,
    ...(await interleave(await casesOf(host, 'lanes.long', LONG), { warmUp: 0, rounds: 3 }, host.nowMs)),
  ];
}
