// A folder belongs to one study, and a recorded run counts for no other.
import { appendFileSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkStillClaimed, claim } from '../../cli/sweep/folder.ts';
import { studyId } from '../../cli/sweep/identity.ts';
import { Journal, newJournalFile } from '../../cli/sweep/journal.ts';
import { workspace } from '../cli/command.ts';
import { TINY, TOY_PLUGIN } from './support.ts';

const { path, write, sigscope, json } = workspace();
const read = (name) => readFileSync(path(name), 'utf8');

const jobAt = (deadlineMs, build = 'this') => ({
  version: 1,
  scenario: { kind: 'substation', seed: 1, deadlineMs, schemes: [{ id: 'none', label: 'None' }] },
  axes: [],
  seeds: 2,
  record: { sigscope: '0.1.0', build, filledIn: {}, files: [], plugins: [], modules: [] },
});

test('of several studies that claim a folder at once, exactly one gets it', async () => {
  const jobs = [1, 2, 3, 4].map((deadlineMs) => jobAt(deadlineMs));
  const claims = await Promise.allSettled(jobs.map((job) => claim(path('raced'), job)));
  const winners = jobs.filter((_, i) => claims[i].status === 'fulfilled');
  expect(winners).toEqual([JSON.parse(read('raced/study.json'))]);
  const loser = jobs.find((job) => job !== winners[0]);
  await expect(checkStillClaimed(path('raced'), loser)).rejects.toThrow('no longer holds this study');
});

test('a journal takes only the lines that name its study and its build', async () => {
  const folder = path('mixed');
  const result = { rows: [{ status: 'ok', metrics: {} }], notes: [] };
  await claim(folder, jobAt(1));
  await newJournalFile(folder, jobAt(1))(0, result);
  for (const other of [jobAt(2), jobAt(1, 'another')]) await newJournalFile(folder, other)(1, result);
  appendFileSync(path('mixed/runs/unnamed.jsonl'), `${JSON.stringify({ version: 1, run: 1, ...result })}\n`);
  const journal = new Journal(folder, jobAt(1));
  expect([await journal.catchUp(), journal.unfinished()]).toEqual([1, [1]]);
});

test('the order in which keys were set does not make another study', () => {
  const job = jobAt(1);
  const scenario = Object.fromEntries(Object.entries(job.scenario).reverse());
  expect(studyId({ ...job, scenario })).toBe(studyId(job));
});

test('a change to any module that a plug-in loads makes another study', () => {
  const sources = {
    'toy.mjs': TOY_PLUGIN,
    'old.cjs': "require('./table.json');",
    'table.json': '[]',
    'mine.mjs': "import './old.cjs'; export { default } from './toy.mjs';",
  };
  for (const [name, text] of Object.entries(sources)) write(name, text);
  write('toy.json', JSON.stringify({ ...TINY, schemes: ['toy'] }));
  const sweep = ['sweep', 'toy.json', '--plugin', 'mine.mjs', '--seeds', '1', '--out', 'toy'];
  json(...sweep);
  const { modules } = JSON.parse(read('toy/study.json')).record;
  expect(modules.map(({ name }) => name).sort()).toEqual(Object.keys(sources).sort());
  expect(json(...sweep)).toMatchObject({ reused: 1 });
  write('toy.mjs', TOY_PLUGIN.replace('securityBits: 1', 'securityBits: 2'));
  expect(sigscope(...sweep)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('differs in its plug-ins’ modules'),
  });
});

test('a folder from another version of Sigscope runs again, and keeps all that it held', () => {
  const stored = new URL('../stored/version-1/sweep/', import.meta.url);
  cpSync(stored, path('old'), { recursive: true });
  expect(json('sweep', 'old/study.json', '--jobs', '1', '--out', 'old')).toMatchObject({ ran: 2, reused: 0 });
  expect(readdirSync(path('old/earlier-1'))).toEqual(readdirSync(stored));
  for (const name of ['study.json', 'results.csv', 'summary.csv', 'runs/all.jsonl'])
    expect(read(`old/earlier-1/${name}`)).toBe(readFileSync(new URL(name, stored), 'utf8'));
});
