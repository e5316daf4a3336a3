// Reads the output of cryptographic libraries' own benchmarks as a device profile.
import { groups } from 'd3-array';
import { hashCallsIn } from '../../auth/devices/estimates.ts';
import type { Price } from '../../auth/devices/price.ts';
import type { OwnProfile } from '../../auth/devices/profile.ts';
import type { WorkParams } from '../../auth/work.ts';
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { duration, listed, plural, shortList } from '../../base/wording.ts';
import { assumed, leftOut, notesOf, taken, warnLeftOut, type FileNote } from '../file-notes.ts';
import { faultAt } from '../text/faults.ts';
import { withPlainLineEnds } from '../text/text.ts';
import { liboqsTimings } from './liboqs.ts';
import { mbedtlsTimings } from './mbedtls.ts';
import { opensslTimings } from './openssl.ts';
import type { Timing } from './timing.ts';
import { wolfcryptTimings } from './wolfcrypt.ts';

/** Times the hash and the signatures from which the other prices are estimated. It needs OpenSSL 1.1.1 or later. */
export const SPEED_COMMAND = 'openssl speed -seconds 1 sha256 rsa2048 ecdsap256 ed25519';

export const MAX_BENCHMARK_BYTES = 4 * 2 ** 20;
/** Only a compiler's options make a longer line. */
const LONGEST_LINE = 250;
/** A profile takes no longer time. */
const MOST_US = 60e6;
/** Repeats of a figure that differ by more than this factor are not just noise. */
const MOST_SPREAD = 1.5;

export interface BenchmarkPrice {
  op: string;
  when: WorkParams;
  us: number;
}

export interface Benchmark {
  libraries: string[];
  prices: BenchmarkPrice[];
  notes: FileNote[];
}

const CURVES: Partial<Record<string, string>> = {
  nistp256: 'P-256',
  secp256r1: 'P-256',
  secp160r1: 'secp160r1',
  nistk163: 'sect163k1',
  nistb163: 'sect163r2',
  nistb233: 'sect233r1',
};

/** Names are matched whole, because Dilithium2, ML-DSA-44-ipd and Falcon-padded-512 are other algorithms. */
function operationOf({ name, step }: Timing): Omit<BenchmarkPrice, 'us'> | undefined {
  const plain = name.toLowerCase().replace(/[ _-]/g, '');
  if (step === 'block' && plain.startsWith('gmac')) return { op: 'gmac.block', when: {} };
  if (step === 'block') return /^sha2?256$/.test(plain) ? { op: 'sha256.block', when: {} } : undefined;
  if (step === 'other') return undefined;
  if (plain === 'ed25519') return { op: `ed25519.${step}`, when: {} };
  if (/^rsa[1-9]\d{2,3}$/.test(plain))
    return { op: `rsa.${step}`, when: { modulusBits: Number(plain.slice(3)) } };
  if (/^mldsa(44|65|87)$/.test(plain))
    return { op: `ml-dsa.${step}`, when: { level: Number(plain.slice(5)) } };
  if (/^falcon(512|1024)$/.test(plain))
    return { op: `falcon.${step}`, when: { degree: Number(plain.slice(6)) } };
  if (/^slhdsasha2128[fs]$/.test(plain))
    return { op: `slh-dsa.${step}`, when: { set: `SHA2-${plain.slice(-4)}` } };
  const curve = CURVES[/^ecdsa([a-z]+\d\w+)$/.exec(plain)?.[1] ?? ''];
  return curve ? { op: `ecdsa.${step}`, when: { curve } } : undefined;
}

/** What every library's benchmark does without saying so. */
const IMPLIED: Partial<Record<string, { when?: WorkParams; note: string }>> = {
  'rsa.verify': { when: { exponent: 65537 }, note: 'RSA’s public exponent is taken to be 65537.' },
  'ecdsa.sign': {
    when: { precomputed: false },
    note: 'ECDSA’s signing is taken to use no precomputed token.',
  },
  'sha256.block': {
    note: 'A block of SHA-256 costs 64 bytes at the rate of the longest buffer. Calls into the library are estimated for OpenSSL 3, and otherwise free.',
  },
};

