import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { COMMAND } from '../cli/command.ts';

const REPORT = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

test('the command verifies a dump of 300,000 routes in every lane, in under 1 GB', () => {
  const args = ['--import', REPORT, COMMAND, 'run', 'bgpsec-dump', '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  for (const lane of JSON.parse(stdout).lanes)
    expect(lane).toMatchObject({ sent: 300_001, deliveryRatio: 1, converged: true });
  expect(Number(stderr.trim().split('\n').at(-1))).toBeLessThan(1e6);
});
