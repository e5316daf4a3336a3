import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import { FILE_TYPES } from '../../sim/formats/file-types.ts';
import { fileTypeOf } from '../../sim/formats/open-file.ts';
import { traceMovement } from '../../sim/net/movement/trace.ts';
import {
  fcd,
  GEO_HEADER,
  place,
  read,
  setdest,
  fileOf,
  timestep,
  vehicle,
  withWarnings,
} from './movement-builders.ts';
import { cases } from '../cases.ts';

/** Reads a file as this type, whatever it holds. */
const readAs = async (format, file, onProgress, text = '') =>
  (await FILE_TYPES.find(({ id }) => id === format).read(file, { text }, onProgress)).trace;

const upTo = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const fcdOf = (steps, header?) =>
  fcd(
    upTo(steps, (t) => timestep(t, vehicle('Ω', t / 1e3, 2, 'speed="99"'), vehicle(t >> 1, 0.01, 2))),
    header,
  );
const ns2Of = (orders) =>
  place(0, 1, 2) + place(1, -3, 4) + upTo(orders, (t) => setdest(t, t % 2, (t * 37) % 101, t, 5)).join('');
const LONG = [
  ['fcd', fcdOf(3000, GEO_HEADER)],
  ['ns2', ns2Of(6000)],
];

test.each([
  ['fcd', fcdOf(1, '<!-- <configuration/> -->')],
  ['ns2', `# a comment\n${ns2Of(0)}`],
  ['ns2', setdest(0, 0, 1, 1, 1)],
  ['ns2', gzipSync(ns2Of(0))],
  ['scl', '<!-- <fcd-export> --><SCL/>'],
  ['document', '# $node_(0) set X_ 1\nkind: adhoc\n'],
])('content is recognised as %s, with no name to go by (%#)', async (format, content) => {
  expect((await fileTypeOf(new File([content], 'a'))).type.id).toBe(format);
});

test.each([
  [' \n', 'the file is empty'],
  ['<routes><vehicle id="a"/></routes>', 'it is XML whose root is "routes"'],
  [Buffer.from(fcdOf(1), 'utf16le'), 'it is binary data'],
  [gzipSync(gzipSync(fcdOf(1))), 'packed with gzip twice'],
  [gzipSync(fcdOf(1)).subarray(0, 12), 'the gzip data is empty, cut off or damaged'],
])('another kind of file is refused with what it is (%#)', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test.each(LONG)('%s reads the same from gzip and in any pieces, with progress', async (format, text) => {
  const whole = await read(text);
  expect(whole.warnings).toEqual([]);
  for (const bytes of [Buffer.from(text), gzipSync(text), gzipSync(text, { level: 0 })]) {
    const progress = [];
    const pieces = upTo(Math.ceil(bytes.length / 777), (i) => bytes.subarray(i * 777, (i + 1) * 777));
    expect(withWarnings(await readAs(format, fileOf(pieces), (done) => progress.push(done)))).toEqual(whole);
    const blocks = Math.ceil(bytes.length / 65_536);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.length).toBeGreaterThanOrEqual(blocks);
    expect(progress.at(-1)).toBe(bytes.length);
  }
});

test.each(LONG)('cut-off gzip of %s gives all that it holds and says where it ends', async (_, text) => {
  // Level 0 stores the text as it is, so the cut can be put at a known place.
  const packed = gzipSync(text, { level: 0 });
  const marker = text.includes('<') ? 'time="2500"' : 'at 2500 ';
  const plain = await read(text.slice(0, text.indexOf(marker)));
  expect(plain.warnings).toEqual([expect.stringMatching(/cut off at line \d+\..* 2499 s/)]);
  expect(await read(packed.subarray(0, packed.indexOf(marker)))).toEqual({
    ...plain,
    warnings: ['The gzip data is cut off or damaged. Used what could be unpacked.', ...plain.warnings],
  });
});

test('a wrong gzip checksum does not pass in silence', async () => {
  const packed = gzipSync(LONG[1][1]);
  packed[packed.length - 6] ^= 1;
  expect((await read(packed)).warnings[0]).toContain('cut off or damaged');
});

test('a CRLF that straddles two blocks is one line end', async () => {
  const text = `${place(0, 0, 0)}#`.padEnd(65_535) + `\r\n${place(1, 'x', 0)}`;
  await expect(read(text)).rejects.toThrow('line 4:');
});

