// The whole host side on a simulated device, whose finished work is reported promptly or, as in Firefox, on a timer.
import { mean, sum } from 'd3-array';
import { afterEach, expect, test, vi } from 'vitest';
import { openGpu } from '../../shaders/index.ts';
import { extremeKeys } from './edges.ts';

/** The device runs `width` items at once and does no arithmetic. It logs the length of each submission. */
function simulatedWebGpu({ width, stepMs, timerMs, log }) {
  let [steps, items, freeAtMs] = [0, 0, 0];
  const nothing = () => {};
  const reported = () =>
    new Promise((resolve) => {
      const nowMs = performance.now();
      setTimeout(resolve, (Math.floor(Math.max(freeAtMs, nowMs) / timerMs) + 1) * timerMs - nowMs);
    });
  const pass = {
    setBindGroup: nothing,
    setPipeline: nothing,
    dispatchWorkgroups: (groups) => (items = 64 * groups),
    end: nothing,
  };
  const device = {
    lost: new Promise(nothing),
    createShaderModule: () => ({ getCompilationInfo: async () => ({ messages: [] }) }),
    createBindGroupLayout: nothing,
    createPipelineLayout: nothing,
    createComputePipelineAsync: nothing,
    createBindGroup: nothing,
    createBuffer: ({ size }) => ({
      size,
      mapAsync: reported,
      getMappedRange: () => new ArrayBuffer(size),
      destroy: nothing,
    }),
    createCommandEncoder: () => ({
      beginComputePass: () => pass,
      copyBufferToBuffer: nothing,
      finish: nothing,
    }),
    pushErrorScope: nothing,
    popErrorScope: async () => null,
    limits: { maxStorageBufferBindingSize: 2 ** 27 },
    queue: {
      writeBuffer: (_buffer, _offset, range) => range.length === 2 && (steps = range[1] - range[0]),
      submit(commands) {
        if (commands.length === 0) return;
        log.push(steps * stepMs * Math.max(1, items / width));
        freeAtMs = Math.max(freeAtMs, performance.now()) + log.at(-1);
      },
      onSubmittedWorkDone: reported,
    },
  };
  return { requestAdapter: async () => ({ info: {}, requestDevice: async () => device }) };
}

async function settled(pending) {
  await vi.runAllTimersAsync();
  return pending;
}

afterEach(() => vi.useRealTimers());

const [key] = extremeKeys(1024);

test.each(
  [1, 100].flatMap((timerMs) => [
    [timerMs, 'a slow GPU', 64, 0.6, 1024],
    [timerMs, 'a fast GPU', 1024, 0.1, 65_536],
  ]),
)(
  'with reports every %i ms, %s is kept busy by short submissions',
  async (timerMs, _name, width, stepMs, items) => {
    vi.useFakeTimers();
    const log = [];
    const gpu = await settled(openGpu(simulatedWebGpu({ width, stepMs, timerMs, log })));
    const startMs = performance.now();
    await settled(gpu.privateOp(key, Array(items).fill(key.n.with(0, 1))));
    expect(sum(log) / (performance.now() - startMs)).toBeGreaterThan(0.85);
    // The first submissions are probes, and are short on purpose.
    expect(mean(log.slice(log.length / 2))).toBeGreaterThan(25);
    expect(Math.max(...log)).toBeLessThan(100);
  },
);
