import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sweep } from '../../sim/index.ts';
import { commandFor } from '../../sim/features/explore/command.ts';
import { QUESTIONS } from '../../sim/features/explore/questions.ts';
import { COMMAND, workspace } from '../cli/command.ts';
import { csvOf, TINY } from '../sweep/support.ts';

const scenario = { ...TINY, schemes: [{ id: 'ecdsa', label: `It's "$HOME" \`id\`; \\n %s #1` }, 'ra'] };
const range = { key: 'linkMbps', range: { from: 10, to: 1000, steps: 2, scale: 'log' } };

const folderOf = (command) => command.split(' ').at(-1);

test.each([
  [
    'flags',
    { scenario, axes: [range, { key: 'ecdsa.curve', values: ['P-256', 'secp160r1'] }], seeds: 2 },
    /^npx sigscope sweep substation --set /,
  ],
  [
    'a study file',
    {
      scenario,
      axes: [{ key: 'level', values: ['a b', 'c'], set: { 'ra.modulusBits': [1024, 2048] } }],
      seeds: 1,
    },
    /^printf /,
  ],
  ['a study’s name', QUESTIONS.find(({ id }) => id === 'aggregates').plan, /^npx sigscope sweep aggregates /],
])('with %s, the command gives a shell the page’s results.csv', async (_, plan, form) => {
  const command = commandFor(plan);
  expect(command).toMatch(form);
  const { path } = workspace();
  const script = `npx() { shift; "$NODE" "$MAIN" "$@" --jobs 1; }\n${command}`;
  const env = { ...process.env, NODE: process.execPath, MAIN: COMMAND };
  const { status, stderr } = spawnSync('sh', ['-c', script], { cwd: path('.'), env, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  const { study, rows } = await sweep(plan);
  expect(readFileSync(path(`${folderOf(command)}/results.csv`), 'utf8')).toBe(
    csvOf({ axes: study.axes, rows }),
  );
});

test('the commands of two studies write to different folders', () => {
  const plans = [...QUESTIONS.map(({ plan }) => plan), { ...QUESTIONS[0].plan, seeds: 2 }];
  expect(new Set(plans.map((plan) => folderOf(commandFor(plan)))).size).toBe(plans.length);
});
