// Computes Explore's runs for the page.
import { openNamed } from '../../run/attachments.ts';
import type { ScenarioInput } from '../../scenarios/changes.ts';
import { prepare, type Opener } from '../../scenarios/prepare.ts';
import { tryOut } from './fits.ts';
import type { StudyInput } from './questions.ts';
import type { StudyLane } from './variables.ts';
import { runPoint, type PointResult } from '../sweep/run-point.ts';
import { cachingOpener, resolveStudy, type Study } from '../sweep/study.ts';

let known: { key: string; open: Opener } | undefined;

/** The files are sent with every call, but are read again only if they have changed. */
function openerOf(files: File[]): Opener {
  const key = JSON.stringify(files.map(({ name, size, lastModified }) => [name, size, lastModified]));
  if (known?.key !== key) known = { key, open: cachingOpener((name) => openNamed(files, name)) };
  return known.open;
}

export const resolve = (plan: StudyInput, files: File[]) =>
  resolveStudy({ scenario: plan }, {}, openerOf(files));

export async function run(study: Study, runs: number[], files: File[]): Promise<PointResult[]> {
  const results = [];
  for (const index of runs) results.push(await runPoint(study, index, openerOf(files)));
  return results;
}

/** The scenario with every default filled in. */
export const fillIn = async (scenario: ScenarioInput, files: File[]) =>
  (await prepare({ scenario }, {}, openerOf(files))).setup.scenario;

export const tryLane = (scenario: ScenarioInput, lane: StudyLane, files: File[]) =>
  tryOut(scenario, lane, openerOf(files));
