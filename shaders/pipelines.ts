import convert from './kernels/convert.wgsl?raw';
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
  readonly pack: GPUComputePipeline;
}

/** Sizes, keys and programs are all data, so these three serve every operation. */
export async function compile(device: GPUDevice): Promise<Pipelines> {
  const module = device.createShaderModule({
    code: unroll([layout, montgomery, machine, convert].join('\n')),
  });
  const { messages } = await module.getCompilationInfo();
  const error = messages.find(({ type }) => type === 'error');
  if (error) throw new Error(error.message);

  const bindings = device.createBindGroupLayout({
    entries: BINDINGS.map((type, binding) => ({ binding, visibility: COMPUTE, buffer: { type } })),
  });
  const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [bindings] });
  const pipeline = (entryPoint: string) =>
    device.createComputePipelineAsync({ layout: pipelineLayout, compute: { module, entryPoint } });
  const [unpack, run, pack] = await Promise.all([pipeline('unpack'), pipeline('run'), pipeline('pack')]);
  return { bindings, unpack, run, pack };
}
