// What the Lab is asked to run, and how a preset, a link or a saved run becomes such a request.
import { messageOf } from '../../sim/base/message-of.ts';
import { isSavedRun, readSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import { asStored } from '../../sim/scenarios/files.ts';
import { PRESETS, presetById } from '../../sim/scenarios/presets.ts';
import type { LabLink } from '../platform/links/lab-link.ts';

export interface RunRequest {
  written: ScenarioInput;
  /** The preset that the scenario started from. */
  preset?: string;
  /** Whether playback starts again from the beginning. */
  fresh: boolean;
  /** The keys that the user has changed, if the request came from a control. */
  changed?: ScenarioInput;
  /** Files that have just been dropped, and are to be run or used. */
  dropped?: File[];
  /** The files that come with a saved run, or with a run that is brought back. */
  carried?: File[];
  /** Files that were dropped together with a saved run, and join its scenario. */
  beside?: File[];
  link?: LabLink;
  /** Why this run is shown in place of the one that was asked for. */
  fallbackReason?: string;
  /** What to run if this is refused, when the worker no longer has the run before it. */
  fallback?: RunRequest;
}

export const presetRequest = (preset: string, keys: ScenarioInput = {}): RunRequest => ({
  written: { ...presetById(preset).scenario, ...keys },
  preset,
  fresh: true,
});

export function linkRequest(link: LabLink): RunRequest {
  const written = asStored(link.scenario) ?? presetById(link.preset ?? '').scenario;
  const preset = PRESETS.find(({ id, scenario }) => id === link.preset && scenario.kind === written.kind);
  return { written, preset: preset?.id, fresh: true, link };
}

/** Returns undefined if none of the files is a saved run. */
export async function savedRunRequest(dropped: File[]): Promise<RunRequest | undefined> {
  for (const file of dropped) {
    if (!(await isSavedRun(file))) continue;
    const { run, files } = await readSavedRun(file).catch((error: unknown) => {
      throw new Error(`${file.name}: ${messageOf(error)}`);
    });
    const beside = dropped.filter((other) => other !== file);
    return { ...linkRequest({ name: file.name, ...run }), carried: files, beside };
  }
  return undefined;
}
