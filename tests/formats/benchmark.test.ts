import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseProfile } from '../../sim/auth/devices/profile.ts';
import { readBenchmark } from '../../sim/formats/benchmark/index.ts';
import { warningsIn } from '../../sim/formats/file-notes.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { SAMPLES } from '../cli/command.ts';
import { inProcess } from '../cli/in-process.ts';
import { fuzz, textMutants } from '../limits/mutants.ts';
import { LIBOQS, MBEDTLS, OPENSSL, OPENSSL_MR, WOLFCRYPT, WOLFCRYPT_CSV } from './benchmark-builders.ts';

const open = (content) => openFile(new File([content], 'a.txt'));
const read = async (output) => readBenchmark('a.txt', output);
const titled = (prices) =>
  Object.fromEntries(prices.map(({ op, when, us }) => [[op, ...Object.values(when)].join(' '), us]));
const pricesIn = async (content) => titled((await open(content)).benchmark.prices);
const warningsOf = async (content) => warningsIn((await open(content)).benchmark.notes);

const RSA = { 'rsa.sign 2048': 4000, 'rsa.verify 2048': 100 };
const ECDSA = { 'ecdsa.sign P-256': 20, 'ecdsa.verify P-256': 40 };
const FROM_OPENSSL = { 'sha256.block': 0.5, ...RSA, ...ECDSA, 'ed25519.sign': 100, 'ed25519.verify': 200 };
const FROM_WOLFCRYPT = { 'sha256.block': 125, 'ecdsa.verify P-256': 125_000, 'ml-dsa.sign 44': 250_000 };
const FROM_LIBOQS = { 'ml-dsa.sign 44': 2000, 'falcon.verify 512': 300 };

test.each([
  ['OpenSSL', OPENSSL, FROM_OPENSSL],
  ['OpenSSL with -mr', OPENSSL_MR, FROM_OPENSSL],
  ['OpenSSL 1.0.2 with -mr, which prints seconds', '+F2:2:2048:0.004000:0.000100\n', RSA],
  [
    'OpenSSL 3.2, which adds columns and tables',
    `   sign    verify    encrypt   decrypt   sign/s verify/s  encr./s  decr./s
rsa  2048 bits 0.004000s 0.000100s 0.000200s 0.005000s    250.0  10000.0   5000.0    200.0
   keygen    encaps    decaps keygens/s  encaps/s  decaps/s
   rsa3072 0.500000s 0.001000s 0.010000s       2.0    1000.0     100.0
   keygen     signs    verify keygens/s    sign/s  verify/s
   ML-DSA-44 0.000100s 0.002000s 0.000500s   10000.0     500.0    2000.0`,
    { ...RSA, 'ml-dsa.sign 44': 2000, 'ml-dsa.verify 44': 500 },
  ],
  [
    'OpenSSL, stopped before its tables',
    `Doing sha256 for 3s on 16 size blocks: 3000 sha256's in 3.00s
Doing sha256 for 3s on 1024 size blocks: 375000 sha256's in 3.00s
Doing 2048 bits private rsa sign ops for 1s: 250 2048 bits private RSA sign ops in 1.00s
Doing 2048 bits public rsa encrypt ops for 1s: 5000 2048 bits public RSA encrypt ops in 1.00s
Doing 2048 bit public rsa's for 10s: 100000 2048 bit public RSA's in 10.00s
Doing 256 bits sign ecdsa's for 1s: 25000 256 bits ECDSA signs in 0.50s
Doing 253 bits verify Ed25519's for 1s: 5000 253 bits Ed25519 verify in 1.00s
Doing 256 bits verify ecdsa's for 1s: ^C`,
    { 'sha256.block': 0.5, ...RSA, 'ecdsa.sign P-256': 20, 'ed25519.verify': 200 },
  ],
  ['OpenSSL on 64 bytes, which are two blocks', 'type 64 bytes\nsha256 64000.00k', { 'sha256.block': 0.5 }],
  ['wolfCrypt', WOLFCRYPT, FROM_WOLFCRYPT],
  ['wolfCrypt with -csv, in KiB/s under a header of MB/s', WOLFCRYPT_CSV, FROM_WOLFCRYPT],
  [
    'that CSV from a German spreadsheet',
    WOLFCRYPT_CSV.toLowerCase().replaceAll(',', ' ;').replaceAll('.', ','),
    FROM_WOLFCRYPT,
  ],
  [
    'wolfCrypt with -base10',
    '$ ./benchmark -base10\nSHA-256 8 MB took 1.000 seconds, 8.000 MB/s',
    { 'sha256.block': 8 },
  ],
  [
    'Mbed TLS',
    MBEDTLS,
    {
      'sha256.block': 125,
      'rsa.verify 2048': 25_000,
      'ecdsa.sign P-256': 100_000,
      'ecdsa.verify P-256': 250_000,
    },
  ],
  [
    'wolfCrypt’s GMAC, where a tag over 512 bytes takes 34 blocks',
    'wolfCrypt Benchmark (block bytes 512, min 1.0 sec each)\nGMAC Small 500 KiB took 1.000 seconds, 500.000 KiB/s',
    { 'gmac.block': 29.412 },
  ],
  ['liboqs', LIBOQS, FROM_LIBOQS],
  ['two libraries in one file', OPENSSL + LIBOQS, { ...FROM_OPENSSL, ...FROM_LIBOQS }],
])('the prices are read from %s, however it was saved', async (_, output, prices) => {
  const logged = output.replace(/^(?=.)/gm, '\x1b[0m[12:00:01.250] ').replaceAll('\n', '\r\n');
  for (const saved of [output, Buffer.from(`\ufeff${logged}`, 'utf16le'), `\`\`\`\n${output}\n\`\`\``])
    expect(await pricesIn(saved)).toEqual(prices);
});

