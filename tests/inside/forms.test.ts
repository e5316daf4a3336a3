// The split that Inside shows is the one that the schemes sign, and the walks follow every form.
import { bytesToHex } from '@noble/hashes/utils.js';
import { describe, expect, test } from 'vitest';
import { readUint } from '../../sim/base/bytes.ts';
import { decodeGoose, encodeGoose } from '../../sim/formats/iec61850/goose.ts';
import { decodeSv, sampleValues } from '../../sim/formats/iec61850/sampled-values.ts';
import { gooseLayout } from '../../sim/kinds/substation/goose-layout.ts';
import { openSubject } from '../../sim/features/inside/look.ts';
import { loadCore } from '../../wasm/index.ts';
import { tourOf } from '../../sim/features/inside/steps/tour.ts';
import { readAddress, disagreements, openLast } from './support.ts';

const core = await loadCore();
const SMALL_RSA = { modulusBits: 512 };

const fieldOf = (split, name) => split.fields.find((field) => field.name === name);
const bitsOf = (bytes, { from, to }) =>
  Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0'))
    .join('')
    .slice(from, to);

describe('the example of a GOOSE trip', async () => {
  const opened = await openSubject(core, { topic: 'template' });
  const look = (params = {}) => opened(readAddress('template', params).changes);
  const { form, sent, walk, verdict } = look();
  const [message] = sent.messages;
  const noteAfter = (params) => tourOf(look(params))[0].note;

  test('its code has the values that a decoder finds, at their places in the message', () => {
    const { timeAllowedToLiveMs, stNum, sqNum } = decodeGoose(message);
    expect(form.sent.fields.map(({ name, bits, value }) => [name, bits, value])).toEqual([
      ['timeAllowedToLive', 16, String(timeAllowedToLiveMs)],
      ['t', 30, expect.stringMatching(/^\d+\.25(09999|10000) s$/)],
      ['stNum', 7, String(stNum)],
      ['sqNum', 6, String(sqNum)],
      ['encoding of true', 1, '0'],
      ...['1', '1', '0', '0'].map((value) => ['boolean', 1, value]),
    ]);
    for (const field of form.sent.fields)
      expect(bitsOf(message, field).padStart(field.bits, '0')).toBe(field.digits);
  });

  test('RA multiplies the template’s entry and then those of the code, and gets the core’s signature', () => {
    const [template, ...code] = walk.signing.factors.filter(({ kind }) =>
      ['template', 'field'].includes(kind),
    );
    expect(template).toMatchObject({
      kind: 'template',
      value: parseInt(form.sent.templateHash.slice(0, 6), 16),
    });
    expect(
      bitsOf(
        code.map(({ value }) => value),
        { from: 0, to: form.codeBits },
      ),
    ).toBe(form.sent.fields.map(({ digits }) => digits).join(''));
    expect(walk.signing.factors.at(-1).product).toEqual(sent.authenticator.slice(-256));
    expect(verdict).toBe('ok');
  });

  test('a change is reported in the part of the message that it affects', () => {
    expect(noteAfter({})).toBeUndefined();
    expect(noteAfter({ flip: `m${fieldOf(form.sent, 'stNum').to - 1}` })).toMatch(
      /in the code \(stNum\)\. The template is the same/,
    );
    expect(noteAfter({ flip: 'm87' })).toMatch(/in the template\. The template’s hash is no longer/);
    expect(noteAfter({ flip: 'm0' })).toMatch(/in the template\. The message no longer splits/);
    expect(noteAfter({ flip: `m87,m${fieldOf(form.sent, 't').from}` })).toMatch(
      /in the template and in the code \(t\)/,
    );
    // BER writes a number with its top bit set in one more byte.
    expect(noteAfter({ flip: `m${fieldOf(form.sent, 'timeAllowedToLive').from}` })).toMatch(/cannot express/);
    expect(noteAfter({ edit: bytesToHex(message.subarray(1)) })).toMatch(/another length/);
  });

  test('a boolean that is encoded as FF lies wholly in the code', () => {
    const last = fieldOf(form.sent, 'boolean').to / 8 - 1;
    const places = gooseLayout(message, () => [0]).placesIn(message.with(last, 0xff));
    expect(fieldOf({ fields: places }, 'boolean')).toMatchObject({ from: 8 * last, to: 8 * last + 8 });
  });

  test('counters of any length keep their places', () => {
    const wide = encodeGoose({
      ...decodeGoose(message),
      timeAllowedToLiveMs: 2000,
      stNum: 70_001,
      sqNum: 300,
    });
    const places = gooseLayout(message, () => [0]).placesIn(wide);
    const valueOf = (name) => parseInt(bitsOf(wide, fieldOf({ fields: places }, name)), 2);
    expect(['timeAllowedToLive', 'stNum', 'sqNum', 'boolean'].map(valueOf)).toEqual([
      2000,
      70_001 % 128,
      300 % 64,
      1,
    ]);
  });
});

