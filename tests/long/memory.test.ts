import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { COMMAND } from '../cli/command.ts';

const REPORT = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function peakKB(preset, durationS) {
  const args = [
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
  ['adhoc-waypoint', 60],
  // V8 widens its young generation once, by about 40 MB, which a short substation run ends too soon to meet.
  ['substation', 100],
])('ten times as long a run of %s needs at most 1.3 times the memory', (preset, durationS) => {
  expect(peakKB(preset, 10 * durationS) / peakKB(preset, durationS)).toBeLessThan(1.3);
});