const SUMMED =
  'version: 3.0.19\nsha256 64000.00k 512000.00k\nrsa 2048 bits 0.001000s 0.000025s 1000.0 40000.0\n';
const FORKED = 'Forked child 0\nForked child 1\nForked child 2\nForked child 3\n';

test.each([
  ['its command', '$ openssl speed -multi 4 sha256 rsa2048\n'],
  ['its children', `$ openssl speed -multi $(nproc)\n${FORKED}`],
  ['the last child’s report', 'Got: +F2:2:2048:100.000000:9000.000000 from 3\n'],
])('the rates of -multi are divided among the processes that %s counts', async (_, start) => {
  expect(await pricesIn(start + SUMMED)).toEqual({ 'sha256.block': 0.5, ...RSA });
});

test('a run of one process is not divided because it follows a run of several', async () => {
  const single = OPENSSL.slice(OPENSSL.indexOf('\n'));
  expect(await pricesIn(`$ openssl speed -multi 4\n${FORKED}${SUMMED}${single}`)).toEqual(FROM_OPENSSL);
});

const SIGNATURES_ONLY = 'version: 3.0.19\nrsa 2048 bits 0.001000s 0.000025s 1000.0 40000.0\n';

test('signature tables alone are taken for one process’s, with a warning that names -multi', async () => {
  expect(await warningsOf(SIGNATURES_ONLY)).toEqual([expect.stringContaining('-multi')]);
  expect(await warningsOf(`$ openssl speed rsa2048\n${SIGNATURES_ONLY}`)).toEqual([]);
});

test.each([
  [`version: 3.0.19\nmd5 64000.00k 512000.00k\n${SIGNATURES_ONLY}`, /line 4: .*does not say how many/],
  [SUMMED, /^a.txt: line 2: .*-multi.* does not say how many/],
  [`$ openssl speed -multi $(nproc)\n${SUMMED}`, /line 3: .*does not say how many/],
  [WOLFCRYPT_CSV.replace('93.750000,', ''), /line 2: the rate of 500 may be in MiB\/s or in KiB\/s/],
  ['type 16 bytes\nmd5 64000.00k', /has no time for SHA-256, RSA/],
  ['  RSA-2048 :   0 private/s', /zero, cut short or unreadable for rsa.sign 2048 on line 1/],
  [OPENSSL + ' '.repeat(2 ** 22), /over the limit of 4 MB/],
])('output that is ambiguous or of no use is refused with its cause: %#', async (output, message) => {
  await expect(open(output)).rejects.toThrow(message);
});

test('output that is cut off anywhere never gives a wrong price', async () => {
  for (const output of [OPENSSL.slice(OPENSSL.indexOf('version')), OPENSSL_MR, WOLFCRYPT, MBEDTLS, LIBOQS]) {
    const whole = await pricesIn(output);
    for (let end = output.indexOf('\n', 40); end < output.length; end++) {
      const { benchmark } = await read(output.slice(0, end)).catch(() => ({}));
      expect(whole, output.slice(0, end)).toMatchObject(titled(benchmark?.prices ?? []));
    }
  }
});

