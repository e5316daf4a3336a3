// Runs the benchmark in the production page, in headless Chromium.
import { planBench, type BenchOptions, type BenchResult } from '../../sim/features/bench/index.ts';
import { describeAdapter } from '../../shaders/device.ts';
import { InputError } from '../../sim/base/input-error.ts';
import { cpuName } from './node.ts';
import { launchChromium } from '../chromium.ts';
import { serveSite } from '../serve.ts';

/** Where there is no GPU, this gives WebGPU through SwiftShader. */
const ANY_ADAPTER = ['--enable-unsafe-webgpu'];
/**
 * Headless Chromium leaves the GPU alone unless it is told otherwise, and on Linux reaches it through Vulkan. On Windows
 * it ignores `powerPreference`, and takes the discrete card only when a flag says so.
 */
const HARDWARE = [
  ...ANY_ADAPTER,
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--force_high_performance_gpu',
  ...(process.platform === 'linux'
    ? ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface']
    : []),
];

/** With no GPU, those flags make Chromium draw on Mesa's software driver, and it then never answers for an adapter. */
const WITHOUT_LAVAPIPE = { VK_LOADER_DRIVERS_DISABLE: '*lvp*' };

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

/** Runs in the page. An `InputError` is returned as text, because a thrown error would lose its class. */
const benchOrRefusal = (options: BenchOptions) =>
  (window as unknown as Page).sigscope.bench(options).catch((error: unknown) => {
    if ((error as Error).name !== 'InputError') throw error;
    return (error as Error).message;
  });

export async function benchInBrowser(options: BenchOptions = {}): Promise<BenchResult> {
  const { usesGpu } = planBench(options);
  const { url, server } = await serveSite(0);

  async function attempt(hardwareOnly: boolean): Promise<BenchResult | undefined> {
    const browser = await launchChromium('bench', hardwareOnly ? HARDWARE : ANY_ADAPTER, {
      ...process.env,
      ...WITHOUT_LAVAPIPE,
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      // The cache is disabled so that the first chart is timed as on a first visit.
      const session = await page.context().newCDPSession(page);
      await session.send('Network.enable');
      await session.send('Network.setCacheDisabled', { cacheDisabled: true });
      // With this address the page starts no work of its own.
      await page.goto(`${url}#bench/idle`);
      const info = hardwareOnly ? await page.evaluate(adapterInfo) : undefined;
      if (hardwareOnly && (!info || describeAdapter(info).software)) return undefined;
      const result = await page.evaluate(benchOrRefusal, options);
      if (typeof result === 'string') throw new InputError(result);
      result.environment.cpu = cpuName();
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
