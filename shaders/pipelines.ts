import convert from './kernels/convert.wgsl?raw';
import cooperative from './kernels/cooperative.wgsl?raw';
import layout from './kernels/layout.wgsl?raw';
import machine from './kernels/machine.wgsl?raw';
import montgomery from './kernels/montgomery.wgsl?raw';
import { unroll } from './unroll.ts';

/** GPUShaderStage.COMPUTE. */
const COMPUTE = 4;

/** By binding: batch, numbers, programs, inputs, outputs. */
const BINDINGS = ['uniform', 'storage', 'read-only-storage', 'read-only-storage', 'storage'] as const;

export interface Pipelines {
  readonly bindings: GPUBindGroupLayout;
  readonly unpack: GPUComputePipeline;
  readonly run: GPUComputePipeline;
  /** Does what `run` does, with several threads for each number. */
  readonly runCooperative?: GPUComputePipeline;
  readonly pack: GPUComputePipeline;
}

export const kernelSource = (): string =>
  unroll([layout, montgomery, machine, cooperative, convert].join('\n'));

/**
 * Sizes, keys and programs are all data, so these serve every operation. A software adapter has no idle cores for
 * more threads to fill, so it gets no cooperative kernel.
 */
export async function compile(device: GPUDevice, software: boolean): Promise<Pipelines> {
  const module = device.createShaderModule({ code: kernelSource() });
  const { messages } = await module.getCompilationInfo();
  const error = messages.find(({ type }) => type === 'error');
  if (error) throw new Error(error.message);

  const bindings = device.createBindGroupLayout({
    entries: BINDINGS.map((type, binding) => ({ binding, visibility: COMPUTE, buffer: { type } })),
  });
  const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [bindings] });
  const pipeline = (entryPoint: string) =>
    device.createComputePipelineAsync({
      label: entryPoint,
      layout: pipelineLayout,
      compute: { module, entryPoint },
    });
  const [unpack, run, runCooperative, pack] = await Promise.all([
    pipeline('unpack'),
    pipeline('run'),
    software ? undefined : pipeline('run_cooperative'),
    pipeline('pack'),
  ]);
  return { bindings, unpack, run, runCooperative, pack };
}