test('doubts that could change the answer are warnings', async () => {
  expect(await warningsOf(OPENSSL + OPENSSL.replace('25000.0', '24000.0'))).toEqual([]);
  expect(await warningsOf(OPENSSL + OPENSSL.replace('25000.0', '2500.0'))).toEqual([
    expect.stringContaining('ecdsa.verify P-256 (40 µs on line 10, 400 µs on line 24)'),
  ]);
  expect(await warningsOf(OPENSSL.replace('in 1.00s', 'in 0.02s'))).toEqual([
    expect.stringContaining('-elapsed'),
  ]);
  expect(await warningsOf(MBEDTLS)).toEqual([
    expect.stringContaining('up to 20% shorter'),
    expect.stringContaining('rsa.sign 2048 on line 4'),
  ]);
});

test('damaged output is refused, or gives a valid profile', async () => {
  for (const output of [
    '+F2:2:2048:250.000000:10000.000000',
    `openssl speed -multi 4\n${SUMMED}`,
    WOLFCRYPT_CSV,
  ])
    await fuzz(textMutants(output), 300, read, ({ profile }) =>
      expect(parseProfile(profile)).toMatchObject(profile),
    );
});

test('a profile that quotes a benchmark stays a profile, and an edited price is no longer measured', async () => {
  const { value } = (await open(OPENSSL)).document;
  value.prices[0].us = 1;
  const edited = await open(`prices: ${JSON.stringify(value.prices)}\n${OPENSSL.replace(/^/gm, '# ')}`);
  expect(edited.benchmark).toBeUndefined();
  expect(parseProfile(edited.document.value).prices.slice(0, 2)).toMatchObject([
    { us: 1, origin: 'user-supplied' },
    { us: 4000, origin: 'measured' },
  ]);
});

test('the command inspects the output, and runs on it wherever it is named', async () => {
  const { write, json } = inProcess();
  write('relay.txt', OPENSSL + OPENSSL.replace('25000.0', '2500.0'));
  write('own.yaml', 'kind: substation\ndevice: relay.txt');
  const found = await json('inspect', 'relay.txt');
  expect(found).toMatchObject({ format: 'benchmark', libraries: ['OpenSSL 3.0.19'] });
  expect(found.prices).toContainEqual({ op: 'ecdsa.verify', when: { curve: 'P-256' }, us: 40 });

  const short = ['--schemes', 'ecdsa,hmac', '--set', 'durationS=0.1', '--set', 'crypto=modelled'];
  const result = await json('run', 'substation', '--set', 'device=relay.txt', ...short);
  const priceOf = (op) => result.lanes.flatMap(({ prices }) => prices).find((price) => price.op === op);
  expect(priceOf('ecdsa.verify')).toMatchObject({ us: 40, origin: 'measured' });
  // The benchmark timed neither signing with a token nor HMAC.
  expect([priceOf('ecdsa.sign').origin, priceOf('hmac.sign').origin]).toEqual(['estimated', 'estimated']);
  expect(result.notes.join()).toContain('runs disagree');
  write('result.json', JSON.stringify(result));
  for (const words of [['own.yaml', ...short], ['relay.txt', ...short], ['result.json']])
    expect((await json('run', ...words)).digest).toBe(result.digest);
});

// Public output that we may not redistribute. The manifest beside it holds the expected values.
const FOLDER = join(SAMPLES, '../devices/samples');

test.skipIf(!existsSync(FOLDER))('real output gives the values in its manifest', async () => {
  const textOf = (name) => readFileSync(join(FOLDER, name), 'utf8');
  const samples = JSON.parse(textOf('manifest.json')).filter(({ format }) => format !== 'pqm4-csv');
  expect(samples).not.toEqual([]);
  for (const { file, processes, expected } of samples) {
    if (processes) await expect(open(textOf(file))).rejects.toThrow('-multi');
    const output = (processes ? `openssl speed -multi ${processes}\n` : '') + textOf(file);
    const prices = await pricesIn(output);
    for (const [title, us] of Object.entries(titled(expected)))
      expect(prices[title] / us, `${title} in ${file}`).toBeCloseTo(1, 3);
    expect(await warningsOf(output), file).toEqual([]);
  }
});

test('only OpenSSL 3 is charged for its calls to SHA-256', async () => {
  const callsIn = async (version) =>
    titled((await read(`version: ${version}\ntype 16384 bytes\nsha256 128000.00k`)).profile.prices)[
      'sha256.calls'
    ];
  expect([await callsIn('3.0.19'), await callsIn('1.1.1')]).toEqual([0.4, undefined]);
});
