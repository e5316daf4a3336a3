// The output of `openssl speed`, from version 1.0.2 on: its tables, their -mr form, and its progress lines.
import { sha256Blocks } from '../../auth/work.ts';
import { assumed, notesOf, warnAssumed } from '../file-notes.ts';
import { BLOCK_BYTES, stepOf, usAt, type Line, type Timing } from './timing.ts';

type Figure = Omit<Timing, 'line' | 'library'>;

const COMMAND = /\bopenssl(?:\.exe)?"?\s+speed\b/i;
const VERSION = /^(?:((?:OpenSSL|LibreSSL) \d\S*)|version: (\d\S*))/;
const CHILD = /^(?:Forked child|Got: .* from) (\d+)$/;
const PROGRESS = /^(?:Doing |\+DT|\+R\d*:)/;
const SIZES = /^(?:type(?: +\d+ bytes)+|\+H(?::\d+)+)$/;
const RATE_COLUMNS = /\bsign\/s +verify\/s/;
const THROUGHPUT_ROW = /^(\S.*?)((?: +\d+\.\d\dk?)+)$/;
const SIGNATURE_ROW = /^(\S.*?)(?: +(?:\d+\.\d{4,}|inf|-?nan)s)+((?: +[\d.a-z-]+)*)$/;

/** The curves of `+F4` lines, by their index and size. */
const CURVES: Partial<Record<string, string>> = {
  '0:160': 'secp160r1',
  '3:256': 'nistp256',
  '6:163': 'nistk163',
  '11:163': 'nistb163',
  '12:233': 'nistb233',
};

const NO_PROCESS_COUNT =
  'the output looks like that of "openssl speed -multi", which adds up the rates of its processes, and does not say ' +
  'how many there were. Add a first line such as "openssl speed -multi 4", or "openssl speed -multi 1" if there was one';

/** Saving the output with > loses a single process's progress lines, so such output cannot be refused. */
const ONE_PROCESS_NOTE = warnAssumed(
  'The benchmark’s output is taken to be that of one process. If it came from "openssl speed -multi", the prices are ' +
    'too low; add a first line such as "openssl speed -multi 4".',
);

const isResult = (text: string) =>
  /^\+F\d*:/.test(text) || SIGNATURE_ROW.test(text) || (THROUGHPUT_ROW.test(text) && /\dk\b/.test(text));

/** A run prints its progress, then its version, and then its tables. An earlier part therefore starts a new run. */
function runsIn(lines: Line[]): Line[][] {
  const runs: Line[][] = [[]];
  let reached = 0;
  for (const line of lines) {
    const { text } = line;
    const parts = [
      COMMAND.test(text),
      PROGRESS.test(text) || CHILD.test(text),
      VERSION.test(text),
      isResult(text),
    ];
    const part = parts.indexOf(true);
    if (part === 0 || (part > 0 && part < reached)) runs.push([]);
    if (part >= 0) reached = part;
    runs.at(-1)!.push(line);
  }
  return runs;
}

/** Padding is negligible in a long buffer, and is counted in a short one. */
function block(name: string, bytesPerS: number, bytes = Infinity): Figure {
  const perBlock = bytes < 1024 ? bytes / sha256Blocks(bytes) : BLOCK_BYTES;
  return { name, step: 'block', us: usAt(bytesPerS / perBlock) };
}

const signature = (name: string, signsPerS: number, verifiesPerS: number): Figure[] => [
  { name, step: 'sign', us: usAt(signsPerS) },
  { name, step: 'verify', us: usAt(verifiesPerS) },
];

/** Only rates of up to 10,000 bytes a second are printed without a k, so a greater one has been cut short. */
function bytesPerS(cell: string): number {
  if (cell.endsWith('k')) return 1000 * parseFloat(cell);
  return Number(cell) <= 10_000 ? Number(cell) : NaN;
}

function machineReadable(text: string, sizes: number[]): Figure[] {
  const [tag = '', index = '', size = '', ...rest] = text.split(':');
  if (tag === '+F') return [block(size, Number(rest[(sizes.length || rest.length) - 1]), sizes.at(-1))];
  const name = {
    '+F2': `rsa ${size}`,
    '+F3': `dsa ${size}`,
    '+F4': `ecdsa ${CURVES[`${index}:${size}`] ?? `${size} bits`}`,
    '+F6': rest[0],
  }[tag];
  if (name === undefined) return [{ name: `${tag} lines`, step: 'other', us: NaN }];
  const [sign = NaN, verify = NaN] = rest
    .slice(tag === '+F6' ? 1 : 0)
    .map((cell) => (/\.\d{6}$/.test(cell) ? Number(cell) : NaN));
  // Up to 1.0.2 the figures are seconds for each operation. No verification takes as long as a second.
  return verify < 1 ? signature(name, 1 / sign, 1 / verify) : signature(name, sign, verify);
}

