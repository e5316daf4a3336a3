// CAIDA's AS relationships, serial 1 and 2: `provider|customer|-1` and `peer|peer|0`, perhaps with a source.
import { InputError } from '../engine/input-error.ts';
import { asGraph, type AsGraph, type AsLink } from '../net/as/graph.ts';
import { chunksOf, gunzip, inBlocks, isGzip, type Block } from './movement/blocks.ts';
import { faultAt, grouped, pastLimit, quoted } from './movement/fields.ts';
import { counted, shortList } from './phrases.ts';

export const AS_LIMITS = {
  ases: 100_000,
  links: 1_000_000,
  unpackedBytes: 64 * 2 ** 20,
  lineLength: 100_000,
};
export const LARGEST_ASN = 2 ** 32 - 1;

export interface AsRelationships {
  graph: AsGraph;
  warnings: string[];
}

async function* blocksOf(file: File, onBroken: () => void): AsyncGenerator<Block, void, undefined> {
  const blocks = inBlocks(chunksOf(file.stream()));
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  yield* isGzip(start) ? inBlocks(gunzip(blocks, onBroken)) : blocks;
}

/** By its first 64 KB, unpacked if need be. A table of numbers in another form counts, and is told what to change. */
export async function holdsAsRelationships(file: File): Promise<boolean> {
  for await (const block of blocksOf(file, () => undefined)) {
    const text = new TextDecoder().decode(block).replace(/^#.*/gm, '');
    return /^[ \t]*\d+[ \t]*\|/m.test(text) || /^"?\d[\w.+]*"?[|,;\t ]+"?\d/.test(text.trimStart());
  }
  return false;
}

function asnOf(text: string, line: number): number {
  if (/^\d+$/.test(text) && Number(text) <= LARGEST_ASN) return Number(text);
  throw faultAt(line, `${quoted(text)} is not an AS number from 0 to ${grouped(LARGEST_ASN)}`);
}

class Reader {
  line = 0;
  private readonly links = new Map<string, AsLink & { line: number }>();
  private readonly asns = new Set<number>();
  private readonly skipped = { self: [] as string[], repeat: [] as string[] };
  private listed = 0;

  read(whole: string): void {
    const line = ++this.line;
    // A spreadsheet's error, such as #N/A, is no comment.
    const text = whole.replace(/#(?![A-Z/0]+[!?]?\|).*/, '').trim();
    if (!text) return;
    if (++this.listed > AS_LIMITS.links) throw pastLimit(line, AS_LIMITS.links, 'links');
    const fields = text.split('|').map((field) => field.trim());
    if (fields.length < 3 || fields.length > 4)
      throw faultAt(
        line,
        `expected provider|customer|-1 or peer|peer|0, found ${quoted(text)}${fields.length === 1 ? '; a table of messages or positions needs a row of column names' : ''}`,
      );
    const [a, b, relation] = [asnOf(fields[0]!, line), asnOf(fields[1]!, line), fields[2]!];
    if (relation !== '-1' && relation !== '0')
      throw faultAt(line, `the relationship is ${quoted(relation)}; it must be -1 (provider) or 0 (peers)`);
    if (a === b) this.skipped.self.push(String(line));
    else this.add({ a, b, peers: relation === '0', line });
  }

  end(): AsRelationships {
    if (this.links.size === 0) throw new InputError('it has no link between two ASes');
    const graph = asGraph([...this.links.values()]);
    const skipped = (lines: string[], what: string) =>
      lines.length > 0 ? [`Skipped ${counted(lines.length, 'line')} ${what}: ${shortList(lines)}.`] : [];
    const cycle = shortList(graph.cycle.map((node) => `AS ${graph.asns[node]!}`));
    return {
      graph,
      warnings: [
        ...skipped(this.skipped.self, 'linking an AS to itself'),
        ...skipped(this.skipped.repeat, 'repeating a link'),
        ...(cycle ? [`Providers form a cycle: ${cycle}. Its links are used as they are written.`] : []),
      ],
    };
  }

  private add(link: AsLink & { line: number }): void {
    const { a, b, peers, line } = link;
    const key = `${Math.min(a, b)}|${Math.max(a, b)}`;
    const known = this.links.get(key);
    if (!known) {
      this.links.set(key, link);
      if (this.asns.add(a).add(b).size > AS_LIMITS.ases) throw pastLimit(line, AS_LIMITS.ases, 'ASes');
    } else if (known.peers === peers && (peers || known.a === a)) this.skipped.repeat.push(String(line));
    else throw faultAt(line, `AS ${a} and AS ${b} have another relationship on line ${known.line}; keep one`);
  }
}

/** Bad input throws an InputError, to which the caller adds the file's name. */
export async function readAsRelationships(file: File): Promise<AsRelationships> {
  const reader = new Reader();
  const decoder = new TextDecoder();
  const gzip = { broken: false };
  const { unpackedBytes, lineLength } = AS_LIMITS;
  let size = 0;
  let rest = '';
  for await (const block of blocksOf(file, () => (gzip.broken = true))) {
    size += block.length;
    if (size > unpackedBytes) throw pastLimit(reader.line + 1, unpackedBytes, 'bytes of text');
    // A CR at the end of a block waits for its LF.
    const lines = (rest + decoder.decode(block, { stream: true })).split(/\r?\n|\r(?!$)/);
    rest = lines.pop()!;
    for (const line of lines) reader.read(line);
    if (rest.length > lineLength) throw pastLimit(reader.line + 1, lineLength, 'characters in a line');
  }
  if (!gzip.broken) reader.read(rest);
  const found = reader.end();
  if (gzip.broken)
    found.warnings.unshift('The gzip data is cut off or damaged. Used what could be unpacked.');
  return found;
}
