// Decides which run the user means by several files, given together or one after the other.
import { InputError } from '../base/input-error.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import type { Scl } from '../formats/scl/index.ts';
import { holding, namesUnder } from '../run/attachments.ts';
import type { ScenarioInput } from './changes.ts';
import type { Opener, ScenarioSource } from './prepare.ts';
import { asFileName } from '../run/setup.ts';
import { describes } from '../kinds/substation/captured-traffic.ts';
import { sclOf } from '../kinds/substation/scl-sources.ts';

const RANKS: Partial<Record<OpenedFile['content'], number>> = {
  scenario: 0,
  result: 0,
  'station description': 2,
  'device profile': 3,
};

/** The main file is a scenario if there is one, or else the file with the traffic. The others go beside it. */
export function sourceOfFiles(files: OpenedFile[]): ScenarioSource {
  const [file, ...beside] = files.toSorted((a, b) => (RANKS[a.content] ?? 1) - (RANKS[b.content] ?? 1));
  if (!file) throw new InputError('no file was given');
  return { file, beside };
}

const NO_STREAM_DESCRIBED =
  'The SCL file describes none of the capture’s streams, so the two cannot run together.';

const completes = (one: Scl, other: Scl) => one.ieds.some((ied) => other.absentIeds.includes(ied));

/**
 * A device profile alone joins the current run. A capture and an SCL file join each other if the file
 * describes any of the streams, and SCL files do if one describes an IED that the other lacks. All else
 * starts a new run.
 */
export async function sourceAfter(
  current: ScenarioInput,
  files: OpenedFile[],
  open: Opener,
): Promise<ScenarioSource & { whyApart?: string }> {
  const [file, another] = files;
  if (!file) return { scenario: current };
  if (another) return sourceOfFiles(files);
  if (file.content === 'device profile') return { scenario: { ...current, device: asFileName(file.name) } };
  // A new file may have taken the name of one that the run reads.
  const kept = (key: string) => namesUnder(current[key]).filter((name) => name !== file.name);
  const [capture] = kept('capture');
  if (file.content === 'station description') {
    const scl = sclOf(await Promise.all(kept('scl').map(open)));
    if (scl && (completes(scl, file.scl) || completes(file.scl, scl)))
      return { scenario: { ...current, scl: [...kept('scl'), file.name].sort() }, beside: [file] };
    if (capture && describes(file.scl, holding('capture', await open(capture)).capture))
      return { scenario: { ...current, scl: undefined }, beside: [file] };
    if (capture) return { file, whyApart: NO_STREAM_DESCRIBED };
  } else if (file.content === 'capture') {
    const earlier = await Promise.all(kept('scl').map(open));
    const scl = sclOf(earlier);
    if (scl && describes(scl, file.capture)) return { file, beside: earlier };
    if (scl) return { file, whyApart: NO_STREAM_DESCRIBED };
  }
  return { file };
}
