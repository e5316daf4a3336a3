// HAA's three stages: WebGPU at its best batch size, beside one core of WebAssembly. Then the host's share of a token.
import { GpuError, type Gpu } from '../../../../shaders/index.ts';
import { hostCases } from '../haa/host.ts';
import { haaStages, STAGES } from '../haa/stages.ts';
import { climb, peak, type ThroughputPoint } from '../haa/throughput.ts';
import { interleave, type Case } from '../timing.ts';
import type { BenchMachine, Suite } from './suite.ts';

/** This is one workgroup. It is also enough to make the cost of a call into WebAssembly negligible. */
const BATCH = 64;

async function timeStages({ core, nowMs }: BenchMachine, quick: boolean, gpu?: Gpu) {
  const caseOf = haaStages(core);
  const cases: Case[] = [];
  for (const stage of STAGES) {
    if (gpu) {
      const points: ThroughputPoint[] = [];
      for await (const point of climb((batch) => caseOf(stage, batch, gpu), nowMs, BATCH)) {
        points.push(point);
        // A software adapter peaks at the first batch size, and is too slow for a search in a quick run.
        if (quick && gpu.adapter.software) break;
      }
      cases.push(caseOf(stage, peak(points).batch, gpu));
    }
    cases.push(caseOf(stage, BATCH));
  }
  return [
    ...(await interleave(cases, quick ? { warmUp: 0, rounds: 3 } : { warmUp: 1, rounds: 9 }, nowMs)),
    ...(await interleave(hostCases(core), { warmUp: 2, rounds: quick ? 5 : 40 }, nowMs)),
  ];
}

export const gpuSuite: Suite = {
  id: 'gpu',
  usesGpu: true,
  async run(machine, quick) {
    let gpu: Gpu;
    try {
      gpu = await machine.openGpu();
    } catch (error) {
      if (!(error instanceof GpuError) || error.reason === 'compile') throw error;
      return {
        cases: await timeStages(machine, quick),
        notice: `${error.message} Only WebAssembly was timed.`,
      };
    }
    try {
      return { cases: await timeStages(machine, quick, gpu), adapter: gpu.adapter };
    } finally {
      gpu.destroy();
    }
  },
};
