import { expect, test, vi } from 'vitest';
import { describeAdapter } from '../../shaders/device.ts';
import { openGpu } from '../../shaders/index.ts';

const info = { vendor: '', architecture: '', device: '', description: '', isFallbackAdapter: false };
const offering = (requestDevice) => ({ requestAdapter: async () => ({ info, requestDevice }) });

test('a host without WebGPU is told so', async () => {
  await expect(openGpu()).rejects.toMatchObject({ name: 'GpuError', reason: 'no-webgpu' });
});

test('no adapter, or no device, is a refusal that gives its cause', async () => {
  await expect(openGpu({ requestAdapter: async () => null })).rejects.toMatchObject({ reason: 'refused' });
  await expect(openGpu(offering(() => Promise.reject(new Error('blocklisted'))))).rejects.toMatchObject({
    reason: 'refused',
    message: expect.stringContaining('blocklisted'),
  });
});

test("a kernel that does not compile gives the compiler's message and frees the device", async () => {
  const messages = [{ type: 'error', message: 'too complex' }];
  const device = {
    lost: new Promise(() => {}),
    createShaderModule: () => ({ getCompilationInfo: async () => ({ messages }) }),
    destroy: vi.fn(),
  };
  await expect(openGpu(offering(async () => device))).rejects.toMatchObject({
    reason: 'compile',
    message: expect.stringContaining('too complex'),
  });
  expect(device.destroy).toHaveBeenCalledOnce();
});

test.each([
  [{ vendor: 'nvidia', architecture: 'hopper' }, 'nvidia hopper', false],
  [{ vendor: 'google', architecture: 'swiftshader' }, 'google swiftshader', true],
  [{ vendor: 'mesa', description: 'llvmpipe (LLVM 15)' }, 'llvmpipe (LLVM 15)', true],
  [{ isFallbackAdapter: true }, 'unnamed adapter', true],
])('the adapter %o is named %s, software: %s', (fields, name, software) => {
  expect(describeAdapter({ ...info, ...fields })).toEqual({ name, software });
});
