// One task of a Slurm job array: sweep-task.js FOLDER SHARES FIRST. It runs share FIRST + its own index.
import { readFile } from 'node:fs/promises';
import { savedJob } from './folder.ts';
import { checkUnchanged } from './job.ts';
import { newJournalFile } from './journal.ts';
import { runOnWorkers } from './run-on-workers.ts';

const [folder, sharesPath, first] = process.argv.slice(2) as [string, string, string];
const { SLURM_ARRAY_TASK_ID: index, SLURM_CPUS_PER_TASK: cores = '1' } = process.env;

const job = await savedJob(folder);
if (!job) throw new Error(`${folder} holds no study; every node must see the same folder`);
await checkUnchanged(job);
const { shares } = JSON.parse(await readFile(sharesPath, 'utf8')) as { shares: number[][] };
await runOnWorkers(job, shares[Number(first) + Number(index)]!, Number(cores), newJournalFile(folder, job));
