// A lesson's runs, computed in a worker and kept for as long as the lesson is open.
import { useEffect, useRef, useState } from 'react';
import type { LessonFindings } from '../../../sim/features/lessons/evaluate.ts';
import {
  evidenceOf,
  type Engines,
  type Evidence,
  type LessonRun,
} from '../../../sim/features/lessons/runs.ts';
import { lazyWorker } from '../../platform/workers/spawn.ts';

/** A worker of their own. `stop` ends it, and fails the calls under way. */
export function startEngines(): Engines & { stop: () => void } {
  let fail: (error: Error) => void;
  const failed = new Promise<never>((_, reject) => (fail = reject));
  failed.catch(() => undefined);
  const worker = lazyWorker();
  return {
    run: (scenario) => Promise.race([failed, worker().library.run(scenario)]),
    attack: (id, options) => Promise.race([failed, worker().library.attack(id, options)]),
    inside: (subject, changes) => Promise.race([failed, worker().lab.inside(subject, changes)]),
    stop() {
      worker.stop();
      fail(new Error('the check was stopped'));
    },
  };
}

const keyOf = (run: LessonRun) => JSON.stringify(run);

/** Computes the runs one by one, in their order. One that is asked for again is not computed again. */
export function useFindings(runs: [string, LessonRun][]): LessonFindings {
  const [found, setFound] = useState<ReadonlyMap<string, Evidence | Error>>(new Map());
  const [running, setRunning] = useState<LessonRun>();
  const next = runs.map(([, run]) => run).find((run) => !found.has(keyOf(run)));
  if (next && (!running || found.has(keyOf(running)))) setRunning(next);

  const engines = useRef<Engines>(undefined);
  useEffect(() => (engines.current = startEngines()).stop, []);
  useEffect(() => {
    if (!running) return;
    let wanted = true;
    const settle = (outcome: Evidence | Error) =>
      wanted && setFound((before) => new Map(before).set(keyOf(running), outcome));
    evidenceOf(running, engines.current!).then(settle, settle);
    return () => {
      wanted = false;
    };
  }, [running]);
  return new Map(runs.map(([name, run]) => [name, found.get(keyOf(run))]));
}
