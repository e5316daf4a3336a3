// Runs the benchmark in the production page, in headless Chromium.
import type { BenchOptions, BenchResult } from '../sim/study/bench.ts';
import { describeAdapter } from '../shaders/device.ts';
import { launchChromium } from './chromium.ts';
import { serveSite } from './serve.ts';

/** Where there is no GPU, this gives WebGPU through SwiftShader. */
const ANY_ADAPTER = ['--enable-unsafe-webgpu'];
/** Headless Chromium leaves the GPU alone unless it is told otherwise, and on Linux reaches it through Vulkan. */
const HARDWARE = [
  ...ANY_ADAPTER,
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux'
    ? ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface']
    : []),
];

interface Page {
  sigscope: { bench: (options: BenchOptions) => Promise<BenchResult> };
}

/** Runs in the page. */
async function adapterInfo() {
  const adapter = await (navigator as Partial<Navigator>).gpu?.requestAdapter({
    powerPreference: 'high-performance',
  });
  if (!adapter) return undefined;
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  return { vendor, architecture, device, description, isFallbackAdapter } as GPUAdapterInfo;
}

export async function benchInBrowser(options: BenchOptions, usesGpu: boolean): Promise<BenchResult> {
  const { url, server } = await serveSite(0);

  async function attempt(hardwareOnly: boolean): Promise<BenchResult | undefined> {
    const browser = await launchChromium('bench', hardwareOnly ? HARDWARE : ANY_ADAPTER);
    try {
      const page = await browser.newPage();
      // With this address the page starts no work of its own.
      await page.goto(`${url}#bench/idle`);
      const info = hardwareOnly ? await page.evaluate(adapterInfo) : undefined;
      if (hardwareOnly && (!info || describeAdapter(info).software)) return undefined;
      const result = await page.evaluate(
        (given) => (window as unknown as Page).sigscope.bench(given),
        options,
      );
      // A page is told only the major version.
      result.environment.browser = result.environment.browser!.replace(/[\d.]+$/, browser.version());
      return result;
    } finally {
      await browser.close();
    }
  }

  try {
    return (usesGpu ? await attempt(true) : undefined) ?? (await attempt(false))!;
  } finally {
    server.close();
  }
}
