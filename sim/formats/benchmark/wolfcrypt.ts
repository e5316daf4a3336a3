// The output of wolfCrypt's benchmark, as text or with -csv.
import { min } from 'd3-array';
import Papa from 'papaparse';
import { gmacBlocks } from '../../auth/work.ts';
import { assumed, notesOf } from '../file-notes.ts';
import { BLOCK_BYTES, stepOf, usAt, type Line, type Timing } from './timing.ts';

type Figure = Omit<Timing, 'line' | 'library'>;

const THROUGHPUT = /^(\S.*?) +[\d.]+ \w+ +took [\d.]+ seconds?, *([\d.]+) (bytes|[kKmMG]i?B)\/s/;
const OPERATIONS = /^(\S.*?) +\d+ ops took [\d.]+ sec, avg +([\d.]+) ms, *([\d.]+) ops\/sec/;
const CSV_HEADER = /^(.*?)Algorithm[" ]*([,;\t])[" ]*(?:key size|(bytes|[KMG]i?B)\/s)/i;

const LEVELS: Partial<Record<string, string>> = { 'FALCON 1': 'Falcon-512', 'FALCON 5': 'Falcon-1024' };

const CURVE_NOTE = assumed('wolfCrypt names the curve only by its size. 256 bits are taken for P-256.');
const BINARY_NOTE = assumed('wolfCrypt’s KB and MB are taken for 1024 and 1,048,576 bytes.');

/** `title` is such as "ECDSA [ SECP256R1] 256 verify". The mean time is rounded, and only checks the rate. */
function operation(title: string, meanMs: number, perS: number): Figure {
  const [, algorithm = title, curve, size = '', word = ''] =
    /^([\w-]+) *(?:\[ *(\w+) *\])? *(\d*) *(\w*)/.exec(title) ?? [];
  const name = `${algorithm} ${curve ?? size}`.trim();
  const isUnnamedP256 = name === 'ECDSA 256';
  const agree = Math.abs(1000 / perS - meanMs) <= 0.001 + 0.05 * meanMs;
  return {
    name: isUnnamedP256 ? 'ECDSA SECP256R1' : (LEVELS[name] ?? name),
    step: stepOf(word),
    us: agree ? usAt(perS) : NaN,
    notes: notesOf(isUnnamedP256 && CURVE_NOTE),
  };
}

/** How the benchmark was started. */
interface Options {
  isBase10: boolean;
  bufferBytes: number;
}

function throughput(name: string, rate: number, unit: string, { isBase10, bufferBytes }: Options): Figure {
  const isBinary = /i/i.test(unit) || !(isBase10 || /^[km]/.test(unit));
  const power = 'BKMG'.indexOf(unit[0]!.toUpperCase());
  const bytes = (isBinary ? [1, 2 ** 10, 2 ** 20, 2 ** 30] : [1, 1e3, 1e6, 1e9])[power]!;
  // GMAC makes one tag for each buffer.
  const blockBytes = /^GMAC/i.test(name) ? bufferBytes / gmacBlocks(bufferBytes) : BLOCK_BYTES;
  return {
    // A build with hardware may mark each row as HW or SW.
    name: name.replace(/ +[HS]W$/, ''),
    step: 'block',
    us: usAt((rate * bytes) / blockBytes),
    notes: notesOf(isBinary && /^[KM]B/.test(unit) && BINARY_NOTE),
  };
}

/** No processor's clock is faster than this. */
const MOST_MHZ = 10_000;
/** A device that seems to hash this many blocks during its quickest signature operation may have the wrong unit. */
const MOST_BLOCKS = 20_000;

const KIB_NOTE = assumed(
  'A row under the header MB/s is read as KiB/s, as wolfCrypt prints rates below 1 MiB/s.',
);
const unitFault = (rate: number) =>
  `the rate of ${rate} may be in MiB/s or in KiB/s, since -csv prints both under one header; run the benchmark without -csv`;

export function wolfcryptTimings(lines: Line[]): Timing[] {
  let library = 'wolfCrypt';
  const options: Options = { isBase10: false, bufferBytes: 1024 };
  let header: { skipped: number; delimiter: string; unit?: string } | undefined;
  /** Rows of CSV whose unit only the signatures' times can tell. */
  const doubtful = new Map<number, number>();

  function csvRow({ line, text }: Line, { skipped, delimiter, unit }: NonNullable<typeof header>): Figure[] {
    const [name, ...cells] = (Papa.parse<string[]>(text, { delimiter }).data[0] ?? []).slice(skipped);
    const [first = NaN, second = NaN, meanMs = NaN, perS = NaN] = cells.map((cell) =>
      cell.trim() === '' ? NaN : Number(delimiter === ',' ? cell : cell.replace(',', '.')),
    );
    if (!name || !/\d/.test(cells.join())) return [];
    if (unit === undefined) return [operation([name, ...cells.slice(0, 2)].join(' '), meanMs, perS)];
    if (!unit.startsWith('M') || first >= 1024) return [throughput(name, first, unit, options)];
    if (!(second > 0)) doubtful.set(line, first);
    return first * second > MOST_MHZ
      ? [{ ...throughput(name, first, 'KiB', options), notes: [KIB_NOTE] }]
      : [throughput(name, first, unit, options)];
  }

  function figuresIn(line: Line): Figure[] {
    const { text } = line;
    const version = /wolfSSL version (\d[\w.]*)/.exec(text)?.[1];
    if (version) library = `wolfCrypt ${version}`;
    if (/benchmark(\.exe)?( +-|$)/.test(text)) options.isBase10 = text.includes('-base10');
    options.bufferBytes = Number(/\(block bytes (\d+)/.exec(text)?.[1] ?? options.bufferBytes);
    const [, before, delimiter, csvUnit] = CSV_HEADER.exec(text) ?? [];
    if (delimiter)
      header = { skipped: before!.split(delimiter).length - 1, delimiter, unit: csvUnit?.toUpperCase() };
    else if (text.includes('Benchmark complete')) header = undefined;
    const [, name, rate, unit] = THROUGHPUT.exec(text) ?? [];
    if (name) return [throughput(name, Number(rate), unit!, options)];
    const [, title, meanMs, perS] = OPERATIONS.exec(text) ?? [];
    if (title) return [operation(title, Number(meanMs), Number(perS))];
    return header && !delimiter ? csvRow(line, header) : [];
  }

  const timings = lines.flatMap((line) =>
    figuresIn(line).map((figure) => ({ ...figure, library, line: line.line })),
  );
  const quickestUs = min(timings, ({ step, us }) => (step === 'sign' || step === 'verify' ? us : NaN));
  return timings.map((timing) =>
    doubtful.has(timing.line) && !(quickestUs! / timing.us < MOST_BLOCKS)
      ? { ...timing, fault: unitFault(doubtful.get(timing.line)!) }
      : timing,
  );
}
