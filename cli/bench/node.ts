// Runs the benchmark in Node, for GPU servers that have no browser. WebGPU comes from Dawn's npm package, which is
// too large to be a dependency.
import { access } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openGpu } from '../../shaders/index.ts';
import { InputError } from '../../sim/base/input-error.ts';
import { bench, planBench, type BenchOptions, type BenchResult } from '../../sim/features/bench/index.ts';
import type { LibraryRun } from '../../sim/features/bench/suites/whole-runs.ts';
import { run } from '../../sim/index.ts';
import { loadCore } from '../../wasm/index.ts';
import { orExplain } from '../files.ts';
import { NODE_LANE_HOST } from '../run/on-threads.ts';

export const cpuName = (): string | null => cpus()[0]?.model.trim() ?? null;

async function loadDawn(): Promise<GPU> {
  let path;
  try {
    path = createRequire(import.meta.url).resolve('webgpu', { paths: [resolve()] });
  } catch {
    throw new InputError(
      '--no-browser: the package "webgpu" is missing; run "npm install --no-save webgpu" here',
    );
  }
  const dawn = (await import(pathToFileURL(path).href)) as { create: (flags: string[]) => GPU };
  return dawn.create([]);
}

/** `folder` is a checkout of Sigscope that has been built, or an installed package. */
async function loadPeer(folder: string): Promise<LibraryRun> {
  const path = join(folder, 'dist', 'node', 'index.js');
  await orExplain(`--peer: ${path}`, () => access(path));
  const library = (await import(pathToFileURL(path).href)) as { run?: LibraryRun };
  if (!library.run) throw new InputError(`--peer: ${folder} is not a build of Sigscope`);
  return library.run;
}

export async function benchInNode(options: BenchOptions, peerFolder?: string): Promise<BenchResult> {
  const peer = peerFolder === undefined ? undefined : await loadPeer(peerFolder);
  const webGpu = planBench(options).usesGpu ? await loadDawn() : undefined;
  const machine = {
    core: await loadCore(),
    nowMs: () => performance.now(),
    builds: { own: run, peer, cpuMs: () => process.cpuUsage().user / 1000 },
    openGpu: () => openGpu(webGpu),
    laneHost: NODE_LANE_HOST,
  };
  const commit = (import.meta.env.COMMIT as string) || undefined;
  const host = {
    browser: null,
    node: process.versions.node,
    cpu: cpuName(),
    cores: availableParallelism(),
    commit,
  };
  return bench(machine, host, options);
}
