// The buffers and commands of one batch.
import { LANES } from './layout.ts';
import type { Pipelines } from './pipelines.ts';
import type { GpuStage } from './stage.ts';

/** GPUBufferUsage and GPUMapMode, which are not globals in every host. */
const USAGE = { mapRead: 0x01, copySource: 0x04, copyTarget: 0x08, uniform: 0x40, storage: 0x80 };
const MAP_READ = 1;
/**
 * An estimate of the threads that fill a large card. Up to here a number is shared among threads, which shortens the
 * batch. Beyond it they would only wait at barriers.
 */
const MAX_COOPERATING_THREADS = 16_384;

interface BoundStage {
  stage: GpuStage;
  uniforms: GPUBuffer;
  outputs: GPUBuffer;
  bindGroup: GPUBindGroup;
}

/** Each stage reads the outputs of the one before, without their leaving the GPU. */
export class Batch {
  readonly #device: GPUDevice;
  readonly #pipelines: Pipelines;
  readonly #items: number;
  readonly #buffers: GPUBuffer[] = [];
  readonly #stages: BoundStage[] = [];
  readonly #readback: GPUBuffer;

  constructor(
    device: GPUDevice,
    pipelines: Pipelines,
    stages: readonly GpuStage[],
    input: Uint8Array<ArrayBuffer>,
  ) {
    this.#device = device;
    this.#pipelines = pipelines;
    this.#items = input.length / stages[0]!.inputBytes;
    let latest = this.#buffer(USAGE.storage, input.length, input);
    for (const stage of stages) {
      const bound = this.#bind(stage, latest);
      this.#stages.push(bound);
      latest = bound.outputs;
    }
    this.#readback = this.#buffer(USAGE.mapRead, latest.size);
  }

  /** Submits steps `from` up to `to` of the first stage. With its last step goes everything that follows. */
  submit(from: number, to: number): void {
    const first = this.#stages[0]!;
    const finishes = to === first.stage.steps;
    this.#device.queue.writeBuffer(first.uniforms, 0, Uint32Array.of(from, to));
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    this.#encode(pass, first, from === 0, finishes);
    if (finishes) for (const later of this.#stages.slice(1)) this.#encode(pass, later, true, true);
    pass.end();
    if (finishes) {
      encoder.copyBufferToBuffer(this.#stages.at(-1)!.outputs, 0, this.#readback, 0, this.#readback.size);
    }
    this.#device.queue.submit([encoder.finish()]);
  }

  /** The last stage's outputs. The array is good until `destroy`. */
  async read(): Promise<Uint8Array> {
    await this.#readback.mapAsync(MAP_READ);
    return new Uint8Array(this.#readback.getMappedRange());
  }

  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }

  #buffer(usage: number, size: number, contents?: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const buffer = this.#device.createBuffer({ size, usage: usage | USAGE.copyTarget });
    this.#buffers.push(buffer);
    if (contents) this.#device.queue.writeBuffer(buffer, 0, contents);
    return buffer;
  }

  #bind(stage: GpuStage, inputs: GPUBuffer): BoundStage {
    const values = stage.uniforms(this.#items);
    const uniforms = this.#buffer(USAGE.uniform, values.byteLength, values);
    const numbers = this.#buffer(USAGE.storage, stage.numbersBytes(this.#items), stage.constants);
    const programs = this.#buffer(USAGE.storage, stage.programs.byteLength, stage.programs);
    const outputs = this.#buffer(USAGE.storage | USAGE.copySource, this.#items * stage.outputBytes);
    const buffers = [uniforms, numbers, programs, inputs, outputs];
    const bindGroup = this.#device.createBindGroup({
      layout: this.#pipelines.bindings,
      entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
    return { stage, uniforms, outputs, bindGroup };
  }

  #encode(pass: GPUComputePassEncoder, bound: BoundStage, starts: boolean, finishes: boolean): void {
    const { routines, inputs, outputs } = bound.stage.spec;
    const { tiles } = bound.stage;
    const { unpack, run, runCooperative, pack } = this.#pipelines;
    const dispatch = (pipeline: GPUComputePipeline, depth: number, itemsPerGroup = LANES) => {
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(Math.ceil(this.#items / itemsPerGroup), routines.length, depth);
    };
    pass.setBindGroup(0, bound.bindGroup);
    if (starts) dispatch(unpack, inputs.count);
    if (runCooperative && this.#items * routines.length * tiles <= MAX_COOPERATING_THREADS) {
      dispatch(runCooperative, 1, Math.floor(LANES / tiles));
    } else {
      dispatch(run, 1);
    }
    if (finishes) dispatch(pack, outputs);
  }
}
