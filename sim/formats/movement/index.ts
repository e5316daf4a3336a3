// Streams a movement file through its reader, within the limits.
import { InputError } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';
import { BROKEN_GZIP_NOTE, StreamedText } from '../text/blocks.ts';
import { pastLimit } from '../text/faults.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import type { MovementFile } from './records.ts';

/** The size of the whole file is forecast once this much text has been read. */
const SAMPLE_BYTES = 4 * 2 ** 20;

export interface MovementReader {
  readonly line: number;
  readonly waypoints: number;
  write(text: string): void;
  /** `truncated` says that more text should have come, so the last line may be incomplete. */
  end(truncated: boolean): MovementFile;
}

/** Reading a file as far as these limits would take a minute, so they are applied to a forecast. */
function checkForecast(forecast: number, limit: number, what: string): void {
  if (forecast <= limit) return;
  const about = number(1e5 * Math.ceil(forecast / 1e5));
  throw new InputError(
    `to judge by its start it has about ${about} ${what}, and the limit is ${number(limit)}`,
  );
}

/** Reads a file, gzipped or not, without ever holding all of it. `onProgress` receives the share that has been read. */
export async function readMovement(
  file: Blob,
  reader: MovementReader,
  onProgress?: (share: number) => void,
): Promise<MovementFile> {
  const { unpackedBytes, waypoints } = MOVEMENT_LIMITS;
  const source = new StreamedText(file);
  for await (const piece of source) {
    const share = source.readBytes / file.size;
    onProgress?.(share);
    if (source.unpackedBytes > unpackedBytes) throw pastLimit(reader.line, unpackedBytes, 'bytes of text');
    reader.write(piece);
    if (source.unpackedBytes < SAMPLE_BYTES) continue;
    checkForecast(source.unpackedBytes / share, unpackedBytes, 'bytes of text');
    checkForecast(reader.waypoints / share, waypoints, 'waypoints');
  }
  const trace = reader.end(source.truncated);
  if (source.truncated) trace.notes.unshift(BROKEN_GZIP_NOTE);
  return trace;
}