test.each([
  ['plain', Buffer.from(LONG[0][1])],
  ['gzip', gzipSync(LONG[0][1], { level: 0 })],
])('a failure of the %s source is not taken for a cut', async (_, bytes) => {
  const failure = new Error('the disk failed');
  function* pieces() {
    yield bytes.subarray(0, 100_000);
    yield bytes.subarray(100_000, 200_000);
    throw failure;
  }
  await expect(readAs('fcd', fileOf(pieces()))).rejects.toBe(failure);
});

test.each([
  [
    'line 3: more than the limit of 1,000,000 characters in a line',
    ns2Of(0).slice(0, 38),
    () => ' '.repeat(999),
  ],
  [
    'line 1: more than the limit of 1,000,000 characters between tags',
    '<fcd-export><!--',
    () => 'x'.repeat(999),
  ],
  ['line 100001: more than the limit of 100,000 nodes', '', (i) => `$node_(${i}) set X_ 0\n`],
  [
    'line 1: more than the limit of 1,000,000 characters in a line',
    '',
    () => gzipSync('x'.repeat(999), { level: 0 }),
  ],
])('an endless file is refused and let go: %s (%#)', async (message, opening, piece) => {
  let released = false;
  function* pieces() {
    try {
      yield opening;
      for (let i = 0; ; i++) yield piece(i);
    } finally {
      released = true;
    }
  }
  await expect(readAs(opening.startsWith('<') ? 'fcd' : 'ns2', fileOf(pieces()))).rejects.toThrow(message);
  await vi.waitUntil(() => released, { timeout: 60_000 });
});

function expectRunnable(trace) {
  const { nodes, bounds, first, next } = traceMovement(trace);
  expect(nodes).toBeGreaterThan(0);
  expect([...Object.values(bounds), trace.startS, trace.durationS].every(Number.isFinite)).toBe(true);
  for (let node = 0; node < nodes; node++) {
    for (let leg = first(node), from = 0; ; from = leg.until, leg = next(node, leg)) {
      const sound = leg.from === from && leg.until > from && Number.isFinite(leg.x + leg.y + leg.vx + leg.vy);
      expect(sound && Number.isSafeInteger(from)).toBe(true);
      if (leg.until === Infinity) break;
    }
  }
}

test.each([
  ['FCD', 'fcd', Buffer.from(fcdOf(4))],
  ['geographic FCD', 'fcd', Buffer.from(fcdOf(4, GEO_HEADER))],
  ['ns-2', 'ns2', Buffer.from(`${ns2Of(5)}$ns_ at 2 "$node_(0) set X_ 7"\n`)],
  ['BonnMotion', 'bonnmotion', Buffer.from('#3D\n0.0 1.5 2 3 4.5 6 7 8\n0 9 8 7 2 6 5 4 3.0E1 2 1 0\n')],
  ['gzip', 'ns2', gzipSync(ns2Of(20))],
])('mutated %s is refused as bad input or can be run', async (_, format, original) => {
  const runs = cases(1000);
  const edit = fc.record({
    at: fc.nat(original.length - 1),
    remove: fc.constantFrom(0, 0, 1, 1, 1, 9, Infinity),
    insert: fc.oneof(
      fc.nat(255).map((byte) => [byte]),
      fc
        .constantFrom('', '0', '7', '-', '.', 'e9', 'e-320', '"', '\n', '<', '/>', '$')
        .map((s) => [...Buffer.from(s)]),
    ),
  });
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.array(edit, { minLength: 1, maxLength: 3 })), async (edits) => {
      const bytes = [...original];
      for (const { at, remove, insert } of edits) bytes.splice(at, remove, ...insert);
      const result = await readAs(
        format,
        new Blob([Uint8Array.from(bytes)]),
        undefined,
        Buffer.from(bytes).toString(),
      ).catch((error) => error);
      if (result instanceof Error) {
        expect(result).toBeInstanceOf(InputError);
        expect(result.message).toMatch(/^(line \d+: |the file )/);
      } else {
        accepted++;
        expectRunnable(result);
      }
    }),
    { seed: 80211, numRuns: runs },
  );
  // Both paths must be well used for the run to show anything.
  expect(accepted).toBeGreaterThan(runs / 20);
  expect(accepted).toBeLessThan(runs - runs / 20);
});
