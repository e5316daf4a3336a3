// Decides whether two sweeps are of the same study, so that their runs belong in one table.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { plainText } from '../../sim/base/plain-text.ts';
import { isScenarioInput } from '../../sim/scenarios/changes.ts';
import type { SweepInput, SweepJob } from './job.ts';

const contents = (inputs: SweepInput[]) => [...new Set(inputs.map(({ sha256 }) => sha256))].sort();

/** The user's input, under the names that error messages use. A file counts by its content, since it may move. */
const given = ({ scenario, axes, seeds, record }: SweepJob) => ({
  // A stored study may be from before labels were made plain.
  scenario: {
    ...scenario,
    schemes: scenario.schemes.map((lane) => ({ ...lane, label: plainText(lane.label) })),
  },
  axes: axes.map(({ key, values, set }) => ({ key, values, set })),
  seeds,
  'attached files': Object.fromEntries(record.files.map(({ name, sha256 }) => [name, sha256])),
  'plug-ins': contents(record.plugins),
  'plug-ins’ modules': record.modules && contents(record.modules),
});

/**
 * A study from before `fileDefaults` also lists the keys that its file filled in. The user did not give those,
 * so they are not compared.
 */
function withoutFilledInKeys(saved: SweepJob, job: SweepJob): SweepJob {
  const isOlder = saved.record.build !== job.record.build && saved.scenario.fileDefaults === false;
  if (!isOlder || job.scenario.fileDefaults !== true) return saved;
  const kept = Object.entries(saved.scenario).filter(([key]) => key in job.scenario);
  return {
    ...saved,
    scenario: { ...(Object.fromEntries(kept) as SweepJob['scenario']), fileDefaults: true },
  };
}

/** The first part that the user has changed. A part that the saved study did not record counts as the same. */
export function changedPart(saved: SweepJob, job: SweepJob): string | undefined {
  const now: Record<string, unknown> = given(job);
  const parts = Object.entries(given(withoutFilledInKeys(saved, job)));
  return parts.find(([part, was]) => was !== undefined && !isDeepStrictEqual(was, now[part]))?.[0];
}

const withSortedKeys = (_: string, value: unknown) =>
  isScenarioInput(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** A hash of the study together with the build of Sigscope that runs it. */
export function studyId(job: SweepJob): string {
  const { build, filledIn } = job.record;
  const text = JSON.stringify([given(job), build, filledIn], withSortedKeys);
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
