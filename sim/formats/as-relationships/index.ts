// CAIDA's AS relationships, serial 1 and 2: `provider|customer|-1` and `peer|peer|0`, perhaps with a source.
import { InputError } from '../../base/input-error.ts';
import { noteOn, number, plural, quoted } from '../../base/wording.ts';
import { asGraph, type AsGraph, type AsLink } from '../../net/as/graph.ts';
import { BROKEN_GZIP_NOTE, StreamedText } from '../text/blocks.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { assumed, notesOf, taken, warning, warnLeftOut, type FileNote } from '../file-notes.ts';
import { Lines } from '../text/lines.ts';

export const AS_LIMITS = {
  ases: 200_000,
  links: 1_000_000,
  unpackedBytes: 64 * 2 ** 20,
  lineLength: 100_000,
};
export const LARGEST_ASN = 2 ** 32 - 1;

export interface AsRelationships {
  graph: AsGraph;
  notes: FileNote[];
}

/** CAIDA's delimiter, and then those that a spreadsheet or a script may have put in its place. */
const DELIMITERS = ['|', ';', '\t', ',', / +/];

function fieldsOf(text: string): string[] {
  const delimiter = DELIMITERS.find((one) => text.split(one).length > 1) ?? '|';
  return text.split(delimiter).map((field) => field.trim().replace(/^"(.*)"$/, '$1'));
}

/** It takes the start of the text. With another delimiter, only a provider's -1 tells it from any table of numbers. */
export function looksLikeAsRelationships(start: string): boolean {
  const text = start.replace(/^#.*/gm, '');
  return /^[ \t]*"?\d[\w.+]*"?[ \t]*\|/m.test(text) || /^(?:"?\d+"?[,;\t ]+){2}"?-1(?![\d.])/m.test(text);
}

function asnOf(text: string, line: number): number {
  // A spreadsheet's 6.5E+04 may have been rounded, but its 6.5001E+04 still has every digit.
  const [, decimals = '', exponent] = /^\d(?:\.(\d+))?E\+?(\d+)$/i.exec(text) ?? [];
  const isExact =
    /^\d+$/.test(text) || (decimals.length >= Number(exponent) && Number.isInteger(Number(text)));
  if (isExact && Number(text) <= LARGEST_ASN) return Number(text);
  throw faultAt(line, `${quoted(text)} is not an AS number from 0 to ${number(LARGEST_ASN)}`);
}

type ListedLink = AsLink & { line: number };

/** Nearly every line has this form, and needs no further check. Nine digits always fit an AS number. */
const USUAL_LINE = /^(\d{1,9})\|(\d{1,9})\|(-1|0)(?:\|[a-z]*)?$/;

function linkIn(whole: string, line: number): ListedLink | undefined {
  const usual = USUAL_LINE.exec(whole);
  if (usual) return { a: Number(usual[1]), b: Number(usual[2]), peers: usual[3] === '0', line };
  // A spreadsheet's error, such as #N/A, is no comment.
  const text = whole.replace(/#(?![A-Z/0]+[!?]?\|).*/, '').trim();
  const fields = fieldsOf(text);
  if (fields.every((field) => field === '') || /^sep=.?$/.test(text)) return undefined;
  if (fields.length < 3 || fields.length > 4) {
    throw faultAt(line, `expected provider|customer|-1 or peer|peer|0, found ${quoted(text)}`);
  }
  const [a, b, relation] = [asnOf(fields[0]!, line), asnOf(fields[1]!, line), fields[2]!];
  if (relation !== '-1' && relation !== '0')
    throw faultAt(line, `the relationship is ${quoted(relation)}; it must be -1 (provider) or 0 (peers)`);
  return { a, b, peers: relation === '0', line };
}

/** Checks the limits, and leaves the slower search for repeats until the file is known to be within them. */
async function listedIn(source: StreamedText): Promise<ListedLink[]> {
  const { links, ases, unpackedBytes, lineLength } = AS_LIMITS;
  const listed: ListedLink[] = [];
  const asns = new Set<number>();
  const lines = new Lines(lineLength, read);
  function read(text: string): void {
    const link = linkIn(text, lines.number);
    if (!link) return;
    if (listed.push(link) > links) throw pastLimit(link.line, links, 'links');
    if (asns.add(link.a).add(link.b).size > ases) throw pastLimit(link.line, ases, 'ASes');
  }
  for await (const piece of source) {
    if (source.unpackedBytes > unpackedBytes) throw pastLimit(lines.number, unpackedBytes, 'bytes of text');
    lines.write(piece);
  }
  if (!source.truncated) read(lines.partial);
  return listed;
}

function distinct(listed: ListedLink[]): { links: AsLink[]; skipped: string[] } {
  const links = new Map<string, ListedLink>();
  const skippedLines = { 'linking an AS to itself': [] as string[], 'repeating a link': [] as string[] };
  for (const link of listed) {
    const { a, b, peers, line } = link;
    const key = `${Math.min(a, b)}|${Math.max(a, b)}`;
    const known = links.get(key);
    if (a === b) skippedLines['linking an AS to itself'].push(String(line));
    else if (!known) links.set(key, link);
    else if (known.peers === peers && (peers || known.a === a))
      skippedLines['repeating a link'].push(String(line));
    else throw faultAt(line, `AS ${a} and AS ${b} have another relationship on line ${known.line}; keep one`);
  }
  const skipped = Object.entries(skippedLines).flatMap(([what, lines]) =>
    noteOn(lines, (list) => `Skipped ${plural(lines.length, 'line')} ${what}: ${list}.`),
  );
  return { links: [...links.values()], skipped };
}

/** Bad input throws an InputError, to which the caller adds the file's name. */
export async function readAsRelationships(file: File): Promise<AsRelationships> {
  const source = new StreamedText(file);
  const { links, skipped } = distinct(await listedIn(source));
  if (links.length === 0) throw new InputError('it has no link between two ASes');
  const graph = asGraph(links);
  const cycle = noteOn(
    graph.cycle.map((node) => `AS ${graph.asns[node]!}`),
    (list) => `Providers form a cycle: ${list}. Its links are used as they are written.`,
  );
  const notes = notesOf(
    taken(`Read ${plural(links.length, 'link')} between ${graph.asns.length} ASes.`),
    ...cycle.map(taken).map(warning),
    assumed('The file gives no prefixes, delays or routers, so the scenario’s keys set them.'),
    source.truncated && BROKEN_GZIP_NOTE,
    ...skipped.map(warnLeftOut),
  );
  return { graph, notes };
}
