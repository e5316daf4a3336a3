// What the Lab holds: the run that it shows, and what it has to tell the user about it.
import type { KeyPath } from '../../sim/base/input-error.ts';
import { listed } from '../../sim/base/wording.ts';
import type { RunProgress, Started } from '../../sim/features/lab/service.ts';
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import type { FileRef } from '../platform/kept-files.ts';
import type { LabLink } from '../platform/links/lab-link.ts';
import type { RealCheck } from './checker.ts';
import type { MissingFiles } from './run-files.ts';
import { linkRequest, type RunRequest } from './run-request.ts';

export interface Shown extends Started, RunProgress {
  /** The preset that the scenario started from, if it was not a file. */
  preset?: string;
  /** The link that opened this run, if nothing has been changed since. */
  link?: LabLink;
  /** Whether that link came in a saved run. */
  saved?: boolean;
  /** The captures, traces and other imported files that it reads. */
  files: FileRef[];
}

/** A change that the simulator refused. The run stays as it was. */
export interface RefusedChange {
  /** The keys that the user changed, with their values as given. */
  refused: ScenarioInput;
  /** The key that the message is about, which need not be one that was changed. */
  path?: KeyPath;
  message: string;
}

export interface LabState {
  run?: Shown;
  /** The scenario as the controls show it, which is ahead of `run` while a change is under way. */
  wanted: ScenarioInput;
  real: RealCheck;
  /** The lane that is animated. */
  lane: number;
  /** The controls that a link has hidden. */
  hidden: readonly string[];
  /** The files that a scenario may name. Of two with one name, only the one that was used last is here. */
  files: File[];
  /** A long file that is being read. */
  reading?: { name: string; share: number };
  missing?: MissingFiles;
  /** Why a dropped file took the place of a run of other files, and how to bring that run back. */
  replaced?: { reason: string; undo: RunRequest };
  refusal?: RefusedChange;
  error?: string;
}

/** Returns undefined if the new run still reads every file of the one before it. */
export function replacement({ run: old, files }: LabState, run: Shown): LabState['replaced'] {
  const lost = old?.files.filter(({ id }) => !run.files.some((file) => file.id === id)) ?? [];
  if (!old || lost.length === 0) return undefined;
  const names = listed(lost.map(({ name }) => name));
  const link = { scenario: old.written, preset: old.preset, name: old.fileName };
  return {
    reason: `${run.whyApart ?? ''} This run has replaced your run of ${names}.`.trim(),
    undo: { ...linkRequest(link), carried: files },
  };
}
