// Against stand-ins for Slurm's programs. tests/long/sweep.test.ts uses a real cluster.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { submit, waitForJobs } from '../../cli/sweep/slurm.ts';
import { scratch } from '../tooling/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

/** A sweep's folder from which job 7 was submitted. It is also the whole PATH, and holds `squeue` if one is given. */
function cluster(squeue?: string) {
  const script = squeue && { squeue: `#!/bin/sh\necho >> "$PATH/calls"\n${squeue}\n` };
  const folder = scratch({ 'slurm/jobs': '7\n', calls: '', ...script });
  vi.stubEnv('PATH', folder);
  return { folder, calls: () => readFileSync(join(folder, 'calls')).length };
}

/** Follows a sweep whose runs finish after `finishMs`, on a made-up clock, and says how long it waited. */
async function follow(folder: string, finishMs: number): Promise<number> {
  let nowMs = 0;
  await waitForJobs(
    folder,
    async () => nowMs >= finishMs,
    async (ms) => (nowMs += ms),
  );
  return nowMs;
}

test.each(['SQUEUE_PARTITION', 'SQUEUE_STATES'])('%s does not hide the sweep’s jobs', async (filter) => {
  const { folder } = cluster(`[ -n "$${filter}" ] || echo 7`);
  vi.stubEnv(filter, 'other');
  expect(await follow(folder, 5000)).toBeGreaterThanOrEqual(5000);
});

test.each([
  [60_000, 3],
  [3_600_000, 62],
])('a wait of %d ms asks the controller at most %d times', async (finishMs, most) => {
  const { folder, calls } = cluster('echo 7');
  expect(await follow(folder, finishMs)).toBeGreaterThanOrEqual(finishMs);
  expect(calls()).toBeLessThanOrEqual(most);
});

test('a short sweep ends with its runs, and one whose jobs have left the queue ends at once', async () => {
  expect(await follow(cluster('echo 7').folder, 1000)).toBeLessThan(2000);
  expect(await follow(cluster('echo 8').folder, Infinity)).toBe(0);
});

test('a controller that does not answer is asked again, but a missing squeue is reported at once', async () => {
  const { folder, calls } = cluster('echo timed out >&2; exit 1');
  await expect(follow(folder, Infinity)).rejects.toThrow('squeue failed: timed out');
  expect(calls()).toBe(6);
  await expect(follow(cluster().folder, 1)).rejects.toThrow('squeue was not found');
});

test('jobs are not sent to a cluster whose queue the sweep would not see', async () => {
  vi.stubEnv('SBATCH_CLUSTERS', 'far');
  await expect(submit(cluster().folder, [0], { sbatch: [], tasks: 1 })).rejects.toThrow('SBATCH_CLUSTERS');
});
