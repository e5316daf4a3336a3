// Which run is meant by several files, given together or one after the other.
import { InputError } from '../engine/input-error.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import { holding } from './attachments.ts';
import type { Written } from './changes.ts';
import type { Opener, Source } from './prepare.ts';
import { asFileName } from './setup.ts';
import { describes } from './substation/captured-traffic.ts';

const RANKS: Partial<Record<OpenedFile['content'], number>> = {
  scenario: 0,
  result: 0,
  'station description': 2,
  'device profile': 3,
};

/** A scenario decides if there is one, and then traffic. The rest go beside it. */
export function sourceOfFiles(files: OpenedFile[]): Source {
  const [file, ...beside] = files.toSorted((a, b) => (RANKS[a.content] ?? 1) - (RANKS[b.content] ?? 1));
  if (!file) throw new InputError('no file was given');
  return { file, beside };
}

/**
 * A device profile alone joins the current run. A capture and an SCL file join each other if the file
 * describes any of the streams. All else starts a new run.
 */
export async function sourceAfter(current: Written, files: OpenedFile[], open: Opener): Promise<Source> {
  const [file, another] = files;
  if (!file) return { scenario: current };
  if (another) return sourceOfFiles(files);
  if (file.content === 'device profile') return { scenario: { ...current, device: asFileName(file.name) } };
  // A new file may have taken the name of the one that the run reads.
  const [capture, scl] = [current.capture, current.scl].map((name) =>
    typeof name === 'string' && name !== file.name ? name : undefined,
  );
  if (file.content === 'station description' && capture) {
    if (describes(file.scl, holding('capture', await open(capture)).capture))
      return { scenario: { ...current, scl: undefined }, beside: [file] };
  } else if (file.content === 'capture' && scl) {
    const description = holding('station description', await open(scl));
    if (describes(description.scl, file.capture)) return { file, beside: [description] };
  }
  return { file };
}
