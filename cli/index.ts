// The package's entry point. It exports the library, and the one function that needs Node.
import type { BenchOptions, BenchResult } from '../sim/features/bench/index.ts';

export * from '../sim/index.ts';
export type { BenchOptions, BenchResult };

/** Times the suites in headless Chromium. */
export async function bench(options?: BenchOptions): Promise<BenchResult> {
  return (await import('./bench/browser.ts')).benchInBrowser(options);
}
