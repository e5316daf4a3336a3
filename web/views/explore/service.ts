// What each of Explore's workers does.
import { openNamed } from '../../../sim/run/attachments.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import { prepare, type Opener } from '../../../sim/scenarios/prepare.ts';
import { tryOut } from '../../../sim/features/explore/fits.ts';
import type { StudyInput } from '../../../sim/features/explore/questions.ts';
import type { StudyLane } from '../../../sim/features/explore/variables.ts';
import { runPoint, type PointResult } from '../../../sim/features/sweep/run-point.ts';
import { remembering, resolveStudy, runAt, type Study } from '../../../sim/features/sweep/study.ts';

let known: { key: string; open: Opener } | undefined;

/** Files arrive anew with every call, and are read again only when they are others. */
function openerOf(files: File[]): Opener {
  const key = JSON.stringify(files.map(({ name, size, lastModified }) => [name, size, lastModified]));
  if (known?.key !== key) known = { key, open: remembering((name) => openNamed(files, name)) };
  return known.open;
}

export const service = {
  resolve: (plan: StudyInput, files: File[]) => resolveStudy({ scenario: plan }, {}, openerOf(files)),

  async run(study: Study, runs: number[], files: File[]): Promise<PointResult[]> {
    const results = [];
    for (const run of runs) {
      const { point, seed } = runAt(study, run);
      results.push(await runPoint(study, point, seed, openerOf(files)));
    }
    return results;
  },

  fillIn: async (scenario: ScenarioInput, files: File[]) =>
    (await prepare({ scenario }, {}, openerOf(files))).setup.scenario,

  tryOut: (scenario: ScenarioInput, lane: StudyLane, files: File[]) =>
    tryOut(scenario, lane, openerOf(files)),
};
