// The workers to which a worker of the page can hand lanes.
import type { LaneService } from '../../../sim/scenarios/lane-service.ts';
import type { LaneHost } from '../../../sim/scenarios/threaded-run.ts';
import { IN_SANDBOX, nestedWorkers } from './spawn.ts';

export const LANE_WORKER = 'lane';

export const LANE_HOST: LaneHost = {
  nowMs: () => performance.now(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  // They load this worker's own script, which the browser has already fetched.
  spawn: nestedWorkers<LaneService>(() => new Worker(location.href, { type: 'module', name: LANE_WORKER })),
  workers: IN_SANDBOX ? 0 : Math.min(8, navigator.hardwareConcurrency) - 1,
};
