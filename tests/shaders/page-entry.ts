// What the browser tests load, in a page and in a worker.
export { openGpu } from '../../shaders/index.ts';
export { loadCore } from '../../wasm/index.ts';

/** A WebGPU that shows the test the device it hands out. `info` replaces the adapter's own. */
export function spyOnDevice(onDevice, info) {
  return {
    async requestAdapter(options) {
      const adapter = await navigator.gpu.requestAdapter(options);
      const requestDevice = async (descriptor) => {
        const device = await adapter.requestDevice(descriptor);
        onDevice(device);
        return device;
      };
      return { info: info ?? adapter.info, requestDevice };
    },
  };
}

/** Calls `listener` with the number of submissions so far, after each. Returns the way to stop and get the total. */
export function onSubmit(device, listener = () => {}) {
  let count = 0;
  device.queue.submit = (buffers) => {
    GPUQueue.prototype.submit.call(device.queue, buffers);
    listener(++count);
  };
  return () => {
    delete device.queue.submit;
    return count;
  };
}

/** How a call ended: a GpuError's reason, another error's name and message, or "resolved". */
export const outcome = (call) =>
  call.then(
    () => 'resolved',
    (error) => error.reason ?? `${error.name}: ${error.message}`,
  );
