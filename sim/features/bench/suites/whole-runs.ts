// Times whole runs through the library, by the processor time that they take, beside another build if one is given.
import type { Result } from '../../../run/result.ts';
import { checked, interleave, type Timing } from '../timing.ts';

/** The library's `run`, of this build or of another. */
export type LibraryRun = (preset: string, options: { set: Record<string, unknown> }) => Promise<Result>;

export interface Builds {
  own: LibraryRun;
  peer?: LibraryRun;
  /** The processor time of the whole process, with its compiler and garbage collector. */
  cpuMs: () => number;
}

interface Workload {
  id: string;
  preset: string;
  set: Record<string, unknown>;
  per: 'run' | 'delivery';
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
];

async function caseOf({ id, preset, set, per }: Workload, impl: string, run: LibraryRun) {
  const play = () => run(preset, { set: { ...set, crypto: 'modelled' } });
  const { digest, lanes } = await play();
  const batch = per === 'run' ? 1 : lanes[0]!.expected;
  return checked({ id, impl, batch, per }, play, (result) => result.digest === digest);
}

export async function wholeRuns({ own, peer, cpuMs }: Builds, quick: boolean): Promise<Timing[]> {
  const timings = [];
  for (const workload of WORKLOADS) {
    const cases = [await caseOf(workload, 'sigscope', own)];
    if (peer && workload.per === 'run') cases.push(await caseOf(workload, 'peer', peer));
    const [warmUp, rounds] = workload.isLong ? [0, 1] : [2, 5];
    timings.push(...(await interleave(cases, { warmUp, rounds: quick ? rounds : 3 * rounds }, cpuMs)));
  }
  return timings;
}
