// A worker thread of a sweep.
import { parentPort, workerData } from 'node:worker_threads';
import { openFile } from '../../sim/formats/open-file.ts';
import { fileNamed } from '../../sim/scenarios/attachments.ts';
import { runPoint } from '../../sim/study/sweep/run-point.ts';
import { remembering } from '../../sim/study/sweep/study.ts';
import { fileAt } from '../files.ts';
import { loadPlugins } from '../plugin.ts';
import type { Job } from './job.ts';

const job = workerData as Job;
await loadPlugins(job.record.plugins.map(({ path }) => path));
// Under the scenario's names for them, so that no row depends on where a file lies.
const files = await Promise.all(
  job.record.files.map(async ({ name, path }) => new File([await fileAt(path)], name)),
);
const open = remembering((name) => openFile(fileNamed(files, name)));

parentPort!.on('message', ({ point, seed }: { point: number; seed: number }) => {
  void runPoint(job, point, seed, open).then((result) => parentPort!.postMessage(result));
});
