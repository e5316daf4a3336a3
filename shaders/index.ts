// Hardware-Accelerated Authentication: RA's arithmetic, batched on WebGPU. It works in pages and in workers.
import { describeAdapter, hostWebGpu, requestAdapter, requestDevice } from './device.ts';
import { GpuError } from './gpu-error.ts';
import { MODULUS_BITS, privateJob, productJob, verifyJob } from './jobs.ts';
import { compile } from './pipelines.ts';
import { SubmissionQueue } from './queue.ts';
import { BatchScheduler, type GpuJob } from './scheduler.ts';
import type { Adapter, Gpu } from './types.ts';

export { GpuError } from './gpu-error.ts';
export type * from './types.ts';

/** The adapter that `openGpu` would use, without the cost of a device and its kernels. Rejects with a `GpuError`. */
export async function findAdapter(webGpu = hostWebGpu()): Promise<Adapter> {
  return describeAdapter((await requestAdapter(webGpu)).info);
}

/**
 * Opens a device of its own and compiles the kernels, off this thread. Rejects with a `GpuError`.
 * `webGpu` is for hosts whose WebGPU is not `navigator.gpu`.
 */
export async function openGpu(webGpu = hostWebGpu()): Promise<Gpu> {
  const { adapter, device } = await requestDevice(webGpu);
  const queue = new SubmissionQueue(device);
  const pipelines = await compile(device, adapter.software).catch((cause: unknown) => {
    throw queue.close(new GpuError('compile', 'The GPU kernels did not compile', cause));
  });
  const scheduler = new BatchScheduler(device, pipelines, queue, await queue.measureReportMs());

  async function run<Key, Item, Result>(
    makeJob: (key: Key, items: readonly Item[]) => GpuJob<Item, Result>,
    key: Key,
    items: readonly Item[],
  ): Promise<Result[]> {
    queue.throwIfClosed();
    return scheduler.run(makeJob(key, items), items);
  }

  return {
    adapter,
    lost: queue.lost,
    supports: (modulusBits) => MODULUS_BITS.includes(modulusBits),
    privateOp: (key, values) => run(privateJob, key, values),
    products: (n, items) => run(productJob, n, items),
    verify: (key, items) => run(verifyJob, key, items),
    destroy: () => void queue.close(new GpuError('destroyed', 'The GPU device was destroyed')),
  };
}
