// Tries every scheme on a scenario, and searches for the slowest signature that passes.
import { useEffect, useState } from 'react';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import type { Scenario } from '../../../sim/run/setup.ts';
import {
  candidatesFor,
  slowestPassing,
  SPENT_ON,
  standIn,
  type SpentOn,
  type FitResult,
} from '../../../sim/features/explore/fits.ts';
import type { StudyLane } from '../../../sim/features/explore/variables.ts';
import { messageOf, onWorker } from './pool.ts';

export interface FitsState {
  /** With every default filled in. It stays while the next one is checked, and if that is refused. */
  filled?: Scenario;
  trials: FitResult[];
  /** How many schemes there are to try. */
  candidates: number;
  /** The size of the signature that is searched for. */
  bytes?: number;
  /** A signature that takes no time at all. */
  free?: FitResult;
  slowestUs: Partial<Record<SpentOn, number>>;
  total: number;
  running: boolean;
  error?: string;
}

const BLANK = { trials: [], candidates: 0, free: undefined, slowestUs: {}, total: 0, error: undefined };

type Report = (change: (before: FitsState) => Partial<FitsState>) => void;

async function fit(
  scenario: ScenarioInput,
  bytes: number,
  files: File[],
  signal: AbortSignal,
  report: Report,
) {
  report(() => ({ running: true }));
  const filled = await onWorker(signal, (api) =>
    api.fillIn({ ...scenario, schemes: [standIn(bytes, 'both', 0)] }, files),
  );
  const tryOut = (lane: StudyLane) => onWorker(signal, (api) => api.tryOut(scenario, lane, files));
  const candidates = candidatesFor(scenario);
  report(() => ({
    ...BLANK,
    filled,
    bytes,
    candidates: candidates.length,
    total: candidates.length + SPENT_ON.length,
  }));
  const trials = candidates.map(async (lane) => {
    const trial = await tryOut(lane);
    report((before) => ({ trials: [...before.trials, trial] }));
  });
  async function search(): Promise<void> {
    const free = await tryOut(standIn(bytes, 'both', 0));
    report(({ total }) => ({ free, total: free.passes ? total : candidates.length }));
    if (!free.passes) return;
    await Promise.all(
      SPENT_ON.map(async (spentOn) => {
        const passes = async (us: number) => (await tryOut(standIn(bytes, spentOn, us))).passes;
        const us = await slowestPassing(passes, 1000 * filled.deadlineMs);
        report(({ slowestUs }) => ({ slowestUs: { ...slowestUs, [spentOn]: us } }));
      }),
    );
  }
  await Promise.all([...trials, search()]);
}

export function useFits(
  scenario: ScenarioInput,
  bytes: number,
  files: File[],
  cancelled: boolean,
): FitsState {
  const [fitting, setFitting] = useState<FitsState>({ ...BLANK, running: true });
  useEffect(() => {
    if (cancelled) return;
    const underWay = new AbortController();
    const report: Report = (change) => {
      if (!underWay.signal.aborted) setFitting((before) => ({ ...before, ...change(before) }));
    };
    const end = (error?: string) => {
      report(() => ({ running: false, error }));
      underWay.abort();
    };
    fit(scenario, bytes, files, underWay.signal, report).then(
      () => end(),
      (error: unknown) => end(messageOf(error)),
    );
    return () => underWay.abort();
  }, [scenario, bytes, files, cancelled]);
  return { ...fitting, running: fitting.running && !cancelled };
}