/** Reads rates and not times, because a time may be rounded to 0.0000s. */
function tables(run: Line[]): (Figure & { line: number })[] {
  let sizes: number[] = [];
  let columns: string[] | undefined;
  function figuresIn(text: string): Figure[] {
    if (SIZES.test(text)) sizes = text.match(/\d+/g)!.map(Number);
    else if (/ \S+\/s$/.test(text) && !/\d/.test(text)) columns = text.match(/\S+\/s/g)!;
    if (!isResult(text)) return [];
    if (text.startsWith('+F')) return machineReadable(text, sizes);
    const [, title, cells] = SIGNATURE_ROW.exec(text) ?? THROUGHPUT_ROW.exec(text)!;
    const rates = cells!.trim().split(/ +/);
    if (cells!.includes('k'))
      return [block(title!, bytesPerS(rates[(sizes.length || rates.length) - 1] ?? ''), sizes.at(-1))];
    const name = title!.replace(/^\d+ bits? (EdDSA)?| bits$|[()]/g, '').trim();
    if (!RATE_COLUMNS.test(columns?.join(' ') ?? 'sign/s verify/s') || name.startsWith('ecdh'))
      return [{ name, step: 'other', us: NaN }];
    // Without a header, only a table with a column for key generation has three rates.
    const first = columns?.indexOf('sign/s') ?? Number(rates.length === 3);
    const [sign = NaN, verify = NaN] = rates
      .slice(first)
      .map((cell) => (/\.\d$/.test(cell) ? Number(cell) : NaN));
    return signature(name, sign, verify);
  }
  return run.flatMap(({ line, text }) => figuresIn(text).map((figure) => ({ ...figure, line })));
}

const PROGRESS_RESULT = /^Doing (.+?) for (\d+)s(?: on (\d+) size blocks)?: (\d+) (.+) in (\d+\.\d\d)s$/;
const CURVE_NOTE = assumed('The progress lines name a curve only by its size. 256 bits are taken for P-256.');

/** For output that ends before its tables. Of a hash’s lines, the last has the longest buffer. */
function progress(run: Line[]): (Figure & { line: number })[] {
  const figures = run.flatMap(({ line, text }): (Figure & { line: number })[] => {
    const [, title, , bytes, count, done = '', seconds] = PROGRESS_RESULT.exec(text) ?? [];
    if (title === undefined) return [];
    const perS = Number(count) / Number(seconds);
    if (bytes) return [{ line, ...block(title.replace(/ ops$/, ''), perS * Number(bytes), Number(bytes)) }];
    const [, bits, algorithm = done] = /^(?:(\d+) bits? )?(?:private |public )?([\w-]+)/.exec(done) ?? [];
    const word = /\b(sign|verify|encrypt|decrypt)s?\b/.exec(done) ?? /(private|public)/.exec(done);
    const isP256 = algorithm === 'ECDSA' && bits === '256';
    const name = isP256
      ? 'ecdsa nistp256'
      : bits && !/^Ed\d/.test(algorithm)
        ? `${algorithm} ${bits}`
        : algorithm;
    return [
      { line, name, step: stepOf(word?.[1] ?? ''), us: usAt(perS), notes: notesOf(isP256 && CURVE_NOTE) },
    ];
  });
  return figures.filter(({ step, name }, i) => step !== 'block' || figures[i + 1]?.name !== name);
}

/** Without -elapsed, a rate is per second of the processor's time, which leaves out any wait for an engine. */
const isMostlyIdle = ({ text }: Line) => {
  const [, , allowed, , , , used] = PROGRESS_RESULT.exec(text) ?? [];
  return Number(used) < Number(allowed) / 5;
};

const IDLE_NOTE = warnAssumed(
  'OpenSSL counted under a fifth of the time that a test took. If a hardware engine did the work, the prices are ' +
    'far too low; run it again with -elapsed.',
);

export function opensslTimings(lines: Line[]): Timing[] {
  let library = 'OpenSSL';
  /** The number after -multi in the latest command: 1 without the option, and NaN if it is not a plain number. */
  let asked: number | undefined;
  /** Once one run shows -multi without its count, a later one with only signature tables may be a sum too. */
  let hasUncountedSums = false;
  return runsIn(lines).flatMap((run) => {
    const has = (pattern: RegExp) => run.some(({ text }) => pattern.test(text));
    let children = 0;
    for (const { text } of run) {
      const [, product, version] = VERSION.exec(text) ?? [];
      if (product ?? version) library = product ?? `OpenSSL ${version!}`;
      if (COMMAND.test(text)) asked = Number(/-multi[ =]+(\S*)/.exec(text)?.[1] ?? 1) || NaN;
      children = Math.max(children, Number(CHILD.exec(text)?.[1] ?? -1) + 1);
    }
    const tabled = tables(run);
    // With -multi there are no progress lines of this form, and no header above the throughputs.
    const isSingle = !has(COMMAND) && (has(/^Doing /) || has(SIZES));
    const lacksSizes = !has(SIZES) && tabled.some(({ step }) => step === 'block');
    hasUncountedSums ||= lacksSizes && !children && !isSingle;
    const unstated = hasUncountedSums ? NaN : 1;
    const processes = children || (isSingle ? 1 : (asked ?? unstated));
    const notes = notesOf(
      processes > 1 &&
        assumed(
          `The rates are sums over ${processes} processes. Each price is the time that one of them takes.`,
        ),
      !children && !isSingle && asked === undefined && ONE_PROCESS_NOTE,
      run.some(isMostlyIdle) && IDLE_NOTE,
    );
    return (tabled.length > 0 ? tabled : progress(run)).map((figure) => ({
      ...figure,
      library,
      us: figure.us * (processes || 1),
      notes: [...notes, ...(figure.notes ?? [])],
      fault: Number.isNaN(processes) ? NO_PROCESS_COUNT : undefined,
    }));
  });
}
