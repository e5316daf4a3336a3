// Gets a device, with WebGPU's default limits and no optional feature.
import { GpuError } from './gpu-error.ts';
import type { Adapter } from './types.ts';

/** Not every software adapter calls itself a fallback. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b|software/i;

export function describeAdapter(info: GPUAdapterInfo): Adapter {
  const parts = [info.vendor, info.architecture, info.device].filter(Boolean).join(' ');
  return {
    // Browsers may withhold any of these.
    name: info.description || parts || 'unnamed adapter',
    software: info.isFallbackAdapter || SOFTWARE.test(`${parts} ${info.description}`),
  };
}

export function hostWebGpu(): GPU | undefined {
  return (globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu;
}

function refused(cause: unknown): never {
  throw new GpuError('refused', 'The browser refused a WebGPU device', cause);
}

export async function requestAdapter(webGpu: GPU | undefined): Promise<GPUAdapter> {
  if (!webGpu) {
    throw new GpuError(
      'no-webgpu',
      'WebGPU is not available: it needs a browser that has it, and HTTPS or localhost',
    );
  }
  const adapter = await webGpu.requestAdapter({ powerPreference: 'high-performance' }).catch(refused);
  if (!adapter) throw new GpuError('refused', 'The browser offers no WebGPU adapter');
  return adapter;
}

export async function requestDevice(
  webGpu: GPU | undefined,
): Promise<{ adapter: Adapter; device: GPUDevice }> {
  const adapter = await requestAdapter(webGpu);
  const device = await adapter.requestDevice().catch(refused);
  return { adapter: describeAdapter(adapter.info), device };
}
