// Runs the benchmark in Node, for GPU servers that have no browser. WebGPU comes from Dawn's npm package, which is
// too large to be a dependency.
import { execFile } from 'node:child_process';
import { access, constants } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { z } from 'zod';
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

const ns3Output = z.object({ userMs: z.number().positive(), deliveryRatio: z.number() });

/** `program` is a build of tests/ns3/v2v-line.cc. It reports its own processor time, which Node cannot read. */
async function loadNs3(program: string) {
  await orExplain(`--ns3: ${program}`, () => access(program, constants.X_OK));
  const ns3 = {
    spentMs: 0,
    run: async () => {
      const output = await promisify(execFile)(resolve(program))
        .then(({ stdout }) => ns3Output.parse(JSON.parse(stdout)))
        .catch(() => {
          throw new InputError(`--ns3: ${program} did not run as a build of tests/ns3/v2v-line.cc does`);
        });
      ns3.spentMs += output.userMs;
      return output.deliveryRatio;
    },
  };
  return ns3;
}

export interface PeerPaths {
  peer?: string;
  ns3?: string;
}

export async function benchInNode(options: BenchOptions, paths: PeerPaths): Promise<BenchResult> {
  const peer = paths.peer === undefined ? undefined : await loadPeer(paths.peer);
  const ns3 = paths.ns3 === undefined ? undefined : await loadNs3(paths.ns3);
  const webGpu = planBench(options).usesGpu ? await loadDawn() : undefined;
  const machine = {
    core: await loadCore(),
    nowMs: () => performance.now(),
    builds: {
      own: run,
      peer,
      ns3: ns3?.run,
      cpuMs: () => process.cpuUsage().user / 1000 + (ns3?.spentMs ?? 0),
    },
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
