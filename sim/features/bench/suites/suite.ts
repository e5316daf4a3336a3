import type { Adapter } from '../../../../shaders/index.ts';
import type { Machine } from '../../../auth/supply/machine.ts';
import type { LaneHost } from '../../../scenarios/threaded-run.ts';
import type { Timing } from '../timing.ts';
import type { Peers } from './peers.ts';
import type { BenchSubject } from './schemes/subjects.ts';
import type { Builds } from './whole-runs.ts';

export interface BenchMachine extends Pick<Machine, 'core' | 'nowMs' | 'openGpu'> {
  laneHost?: LaneHost;
  /** Only Node can read the processor time, and load another build. */
  builds?: Builds;
  /** Only the page can load the other libraries, and only the page can be timed. */
  loadPeers?: () => Promise<Peers>;
  timePage?: (quick: boolean, ids: string[]) => Promise<Timing[]>;
}

export interface SuiteFindings {
  cases: Timing[];
  /** The adapter that was timed. */
  adapter?: Adapter;
  /** Why some cases are missing. */
  notice?: string;
}

/** The user's choice within one suite. */
export interface Chosen {
  subjects?: BenchSubject[];
  caseIds?: string[];
}

export interface Suite {
  id: string;
  usesGpu?: boolean;
  /** With `quick`, a suite takes fewer samples but still checks every result. */
  run(machine: BenchMachine, quick: boolean, chosen?: Chosen): Promise<SuiteFindings>;
}
