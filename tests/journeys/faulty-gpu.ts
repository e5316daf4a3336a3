// Breaks WebGPU inside the page's workers, by putting a patch in front of their scripts.

/** Each runs in the worker. Those that strike in the middle let the first batch through. */
export const FAULTS = {
  removed() {
    delete Object.getPrototypeOf(navigator).gpu;
  },
  destroyed() {
    let device;
    let submissionsLeft = Infinity;
    const { requestDevice } = GPUAdapter.prototype;
    const { getMappedRange } = GPUBuffer.prototype;
    const { submit } = GPUQueue.prototype;
    GPUAdapter.prototype.requestDevice = async function () {
      return (device = await requestDevice.call(this));
    };
    GPUBuffer.prototype.getMappedRange = function () {
      submissionsLeft = 1;
      return getMappedRange.call(this);
    };
    GPUQueue.prototype.submit = function (commands) {
      submit.call(this, commands);
      if (--submissionsLeft === 0) device.destroy();
    };
  },
  corrupted() {
    let reads = 0;
    const { getMappedRange } = GPUBuffer.prototype;
    GPUBuffer.prototype.getMappedRange = function () {
      const bytes = new Uint8Array(getMappedRange.call(this).slice(0));
      if (++reads === 2) bytes[bytes.length - 5] ^= 1;
      return bytes.buffer;
    };
  },
};

export async function breakGpu(page, fault) {
  await page.route('**/assets/worker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(function ${FAULTS[fault]})();\n${await response.text()}` });
  });
}
