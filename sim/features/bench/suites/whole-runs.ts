// Times whole runs through the library, by the processor time that they take, beside another build or ns-3 if one is given.
import type { Result } from '../../../run/result.ts';
import { checked, interleave, type Timing } from '../timing.ts';

/** The library's `run`, of this build or of another. */
export type LibraryRun = (preset: string, options: { set: Record<string, unknown> }) => Promise<Result>;

export interface Builds {
  own: LibraryRun;
  peer?: LibraryRun;
  /** Runs `v2v-line` in ns-3, and gives the share that it delivered. */
  ns3?: () => Promise<number>;
  /** The processor time of the whole process, with its compiler and garbage collector, and of ns-3's runs. */
  cpuMs: () => number;
}

/** How many of each unit a run has. */
const COUNTS = {
  run: () => 1,
  delivery: ({ lanes }: Result) => lanes[0]!.expected,
  'simulated second': ({ scenario }: Result) => scenario.warmupS + scenario.durationS + scenario.drainS,
};

/** The two simulators did the same work if the shares that they delivered differ by no more than this. */
const NS3_TOLERANCE = 0.03;

interface Workload {
  id: string;
  preset: string;
  set: Record<string, unknown>;
  per: keyof typeof COUNTS;
  /** A long run warms itself up, and is repeated less often. */
  isLong?: boolean;
}

const ECDSA = { schemes: ['ecdsa'] };

/** The first second on a highway, with a vehicle for every 20 m. */
const atOneDensity = (vehicles: number): Workload => ({
  id: `highway${vehicles}.delivery`,
  preset: 'highway',
  set: { ...ECDSA, vehicles, lengthM: 20 * vehicles, warmupS: 0, durationS: 1 },
  per: 'delivery',
  isLong: vehicles > 100,
});

const WORKLOADS: Workload[] = [
  { id: 'v2v-line.run', preset: 'v2v-line', set: {}, per: 'run' },
  { id: 'substation-sv.run', preset: 'substation-sv', set: { schemes: ['hmac-group'] }, per: 'run' },
  { id: 'adhoc.run', preset: 'adhoc', set: ECDSA, per: 'run' },
  { id: 'highway300.run', preset: 'highway', set: { ...ECDSA, vehicles: 300 }, per: 'run', isLong: true },
  atOneDensity(100),
  atOneDensity(2000),
  {
    id: 'cv2x600.second',
    preset: 'cv2x-line',
    set: { vehicles: 600 },
    per: 'simulated second',
    isLong: true,
  },
];
export const WHOLE_RUN_CASES = WORKLOADS.map(({ id }) => id);

async function caseOf({ id, preset, set, per }: Workload, impl: string, run: LibraryRun) {
  const play = () => run(preset, { set: { ...set, crypto: 'modelled' } });
  const first = await play();
  const about = { id, impl, batch: COUNTS[per](first), per };
  return { first, about, timed: checked(about, play, ({ digest }) => digest === first.digest) };
}

export async function wholeRuns(
  { own, peer, ns3, cpuMs }: Builds,
  quick: boolean,
  ids: string[],
): Promise<Timing[]> {
  const timings = [];
  for (const workload of WORKLOADS.filter(({ id }) => ids.includes(id))) {
    const { first, about, timed } = await caseOf(workload, 'sigscope', own);
    const cases = [timed];
    if (peer && workload.per === 'run') cases.push((await caseOf(workload, 'peer', peer)).timed);
    if (ns3 && workload.preset === 'v2v-line') {
      const agrees = (delivered: number) =>
        Math.abs(delivered - first.lanes[0]!.deliveryRatio!) <= NS3_TOLERANCE;
      cases.push(checked({ ...about, impl: 'ns-3' }, ns3, agrees));
    }
    const [warmUp, rounds] = workload.isLong ? [0, 1] : [2, 5];
    timings.push(...(await interleave(cases, { warmUp, rounds: quick ? rounds : 3 * rounds }, cpuMs)));
  }
  return timings;
}
