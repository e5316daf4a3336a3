import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { Run } from '../../sim/run/run.ts';
import { COMMAND, workspace } from '../cli/command.ts';

const REPORT = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function peakKB(preset, durationS) {
  const args = [
    // V8 widens its young generation by up to 40 MB at a moment of its own choosing, whatever a run keeps.
    '--max-semi-space-size=4',
    '--import',
    REPORT,
    COMMAND,
    'run',
    preset,
    '--set',
    `durationS=${durationS}`,
    '--set',
    'crypto=modelled',
  ];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(status).toBe(0);
  return Number(stderr.trim().split('\n').at(-1));
}

test.each([
  ['v2v-line', 2],
  ['adhoc-waypoint', 30],
  ['substation', 30],
])('ten times as long a run of %s needs at most 1.3 times the memory', (preset, durationS) => {
  expect(peakKB(preset, 10 * durationS) / peakKB(preset, durationS)).toBeLessThan(1.3);
});

test('a run that fills the network with fragments is stopped before it fills the memory', () => {
  const station = { kind: 'substation', bays: 32, mergingUnits: 4, mtuBytes: 256, stackDelayUs: 100_000 };
  const schemes = [{ id: 'declared', signatureBytes: 60_000, signUs: 0 }];
  const { write, sigscope } = workspace();
  const { status, stderr } = sigscope('run', write('a.json', JSON.stringify({ ...station, schemes })));
  expect(stderr).toContain('more than the limit of 3,000,000 frames and timers');
  expect(status).toBe(2);
});

test.each([
  ['highway', { vehicles: 100, lengthM: 4000 }, { vehicles: 1000, lengthM: 40_000 }],
  ['bgpsec', { ases: 300 }, { ases: 3000 }],
])('ten times the nodes of %s make at most 15 times the events', async (preset, ...sizes) => {
  const events = [];
  for (const size of sizes) {
    const set = { ...size, durationS: 0.5, warmupS: 0, crypto: 'modelled' };
    const run = new Run((await prepare({ preset }, { set, schemes: ['ecdsa'] }, undefined)).setup);
    while (run.advance());
    events.push(run.events);
  }
  expect(events[1] / events[0]).toBeGreaterThan(5);
  expect(events[1] / events[0]).toBeLessThan(15);
});
