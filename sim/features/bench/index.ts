// The benchmark. A new suite is one file in suites/ and one entry here.
import { z } from 'zod';
import { KeyError, under } from '../../base/input-error.ts';
import { byId, validate } from '../../base/validate.ts';
import type { BenchResult, Environment } from './result.ts';
import { coreSuite } from './suites/core.ts';
import { gpuSuite } from './suites/gpu.ts';
import { schemesSuite } from './suites/schemes.ts';
import { entrySchema, subjectsOf } from './suites/schemes/subjects.ts';
import { simCases, simSuite } from './suites/sim.ts';
import type { BenchMachine, Suite } from './suites/suite.ts';
import { axisSchema } from '../sweep/axis.ts';

export type { BenchResult };

export const SUITES: readonly Suite[] = [coreSuite, schemesSuite, gpuSuite, simSuite];

const optionsSchema = z.strictObject({
  suite: z.string().optional(),
  quick: z.boolean().default(false),
  schemes: z.array(entrySchema).min(1).optional(),
  vary: z.array(axisSchema).optional(),
  cases: z.array(z.string()).min(1).optional(),
});
export type BenchOptions = z.input<typeof optionsSchema>;

export type Host = Pick<Environment, 'browser' | 'node' | 'cpu' | 'cores' | 'crossOriginIsolated' | 'commit'>;

/** Checks the options. If no suite is named, all suites run, unless schemes or cases are chosen. */
export function planBench(options: BenchOptions) {
  const { suite: named, quick, schemes, vary, cases } = validate(optionsSchema, options);
  const chosen = (schemes ?? vary) !== undefined;
  const id = named ?? (chosen ? schemesSuite.id : cases && simSuite.id);
  const suites = id === undefined ? SUITES : [byId(SUITES, id, 'suite')];
  if (chosen && id !== schemesSuite.id)
    throw new KeyError([schemes ? 'schemes' : 'vary'], `only the suite "${schemesSuite.id}" takes this`);
  if (cases && id !== simSuite.id)
    throw new KeyError(['cases'], `only the suite "${simSuite.id}" takes this`);
  return {
    suites,
    quick,
    usesGpu: suites.some((suite) => suite.usesGpu),
    subjects: chosen ? subjectsOf(schemes, vary) : undefined,
    caseIds: cases && under(['cases'], () => cases.flatMap(simCases)),
  };
}

export async function bench(machine: BenchMachine, host: Host, options: BenchOptions = {}) {
  const { suites, quick, subjects, caseIds } = planBench(options);
  const environment: Environment = { ...host, adapter: null, coreBuild: machine.core.build, quick };
  const result: BenchResult = { version: 1, environment, cases: [] };
  for (const suite of suites) {
    const { cases, adapter, notice } = await suite.run(machine, quick, { subjects, caseIds });
    result.cases.push(...cases.map((one) => ({ suite: suite.id, ...one })));
    if (adapter) Object.assign(environment, { adapter: adapter.name, softwareAdapter: adapter.software });
    if (notice !== undefined) environment.notice = [environment.notice, notice].join(' ').trim();
  }
  return result;
}
