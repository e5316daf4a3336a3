// A thread that ends the process if a plug-in's call outlasts its limit and cannot be interrupted, as happens when
// it waits for another program or is in native code.
import { writeFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { timeLimit } from './time-limit.ts';

const TICK_MS = 500;
/** Leaves time for the guard to interrupt the call, where it can. */
const GRACE_MS = 5000;

/** Written by the guard: how many calls have begun, and the place in `names` of the one running, or -1. */
const calls = workerData as Int32Array;
const names: string[] = [];
parentPort!.on('message', (name: string) => names.push(name));

const limit = timeLimit();
let watched = { call: 0, forMs: 0 };
setInterval(() => {
  const [call, name] = [Atomics.load(calls, 0), names[Atomics.load(calls, 1)]];
  watched = { call, forMs: call === watched.call ? watched.forMs + TICK_MS : 0 };
  if (name === undefined || watched.forMs < limit.ms + GRACE_MS) return;
  writeFileSync(2, `sigscope: ${name} did not return ${limit.inWords}\n`);
  // Any gentler way to exit would wait for the blocked thread.
  process.kill(process.pid, 'SIGKILL');
}, TICK_MS);
