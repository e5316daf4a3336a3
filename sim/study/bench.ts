// The benchmark. A new suite is one file in suites/ and one entry here.
import { z } from 'zod';
import { byId, validate } from '../engine/validate.ts';
import { coreSuite } from './suites/core.ts';
import { gpuSuite } from './suites/gpu.ts';
import type { BenchMachine, Suite } from './suites/suite.ts';
import type { Timing } from './timing.ts';

export const SUITES: readonly Suite[] = [coreSuite, gpuSuite];

const optionsSchema = z.strictObject({ suite: z.string().optional(), quick: z.boolean().default(false) });
export type BenchOptions = z.input<typeof optionsSchema>;

export interface Host {
  /** Null outside a browser. */
  browser: string | null;
  cores: number;
  crossOriginIsolated?: boolean;
}

export interface BenchResult {
  environment: Host & {
    /** Null if no GPU was timed. */
    adapter: string | null;
    softwareAdapter?: boolean;
    notice?: string;
    quick: boolean;
  };
  cases: Timing[];
}

/** The suite that is named, or all of them. */
export const suitesFor = (id?: string) => (id === undefined ? SUITES : [byId(SUITES, id, 'suite')]);

export async function bench(machine: BenchMachine, host: Host, options: BenchOptions = {}) {
  const { suite: id, quick } = validate(optionsSchema, options);
  const result: BenchResult = { environment: { ...host, adapter: null, quick }, cases: [] };
  for (const suite of suitesFor(id)) {
    const { cases, adapter, notice } = await suite.run(machine, quick);
    result.cases.push(...cases);
    if (adapter)
      Object.assign(result.environment, { adapter: adapter.name, softwareAdapter: adapter.software });
    if (notice !== undefined) result.environment.notice = notice;
  }
  return result;
}