test('the code of Sampled Values shows each channel’s own value', async () => {
  const look = await openLast({
    goose: false,
    mergingUnits: 1,
    durationS: 0.005,
    schemes: [{ id: 'ra', ...SMALL_RSA }],
  });
  const { form, sent } = look();
  const [{ smpCnt, data }] = decodeSv(sent.messages[0]);
  const values = form.sent.fields
    .filter(({ name }) => /smpCnt|channel/.test(name))
    .map(({ value }) => Number(value));
  expect(values).toEqual([smpCnt, ...sampleValues(data)]);
  const { from, to } = fieldOf(form.sent, 'channel 2');
  expect(readUint(sent.messages[0], from / 8, (to - from) / 8) | 0).toBe(sampleValues(data)[1]);
  expect(readUint(sent.messages[0], form.sent.fields[0].from / 8, 2)).toBe(smpCnt);
});

test('LoMoS follows a template that was announced during the run', async () => {
  // The clock passes a multiple of 64 s, so the last message has a template that the first keys did not list.
  const scenario = {
    startUtc: '2026-01-01T12:00:48Z',
    durationS: 20,
    bays: 2,
    faultsPerS: 1,
    schemes: ['lomos'],
  };
  const { form, walk, verdict } = (await openLast(scenario))();
  expect(parseFloat(fieldOf(form.sent, 't').value)).toBeLessThan(5);
  expect([walk.checking.signs, walk.check, verdict]).toEqual(['code', 'ok', 'ok']);
});

test.each(['condensed-rsa', 'merkle-ots', 'two-leaf', 'hash-list'])('%s opens on its split', async (id) => {
  const scheme = id === 'condensed-rsa' ? { id, ...SMALL_RSA } : id;
  const look = (await openLast({ durationS: 0.2, schemes: [scheme] }))();
  expect(look.form).toMatchObject({ kind: 'short', isAnnounced: id !== 'condensed-rsa' });
  expect(tourOf(look).map((step) => step.id)).toEqual(['form', 'bytes', 'verdict']);
});

test.each([
  ['ra', 'whole', 'short', ['equation', 'length', 'template']],
  ['ra', 'hashed', 'long', ['equation']],
  ['ra', 'essential', undefined, ['equation', 'ok', 'static-field']],
  ['lomos', 'whole', 'short', ['length', 'range', 'root', 'stream', 'template', 'waiting']],
  ['lomos', 'hashed', 'long', ['length', 'range', 'root', 'stream', 'waiting']],
  ['lomos', 'essential', undefined, ['length', 'ok', 'range', 'root', 'static-field', 'stream', 'waiting']],
])(
  'the walk of %s with %s coverage fails the check that the verifier fails',
  async (id, coverage, form, checks) => {
    const look = await openLast({
      durationS: 0.2,
      schemes: [{ id, coverage, ...(id === 'ra' && SMALL_RSA) }],
    });
    const { sent, verdict, walk } = look();
    expect([look().form?.kind, verdict, walk.check]).toEqual([form, 'ok', 'ok']);
    const headerBits = Array.from({ length: 80 }, (_, bit) => `a${bit}`).filter(
      (_, bit) => bit % 8 === 7 || bit % 16 === 0,
    );
    const messageBits = Array.from(sent.messages[0], (_, at) => `m${8 * at + 7}`).filter(
      (_, at) => at % 9 === 0,
    );
    const { wrong, verdicts } = disagreements(look, [...headerBits, ...messageBits]);
    expect(wrong).toEqual([]);
    expect(verdicts).toEqual(expect.arrayContaining(checks));
  },
);
