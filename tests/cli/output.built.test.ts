// What the command does when it cannot, or must not, write where it was told to.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, workspace } from './command.ts';

const { path, write, sigscope } = workspace();
const SHORT_RUN = ['run', 'substation', '--schemes', 'none', '--set', 'durationS=0.2'];

/** In `script`, "$@" is the command. */
const inShell = (script, ...args) =>
  spawnSync('sh', ['-c', script, 'sh', process.execPath, COMMAND, ...args], {
    cwd: path('.'),
    encoding: 'utf8',
  });

test.skipIf(!existsSync('/dev/full')).each([
  ['ulimit -f 1; "$@" > out.json', [...SHORT_RUN, '--json'], 'standard output: file too large'],
  ['ulimit -f 1; "$@"', [...SHORT_RUN, '--pcap', 'out.pcap'], 'out.pcap: file too large'],
  ['"$@" > /dev/full', ['list'], 'standard output: no space left on device'],
  ['"$@" > /dev/full', ['--help'], 'standard output: no space left on device'],
])('%s fails with a message, given %j', (script, args, message) => {
  expect(inShell(script, ...args)).toMatchObject({ status: 2, stderr: `sigscope: ${message}\n` });
});

test.skipIf(process.platform === 'win32')('a file that has room gets the whole document', () => {
  expect(inShell('"$@" > whole.json', 'list', '--json').status).toBe(0);
  expect(readFileSync(path('whole.json'), 'utf8')).toBe(sigscope('list', '--json').stdout);
});

test.each([
  [[...SHORT_RUN, '--pcap', `${write('notes.md', '')}/x.pcap`], 'notes.md/x.pcap: not a directory'],
  [['bench', '--open', 'notes.md', '--csv', 'notes.md/x.csv'], '--csv notes.md/x.csv: not a directory'],
  [[...SHORT_RUN, '--set', 'capture="a\\0b"'], 'a\ufffdb: a file’s name cannot hold a null character'],
])('%j is refused with a message', (args, message) => {
  expect(sigscope(...args)).toMatchObject({ status: 2, stderr: `sigscope: ${message}\n` });
});
