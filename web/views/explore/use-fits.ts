// Tries every scheme on a scenario, and searches for the slowest signature that passes.
import { useState } from 'react';
import type { Scenario } from '../../../sim/run/common-params.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import {
  candidatesFor,
  slowestPassing,
  SPENT_ON,
  standIn,
  type SpentOn,
  type FitResult,
} from '../../../sim/features/explore/fits.ts';
import type { StudyLane } from '../../../sim/features/explore/variables.ts';
import { call } from '../../platform/client.ts';
import { useComputed } from '../../ui/use-computed.ts';

interface FitsProgress {
  /** The scenario with its defaults filled in. It stays while the next one is checked, and if that is refused. */
  filled?: Scenario;
  trials: FitResult[];
  /** How many schemes there are to try. */
  candidates: number;
  /** The size of the signature that is searched for. */
  bytes?: number;
  /** The trial of a signature that takes no time at all. */
  free?: FitResult;
  slowestUs: Partial<Record<SpentOn, number>>;
  total: number;
}

export type FitsState = FitsProgress & { running: boolean; error?: string };

const BLANK = { trials: [], candidates: 0, free: undefined, slowestUs: {}, total: 0 };

type Report = (change: (before: FitsProgress) => Partial<FitsProgress>) => void;

async function fit(
  scenario: ScenarioInput,
  bytes: number,
  files: File[],
  signal: AbortSignal,
  report: Report,
) {
  const withStandIn = { ...scenario, schemes: [standIn(bytes, 'both', 0)] };
  const filled = await call('explore.fillIn', [withStandIn, files], { signal });
  const tryOut = (lane: StudyLane) => call('explore.tryLane', [scenario, lane, files], { signal });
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
  files: File[] | undefined,
  cancelled: boolean,
): FitsState {
  const [progress, setProgress] = useState<FitsProgress>(BLANK);
  const report: Report = (change) => setProgress((before) => ({ ...before, ...change(before) }));
  const { busy, error } = useComputed(
    cancelled || !files ? undefined : (signal) => fit(scenario, bytes, files, signal, report),
    [scenario, bytes, files, cancelled],
  );
  return { ...progress, running: busy || !files, error };
}
