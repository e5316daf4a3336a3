import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../cli/command.ts';

test('the study of a stored sweep’s folder runs again', () => {
  const { path, json } = workspace();
  cpSync(new URL('version-1', import.meta.url), path('.'), { recursive: true });
  const stored = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
  json('sweep', 'sweep/study.json', '--out', 'again');
  const { scenario, axes, seeds } = stored('sweep/study.json');
  expect(stored('again/study.json')).toMatchObject({ scenario, axes, seeds });
});

test('the plug-in of version 1’s manual passes the suite, and signs a run for real', () => {
  const { path, sigscope, json } = workspace();
  cpSync(new URL('version-1/lamport.mjs', import.meta.url), path('lamport.mjs'));
  expect(sigscope('check', '--plugin', 'lamport.mjs').status).toBe(0);
  const run = 'run substation --plugin lamport.mjs --schemes lomos,lamport --set lamport.bits=64';
  const { lanes, wireDigest } = json(...run.split(' '), '--set', 'durationS=0.1');
  expect(lanes[1]).toMatchObject({
    authBytesPerMessage: 2048,
    deliveryRatio: 1,
    phasesUs: { sign: 5, verify: 50 },
  });
  expect(wireDigest).not.toBeNull();
});
