// Reads a file in blocks of one size, and unpacks it if it is gzip.
import { warnLeftOut } from '../file-notes.ts';
import { decoderFor } from './text.ts';

export const BLOCK_BYTES = 65_536;

type Block = Uint8Array<ArrayBuffer>;

export const BROKEN_GZIP_NOTE = warnLeftOut(
  'The gzip data is cut off or damaged. Used what could be unpacked.',
);

export const isGzip = (head: Uint8Array): boolean => head[0] === 0x1f && head[1] === 0x8b;

/** Not every browser can iterate a stream itself. Leaving early cancels the stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array, void, undefined> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // A stream that has failed only repeats its failure here.
    await reader.cancel().catch(() => undefined);
  }
}

/** Every block but the last is full, so nothing depends on how the source happened to split the file. */
async function* inBlocks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Block, void, undefined> {
  let block = new Uint8Array(BLOCK_BYTES);
  let filled = 0;
  for await (const chunk of chunks) {
    for (let used = 0; used < chunk.length;) {
      const part = chunk.subarray(used, used + BLOCK_BYTES - filled);
      block.set(part, filled);
      used += part.length;
      filled += part.length;
      if (filled < BLOCK_BYTES) continue;
      yield block;
      block = new Uint8Array(BLOCK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** Returns the first block, and a generator of all the blocks from the first on. */
async function peek(blocks: AsyncGenerator<Block, void, undefined>) {
  const head = (await blocks.next()).value ?? new Uint8Array();
  async function* all(): AsyncGenerator<Block, void, undefined> {
    try {
      yield head;
      yield* blocks;
    } finally {
      await blocks.return();
    }
  }
  return { head, all: all() };
}

/**
 * Gives whatever can be unpacked, then calls `onBroken` if that was not all. Engines report a cut and damage
 * by the same kind of error, so the two are not told apart.
 */
async function* gunzip(
  blocks: AsyncIterable<Block>,
  onBroken: () => void,
): AsyncGenerator<Uint8Array, void, undefined> {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const accepts = (block: Block) =>
    writer.write(block).then(
      () => true,
      () => false,
    );

  // One block at a time: a pipe would let Node read the whole source ahead.
  let sourceFailure: { error: unknown } | undefined;
  async function feed(): Promise<void> {
    try {
      for await (const block of blocks) if (!(await accepts(block))) return;
    } catch (error) {
      sourceFailure = { error };
    }
    // Closing a cut stream discards the output not yet read. A write, even an empty one, waits for the reader.
    if (await accepts(new Uint8Array())) await writer.close().catch(() => undefined);
  }
  void feed();

  try {
    yield* chunksOf(readable);
  } catch {
    onBroken();
  }
  if (sourceFailure) throw sourceFailure.error;
}

/** A file's text in pieces, unpacked if it is gzip. Its fields say how far the reading has got. */
export class StreamedText {
  readBytes = 0;
  unpackedBytes = 0;
  /** Whether the gzip data is cut off or damaged. */
  truncated = false;

  constructor(private readonly file: Blob) {}

  async *blocks(): AsyncGenerator<Block, void, undefined> {
    const { head, all } = await peek(this.packedBlocks());
    yield* isGzip(head) ? inBlocks(gunzip(all, () => (this.truncated = true))) : all;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string, void, undefined> {
    let decoder: TextDecoder | undefined;
    for await (const block of this.blocks()) {
      this.unpackedBytes += block.length;
      yield (decoder ??= decoderFor(block)).decode(block, { stream: true });
    }
    const rest = decoder?.decode();
    if (rest) yield rest;
  }

  private async *packedBlocks(): AsyncGenerator<Block, void, undefined> {
    for await (const block of inBlocks(chunksOf(this.file.stream()))) {
      this.readBytes += block.length;
      yield block;
    }
  }
}

export async function headOf(file: File): Promise<Block> {
  for await (const block of new StreamedText(file).blocks()) return block;
  return new Uint8Array();
}
