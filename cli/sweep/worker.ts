// A worker thread of a sweep.
import { parentPort, workerData } from 'node:worker_threads';
import { openNamed } from '../../sim/run/attachments.ts';
import { runPoint } from '../../sim/features/sweep/run-point.ts';
import { cachingOpener } from '../../sim/features/sweep/study.ts';
import { fileAt } from '../files.ts';
import { importPlugin } from '../plugin.ts';
import { Guard } from '../plugin/guard.ts';
import { checkUnchanged, type SweepJob } from './job.ts';

const job = workerData as SweepJob;
const plugins = job.record.plugins.map(({ path }) => ({ path, guard: new Guard() }));
await checkUnchanged(job);
for (const { path, guard } of plugins) await importPlugin(path, guard);
// The files get the names that the scenario uses, so that no row depends on a file's path.
const files = await Promise.all(
  job.record.files.map(async ({ name, path }) => new File([await fileAt(path)], name)),
);
const open = cachingOpener((name) => openNamed(files, name));

parentPort!.on('message', (run: number) => {
  void runPoint(job, run, open).then((result) => {
    // A plug-in that was cut short cannot be called again, so this run fails and a new worker takes the next.
    const fault = plugins.find(({ guard }) => guard.fault)?.guard.fault;
    parentPort!.postMessage(fault?.message ?? result);
  });
});
