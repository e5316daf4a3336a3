// Runs the benchmark in Node, for GPU servers that have no browser. WebGPU comes from Dawn's npm package, which is
// too large to be a dependency.
import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openGpu } from '../../shaders/index.ts';
import { InputError } from '../../sim/base/input-error.ts';
import { bench, planBench, type BenchOptions, type BenchResult } from '../../sim/features/bench/index.ts';
import { loadCore } from '../../wasm/index.ts';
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

export async function benchInNode(options: BenchOptions): Promise<BenchResult> {
  const webGpu = planBench(options).usesGpu ? await loadDawn() : undefined;
  const machine = {
    core: await loadCore(),
    nowMs: () => performance.now(),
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
