// Files like those in version-1/ are on people's disks. Never change them; a new version gets a new folder.
import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess } from '../cli/in-process.ts';

const { path, sigscope, json } = inProcess();
cpSync(new URL('version-1', import.meta.url), path('.'), { recursive: true });
const stored = (name) => JSON.parse(readFileSync(path(name), 'utf8'));

test('a result runs again with every setting that it holds', async () => {
  expect((await json('run', 'result.json')).scenario).toMatchObject(stored('result.json').scenario);
});

test('a calibrated profile prices a run', async () => {
  const { lanes } = await json(
    'run',
    'substation',
    'profile.json',
    '--schemes',
    'hmac',
    '--set',
    'durationS=0.2',
  );
  const { us } = stored('profile.json').prices.find(({ op }) => op === 'sha256.block');
  const { parts } = lanes[0].prices.find(({ op }) => op === 'hmac.verify');
  const hashing = parts.find(({ op }) => op === 'sha256.block');
  expect(hashing.origin).toBe('measured');
  expect(hashing.us / hashing.count).toBeCloseTo(us, 6);
});

test('a benchmark’s result opens whole', async () => {
  expect(await json('bench', '--open', 'bench.json')).toMatchObject(stored('bench.json'));
});

test('a sweep’s folder is drawn', async () => {
  const { status, stdout, stderr } = await sigscope('plot', 'sweep');
  expect(status, stderr).toBe(0);
  // LoMoS is quicker at 1,000 Mbit/s, but that lane covered only part of each message.
  expect(stdout).toContain('ECDSA is best but misses the deadline at all 2 points');
  expect(stdout).toContain('LoMoS (covers only 32 bits)');
});
