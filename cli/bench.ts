import type { Command } from 'commander';
import { duration, number } from '../sim/scenarios/wording.ts';
import { SUITES, suitesFor, type BenchOptions, type BenchResult } from '../sim/study/bench.ts';
import { InputError } from '../sim/engine/input-error.ts';
import { benchInBrowser } from './bench-browser.ts';
import { benchInNode } from './bench-node.ts';
import { jsonOption } from './options.ts';
import { EXIT, print, printable, printJson, table } from './output.ts';

interface Flags extends BenchOptions {
  browser: boolean;
  json?: boolean;
}

function report({ environment, cases }: BenchResult): string[] {
  const { browser, cores, adapter, softwareAdapter } = environment;
  const rows = cases.map(({ id, impl, batch, medianUs, bestUs }) => [
    id,
    impl,
    number(batch),
    duration(medianUs),
    duration(bestUs),
    number(1e6 / medianUs),
  ]);
  return [
    `Measured in ${browser ?? `Node ${process.versions.node}`} on ${cores} cores. Times are per operation.`,
    ...(adapter === null ? [] : [`Adapter: ${adapter}${softwareAdapter ? ' (software, on the CPU)' : ''}`]),
    '',
    ...table([['case', 'impl', 'batch', 'median', 'best', 'per second'], ...rows], 2),
  ];
}

async function bench({ suite, quick, browser, json }: Flags): Promise<void> {
  const usesGpu = suitesFor(suite).some((one) => one.usesGpu);
  let result: BenchResult;
  try {
    result = await (browser ? benchInBrowser : benchInNode)({ suite, quick }, usesGpu);
  } catch (error) {
    if (error instanceof InputError || !(error instanceof Error)) throw error;
    console.error(`sigscope: the benchmark failed: ${printable(error.message.split('\n')[0]!)}`);
    process.exitCode = EXIT.checkFailed;
    return;
  }
  const { notice } = result.environment;
  if (notice !== undefined) console.error(`sigscope: ${printable(notice)} Only WebAssembly was timed.`);
  if (json) printJson(result);
  else print(...report(result));
}

export function addBench(program: Command): void {
  program
    .command('bench')
    .description('time the cryptography in headless Chromium')
    .option('--suite <id>', `${SUITES.map(({ id }) => id).join(' or ')}; all of them if left out`)
    .option('--quick', 'take fewer samples')
    .option('--no-browser', 'run in Node instead, with WebGPU from the npm package "webgpu"')
    .addOption(jsonOption())
    .action(bench);
}
