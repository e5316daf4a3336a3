import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { varyOption } from '../../cli/sweep/vary.ts';
import { workspace } from '../cli/command.ts';
import { TINY, TOY_PLUGIN } from './support.ts';
import { csvRecords } from '../csv.ts';

const { path, write, sigscope, json } = workspace();
const read = (name) => readFileSync(path(name), 'utf8');
const refusal = (message) => ({ status: 2, stderr: expect.stringMatching(message) });

test.each([
  ['a=1, b ,true', { key: 'a', values: [1, 'b', true] }],
  ['a=../x.yaml,802.11a', { key: 'a', values: ['../x.yaml', '802.11a'] }],
  ['a=.5..1e3:7:log', { key: 'a', range: { from: 0.5, to: 1000, steps: 7, scale: 'log' } }],
  ['a=1..8', { key: 'a', range: { from: 1, to: 8, scale: 'linear' } }],
  ['a+b=1:x,2', { key: 'a', values: [1, 2], set: { a: [1, 2], b: ['x', 2] } }],
])('--vary %s', (text, axis) => {
  expect(varyOption().parseArg(text)).toEqual([axis]);
});

test('a saved study resumes, is drawn, and keeps other studies out of its folder', () => {
  mkdirSync(path('own'));
  write('own/board.yaml', 'prices: [{ op: ecdsa.verify, us: 10 }]');
  const scenario = { ...TINY, device: 'board.yaml', schemes: ['ecdsa', 'ra'] };
  write('own/mine.json', JSON.stringify({ scenario, axes: [{ key: 'linkMbps', values: [10, 100] }] }));
  expect(json('sweep', 'own/mine.json', '--jobs', '1', '--out', 'out')).toMatchObject({ points: 2, ran: 2 });
  const results = read('out/results.csv');
  expect(json('sweep', 'out/study.json', '--out', 'out')).toMatchObject({ ran: 0, reused: 2 });

  const { figures } = json('plot', 'out', '--format', 'svg');
  expect(figures.map(({ type }) => type)).toEqual(['lines', 'cdf', 'cdf']);
  expect(read(figures[0].files[0])).toContain('Link speed (Mbit/s)');
  const [bare] = json('plot', 'out/results.csv', '--format', 'svg', '--no-notes').figures;
  expect(bare).toEqual(figures[0]);
  expect([bare.notes[0], read(bare.files[0]).includes('Simulated')]).toEqual([
    'Simulated, with 1 seed.',
    false,
  ]);

  write('own/board.yaml', 'prices: [{ op: ecdsa.verify, us: 11 }]');
  expect(sigscope('sweep', 'own/mine.json', '--out', 'out')).toMatchObject(
    refusal(/different study.*attached files/),
  );
  expect(read('out/results.csv')).toBe(results);
});

test('bad values and others’ files are refused before anything is written', () => {
  expect(sigscope('sweep', 'substation', '--vary', 'bays=2,999', '--out', 'bad')).toMatchObject(
    refusal(/bays: 999/),
  );
  expect(sigscope('sweep', 'rsa-ecdssa', '--out', 'bad')).toMatchObject(refusal(/did you mean rsa-ecdsa/));
  expect(existsSync(path('bad'))).toBe(false);
  write('results.csv', 'mine');
  expect(sigscope('sweep', 'substation', '--vary', 'bays=2', '--out', '.')).toMatchObject(
    refusal(/already has results.csv/),
  );
  expect([read('results.csv'), existsSync(path('study.json'))]).toEqual(['mine', false]);
});

test('a point that brings its worker down fails alone, and sets the exit status', () => {
  const scenario = write('toy.json', JSON.stringify({ ...TINY, schemes: ['toy'] }));
  const plugin = write('toy.mjs', TOY_PLUGIN);
  expect(
    sigscope('sweep', scenario, '--plugin', plugin, '--vary', 'toy.crash=1,0', '--jobs', '1', '--out', 'toy'),
  ).toMatchObject({
    status: 1,
    // Only lines of progress come before it, and no stack trace.
    stderr: expect.stringMatching(
      /^(Sweeping: .*\n)*Point 0 \(toy.crash=1, seed=1\) failed: its worker stopped/,
    ),
  });
  expect(csvRecords(read('toy/results.csv')).map(({ status }) => status)).toEqual(['failed', 'ok']);
});

test('files that go with a scenario are given as for run, and a later version’s folder is refused as such', () => {
  mkdirSync(path('far'));
  const board = write('far/board.yaml', 'prices: [{ op: ecdsa.verify, us: 10 }]');
  const scenario = write('tiny.json', JSON.stringify({ ...TINY, schemes: ['ecdsa'] }));
  const sweep = ['sweep', board, scenario, '--vary', 'bays=2', '--out', 'both'];
  json(...sweep);
  expect(csvRecords(read('both/results.csv'))[0]['phasesUs.verify']).toBe('10');

  write('both/study.json', read('both/study.json').replace('"version": 1', '"version": 2'));
  for (const args of [sweep, ['plot', 'both']])
    expect(sigscope(...args)).toMatchObject(refusal(/study.json: version: this Sigscope reads version 1/));
});
