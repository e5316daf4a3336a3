// Compares two benchmark results. docs/internals/performance.md states the rule.
import { caseName, environmentRows, type BenchResult, type Timing } from './result.ts';

/** Two runs differ more than the samples within one run do, so a change below this fraction is ignored. */
const LEAST_CHANGE = 0.1;

export interface Change {
  name: string;
  impl: string;
  oldUs: number | null;
  newUs: number | null;
  verdict: 'slower' | 'faster' | 'same' | 'added' | 'removed';
}

export interface Comparison {
  /** The differences between the two environments, which may explain a change. */
  differences: { what: string; old: string; new: string }[];
  changes: Change[];
}

/** The best and the median must both move the same way, by more than the noise. */
function verdictOf(before: Timing, after: Timing): Change['verdict'] {
  const noiseUs = Math.max(LEAST_CHANGE * before.bestUs, (before.spreadUs + after.spreadUs) / 2);
  const moves = [after.bestUs - before.bestUs, after.medianUs - before.medianUs];
  if (moves.every((us) => us > noiseUs)) return 'slower';
  return moves.every((us) => us < -noiseUs) ? 'faster' : 'same';
}

/** Older results do not name a coverage, and they always timed the essential bits. */
function keyOf(one: Timing): string {
  const params = { coverage: 'essential', ...one.params };
  return JSON.stringify([one.suite, caseName({ ...one, params }), one.impl]);
}

const keyed = (cases: Timing[]) => new Map(cases.map((one) => [keyOf(one), one]));

export function compare(old: BenchResult, now: BenchResult): Comparison {
  const suites = new Set(now.cases.map(({ suite }) => suite));
  const before = keyed(old.cases.filter(({ suite }) => suites.has(suite)));
  const after = keyed(now.cases);
  const changes = [...new Set([...after.keys(), ...before.keys()])].map((key): Change => {
    const [was, is] = [before.get(key), after.get(key)];
    const either = (is ?? was)!;
    return {
      name: caseName(either),
      impl: either.impl,
      oldUs: was?.bestUs ?? null,
      newUs: is?.bestUs ?? null,
      verdict: was && is ? verdictOf(was, is) : is ? 'added' : 'removed',
    };
  });
  const oldRows = new Map(environmentRows(old.environment));
  const bothTimedGpus = old.environment.adapter !== null && now.environment.adapter !== null;
  const differences = environmentRows(now.environment)
    .filter(([what]) => what !== 'Commit' && (what !== 'Adapter' || bothTimedGpus))
    .map(([what, value]) => ({ what, old: oldRows.get(what)!, new: value }))
    .filter((row) => row.old !== row.new);
  return { differences, changes };
}
