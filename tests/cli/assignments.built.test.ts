import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { unpackWorksheet } from '../../sim/features/assignments/worksheet.ts';
import { fileOf, forge } from '../assignments/class.ts';
import { workspace } from './command.ts';

const TEXT =
  'assignment: one\nname: One\nsummary: One task.\ntasks: [{ task: splice, title: Splice, text: Forge., forgery: hash-list }]\n';

test('assign keeps a set’s secret and links, and grade marks a folder without writing over its inputs', () => {
  const { path, write, sigscope } = workspace();
  const read = (name) => readFileSync(path(name), 'utf8');
  const assign = (roster, text = TEXT, ...more) =>
    sigscope(
      'assign',
      write('one.yaml', text),
      '--roster',
      write('class.csv', `id,name\n${roster}`),
      '--out',
      'set',
      ...more,
    );
  expect(assign('01,One\n')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\nDo not send the links yet.*\n$/),
  });
  expect(assign('01,One\n', TEXT, '--site', 'https://example.org/').stdout).not.toContain('Do not send');
  const [{ secret }, links] = [JSON.parse(read('set/set.json')), read('set/links.csv')];
  expect(assign('02,Two\n').status).toBe(0);
  expect(read('set/links.csv')).toContain('02,Two,https://example.org/#');
  const kept = read('set/set.json');
  expect([JSON.parse(kept).secret, read('set/links.csv').startsWith(links)]).toEqual([secret, true]);
  if (process.platform !== 'win32') expect(statSync(path('set/set.json')).mode & 0o077).toBe(0);
  expect(assign('01,One\n', TEXT.replace('Forge.', 'Try.'))).toMatchObject({ status: 2 });

  const [{ link }] = Papa.parse(links, { header: true }).data;
  const worksheet = unpackWorksheet(link.split('tasks=')[1]);
  mkdirSync(path('answers/One_1'), { recursive: true });
  write('answers/One_1/a.json', fileOf(worksheet, { splice: forge(worksheet.tasks[0].challenge) }));
  expect(sigscope('grade', 'set', 'answers', '--out', 'marks.csv').status).toBe(0);
  expect(read('marks.csv')).toBe(
    'id,name,splice,total,feedback\n01,One,1,1,Every task is right.\n02,Two,0,0,The answer is missing.\n',
  );
  expect(sigscope('grade', 'set', 'answers', '--out', 'set/set.json').stderr).toContain(
    'is one of the inputs',
  );
  expect(read('set/set.json')).toBe(kept);

  rmSync(path('set/set.json'));
  expect(assign('01,One\n').stderr).toContain('is there without its set.json');
});
