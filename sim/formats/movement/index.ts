import { InputError } from '../../base/input-error.ts';
import { number, quoted } from '../../base/wording.ts';
import {
  BLOCK_BYTES,
  BROKEN_GZIP_NOTE,
  chunksOf,
  gunzip,
  inBlocks,
  isGzip,
  peek,
  type Block,
} from '../text/blocks.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { decoderFor } from '../text/text.ts';
import { xmlRoot } from '../text/xml.ts';
import { BonnMotionReader, looksLikeBonnMotion } from './bonnmotion.ts';
import { FcdReader } from './fcd.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import type { MovementFile } from './movement-file.ts';
import { looksLikeNs2 } from './ns2-command.ts';
import { Ns2Reader } from './ns2.ts';

export { MOVEMENT_LIMITS };

/** The text that is read before the whole file is judged by it. */
const SAMPLE_BYTES = 4 * 2 ** 20;

const textOf = (head: Uint8Array): string => decoderFor(head).decode(head.subarray(0, BLOCK_BYTES));

/** Recognises a file by its first 64 KB. What gzip holds is known only once it is read. */
export function sniffMovement(head: Uint8Array): 'fcd' | 'ns2' | 'bonnmotion' | 'gzip' | undefined {
  if (isGzip(head)) return 'gzip';
  const text = textOf(head);
  const root = xmlRoot(text);
  if (root !== undefined) return root === 'fcd-export' ? 'fcd' : undefined;
  if (looksLikeNs2(text)) return 'ns2';
  return looksLikeBonnMotion(text) ? 'bonnmotion' : undefined;
}

function notMovement(head: Uint8Array): InputError {
  const text = textOf(head).trim();
  if (!text) return new InputError('the file is empty');
  const root = xmlRoot(text);
  let found = `text that starts ${quoted(text)}`;
  if (isGzip(head)) found = 'gzip within gzip';
  else if (text.includes('\0')) found = 'data that is not UTF-8 text';
  else if (root !== undefined) found = `XML whose root is ${quoted(root)}`;
  return faultAt(1, `expected SUMO FCD (sumo --fcd-output), ns-2 or BonnMotion movement, found ${found}`);
}

/** Reading a file as far as these limits would take a minute, so they hold for the forecast of its whole. */
function checkForecast(forecast: number, limit: number, what: string): void {
  if (forecast <= limit) return;
  const about = number(1e5 * Math.ceil(forecast / 1e5));
  throw new InputError(
    `to judge by its start it has about ${about} ${what}, and the limit is ${number(limit)}`,
  );
}

async function* reporting(blocks: AsyncIterable<Block>, onBlock: (bytes: number) => void) {
  for await (const block of blocks) {
    onBlock(block.length);
    yield block;
  }
}

/**
 * Reads SUMO FCD, ns-2 or BonnMotion movement, gzipped or not, without ever holding the file. `onBytes` hears how much
 * of the stream has been read. With `fileBytes`, a file past a limit is refused from its start. Bad input
 * throws an InputError, to which the caller adds the file's name.
 */
export async function readMovement(
  stream: ReadableStream<Uint8Array>,
  onBytes?: (read: number) => void,
  fileBytes = 0,
): Promise<MovementFile> {
  let read = 0;
  const gzip = { broken: false };
  let file = await peek(
    reporting(inBlocks(chunksOf(stream)), (bytes) => {
      read += bytes;
      onBytes?.(read);
    }),
  );
  if (isGzip(file.head)) {
    file = await peek(inBlocks(gunzip(file.all, () => (gzip.broken = true))));
  }

  const decoder = decoderFor(file.head);
  const format = sniffMovement(file.head);
  const reader =
    format === 'fcd'
      ? new FcdReader()
      : format === 'ns2'
        ? new Ns2Reader()
        : new BonnMotionReader(textOf(file.head));
  const { unpackedBytes, waypoints } = MOVEMENT_LIMITS;
  let size = 0;
  for await (const block of file.all) {
    // Thrown from within the loop, so that the stream is cancelled.
    if (format === undefined || format === 'gzip') {
      throw gzip.broken ? faultAt(1, 'the gzip data is cut off or damaged') : notMovement(block);
    }
    size += block.length;
    if (size > unpackedBytes) throw pastLimit(reader.line, unpackedBytes, 'bytes of text');
    reader.write(decoder.decode(block, { stream: true }));
    if (size < SAMPLE_BYTES) continue;
    checkForecast((size * fileBytes) / read, unpackedBytes, 'bytes of text');
    checkForecast((reader.waypoints * fileBytes) / read, waypoints, 'waypoints');
  }
  const trace = reader.end(gzip.broken);
  if (gzip.broken) trace.notes.unshift({ about: 'leftOut', text: BROKEN_GZIP_NOTE, isWarning: true });
  return trace;
}
