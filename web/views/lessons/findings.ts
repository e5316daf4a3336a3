// A lesson's runs, computed in a worker and kept for as long as the lesson is open.
import { useState } from 'react';
import type { LessonFindings } from '../../../sim/features/lessons/evaluate.ts';
import type { Evidence, LessonRun } from '../../../sim/features/lessons/runs.ts';
import { call } from '../../platform/client.ts';
import { useComputed } from '../../ui/use-computed.ts';

const keyOf = (run: LessonRun) => JSON.stringify(run);

/** Computes the runs one after another, and caches each run's outcome. */
export function useFindings(runs: [string, LessonRun][]): LessonFindings {
  const [found, setFound] = useState<ReadonlyMap<string, Evidence | Error>>(new Map());
  const [running, setRunning] = useState<LessonRun>();
  const next = runs.map(([, run]) => run).find((run) => !found.has(keyOf(run)));
  if (next && (!running || found.has(keyOf(running)))) setRunning(next);

  async function compute(signal: AbortSignal, run: LessonRun): Promise<void> {
    const outcome = await call('lessons.evidenceOf', [run], { signal }).catch(
      (error: unknown) => error as Error,
    );
    if (!signal.aborted) setFound((before) => new Map(before).set(keyOf(run), outcome));
  }
  useComputed(running && ((signal) => compute(signal, running)), [running]);
  return new Map(runs.map(([name, run]) => [name, found.get(keyOf(run))]));
}