// eslint-disable-next-line no-control-regex -- A terminal's colours start with the escape character.
const COLOURS = /\x1b\[[\d;?]*[a-z]/gi;
/** A log may start each line with the time, and a forum may quote it. */
const PREFIXES = /^(> ?)*(\[[\d:. -]+\]|[IWE] \(\d+\) \w+:)?/gm;

function timingsIn(output: string): Timing[] {
  const lines = withPlainLineEnds(output)
    .replace(COLOURS, '')
    .replace(PREFIXES, '')
    .split('\n')
    .map((text, i) => ({ line: i + 1, text: text.replace(/[^\S\t]/g, ' ').trim() }))
    .filter(({ text }) => text !== '' && text.length <= LONGEST_LINE);
  const spaced = lines.map(({ line, text }) => ({ line, text: text.replace(/\s+/g, ' ') }));
  return [
    ...opensslTimings(spaced),
    ...wolfcryptTimings(lines),
    ...mbedtlsTimings(spaced),
    ...liboqsTimings(spaced),
  ].sort((a, b) => a.line - b.line);
}

/** The progress of many processes can fill the start of a file. */
export const looksLikeBenchmark = (start: string): boolean =>
  /^(\+DTP?:|Forked child \d|Doing .* for \d+s\b)/m.test(start) || timingsIn(start).length > 0;

const isMeasured = ({ us }: Timing) => us > 0 && us <= MOST_US;
const titleOf = ({ op, when }: Omit<BenchmarkPrice, 'us'>) => [op, ...Object.values(when)].join(' ');
const distinct = <Item>(items: Item[]) => [...new Set(items)];

/** The profile is named after the file without its folder, so that it is the same wherever the file is. */
export function readBenchmark(path: string, output: string): { benchmark: Benchmark; profile: OwnProfile } {
  const timings = timingsIn(output).map((timing) => ({ ...timing, priced: operationOf(timing) }));
  const known = timings.flatMap(({ priced, ...timing }) => (priced ? [{ ...timing, ...priced }] : []));
  const repeats = groups(known.filter(isMeasured), titleOf).map(([, same]) => same);
  const used = repeats.map((same) => same[0]!);
  const ambiguous = used.find(({ fault }) => fault);
  if (ambiguous) throw faultAt(ambiguous.line, ambiguous.fault!);

  const knownNames = new Set(known.map(({ name }) => name));
  const unknown = distinct(timings.map(({ name }) => name)).filter((name) => !knownNames.has(name));
  const usedTitles = new Set(used.map(titleOf));
  const unmeasured = known.filter((timing) => !usedTitles.has(titleOf(timing)));
  const unmeasuredList = shortList(unmeasured.map((one) => `${titleOf(one)} on line ${one.line}`));
  if (used.length === 0)
    throw new InputError(
      `it is a benchmark’s output, but ${
        unmeasured.length > 0
          ? `the figure is zero, cut short or unreadable for ${unmeasuredList}`
          : 'has no time for SHA-256, RSA, ECDSA, Ed25519, ML-DSA or Falcon'
      }; try "${SPEED_COMMAND}"`,
    );

  const prices = used.map(({ op, when, us }) => ({ op, when, us: Number(us.toPrecision(5)) }));
  const libraries = distinct(used.map(({ library }) => plainText(library)));
  const repeated = repeats.filter((same) => same.length > 1);
  const disagreements = repeated.flatMap(([first, ...later]) => {
    const other = later.find(
      ({ us, fault }) => !fault && Math.max(us / first!.us, first!.us / us) > MOST_SPREAD,
    );
    return other
      ? `${titleOf(other)} (${duration(first!.us)} on line ${first!.line}, ${duration(other.us)} on line ${other.line})`
      : [];
  });
  const notes = notesOf(
    taken(`Read ${plural(prices.length, 'measured price')} from the output of ${listed(libraries)}.`),
    ...groups(used, ({ op }) => op).map(([, same]) =>
      taken(`${same.map((one) => `${titleOf(one)}: ${duration(one.us)}`).join('; ')}.`),
    ),
    ...groups(
      used.flatMap((one) => one.notes ?? []),
      ({ text }) => text,
    ).map(([, same]) => same[0]!),
    ...distinct(used.flatMap(({ op }) => IMPLIED[op]?.note ?? [])).map(assumed),
    assumed('Every other price is estimated from these, and the device runs them on one core.'),
    disagreements.length > 0 &&
      warnLeftOut(
        `The benchmark’s runs disagree on ${shortList(disagreements)}. The first is used; remove the run that does not apply.`,
      ),
    repeated.length > 0 &&
      leftOut(
        `Of ${plural(repeated.length, 'operation')} timed more than once, only the first figure is used.`,
      ),
    unmeasured.length > 0 &&
      warnLeftOut(`The benchmark’s figure is zero, cut short or unreadable for ${unmeasuredList}.`),
    unknown.length > 0 && leftOut(`No price is taken from ${shortList(unknown)}.`),
  );

  const name = plainText(path.split(/[/\\]/).at(-1)!).slice(0, 60) || 'Benchmark';
  const measured = prices.map(({ op, when, us }, i): Price => ({
    op,
    when: { ...when, ...IMPLIED[op]?.when },
    us,
    fixedUs: 0,
    origin: 'measured',
    source: `${plainText(used[i]!.library)}, line ${used[i]!.line} of ${name}; read as ${us} µs`,
  }));
  const calls = measured.flatMap((price, i) => hashCallsIn(used[i]!.library, price));
  return {
    benchmark: { libraries, prices, notes },
    profile: { version: 1, name, prices: [...measured, ...calls] },
  };
}
