import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { PRESETS } from '../../sim/scenarios/presets.ts';
import { pack, unpack } from '../../web/platform/links/pack.ts';
import FIXED from './version-1-links.json';

/** A link made by Node's zlib and SHA-256, whatever it holds. */
function handMade(text) {
  const packed = deflateRawSync(text, { level: 9 }).toString('base64url');
  const body = createHash('sha256').update(packed).digest('hex').slice(0, 8) + packed;
  return `1.${body.length}.${body}`;
}

const { packed: LINK, run: RUN } = FIXED[1];

// Links like these are in people's slides. Add to the file, and never change what it has.
test.each(FIXED)('the version 1 link $packed still opens', async ({ packed, run }) => {
  expect(unpack(packed)).toEqual(run);
  const { setup } = await prepare(run.scenario ? { scenario: run.scenario } : run, {}, undefined);
  expect(setup.scenario).toMatchObject({ kind: run.scenario?.kind ?? 'substation' });
});

test('Node’s zlib reads our links, and we read its', () => {
  const body = pack(RUN).split('.')[2];
  expect(JSON.parse(inflateRawSync(Buffer.from(body.slice(8), 'base64url')))).toEqual(RUN);
  expect(unpack(handMade(JSON.stringify(RUN)))).toEqual(RUN);
});

test('every preset survives a link that is short enough for a QR code on a slide', () => {
  for (const { id, scenario } of PRESETS) {
    const link = { ...RUN, scenario, preset: id };
    expect(unpack(pack(link))).toEqual(link);
    expect(pack(link).length).toBeLessThan(800);
  }
});

test('a link that is cut off anywhere says so', () => {
  for (let length = 0; length < LINK.length; length++)
    expect(() => unpack(LINK.slice(0, length))).toThrow(/cut off/);
});

test('any one changed character is noticed', () => {
  for (let i = 0; i < LINK.length; i++) {
    const changed = LINK.slice(0, i) + (LINK[i] === '3' ? '4' : '3') + LINK.slice(i + 1);
    expect(() => unpack(changed)).toThrow(InputError);
  }
});

test('the punctuation after a link in a sentence does no harm', () => {
  expect(unpack(`${LINK}).`)).toEqual(RUN);
});

test.each([
  ['a newer version', `3${LINK.slice(1)}`, /newer Sigscope \(link version 3/],
  ['no version', 'hello', /damaged/],
  ['no JSON', handMade('kind: substation'), /does not unpack to JSON/],
  ['a key for code', handMade('{"plugin":"x.mjs"}'), /plugin: unknown parameter/],
  ['a negative lane', handMade('{"lane":-1}'), /lane: -1 is below/],
  ['8 MB of spaces', handMade(`{}${' '.repeat(8e6)}`), /at most 256 KB/],
  ['a body past the limit', handMade(`{}${' '.repeat(2e7)}`), /over the limit of 16000/],
])('a link with %s is refused', (_, packed, cause) => {
  expect(() => unpack(packed)).toThrow(cause);
});

test('no link is made that could not be opened', () => {
  const noise = Array.from({ length: 600 }, (_, i) => createHash('sha256').update(String(i)).digest('hex'));
  expect(pack({ scenario: { noise } })).toBeUndefined();
  expect(pack({ scenario: { padding: ' '.repeat(300_000) } })).toBeUndefined();
});
