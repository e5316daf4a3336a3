// Computes our figure for every claim of the papers.
import { z } from 'zod';
import { loadCore } from '../../../wasm/index.ts';
import { validate } from '../../base/validate.ts';
import { measure } from './here.ts';
import { judge, type Finding } from './judge.ts';
import { paperById, PAPERS } from './list.ts';
import { claimsOf, type Claim, type Paper } from './paper.ts';
import { newRunner, type ExperimentRunner, type ExperimentResult } from './experiment.ts';

const optionsSchema = z.strictObject({
  /** If no paper is named, all are reproduced. */
  paper: z.string().optional(),
  /** Leaves out the claims whose runs take seconds. */
  quick: z.boolean().default(false),
});
export type ReproduceOptions = z.input<typeof optionsSchema>;

export interface Reproduction {
  version: 1;
  papers: Pick<Paper, 'id' | 'name' | 'citation' | 'setUp' | 'errata'>[];
  claims: Finding[];
}

export async function examine(paper: Paper, claim: Claim, { core, run }: ExperimentRunner): Promise<Finding> {
  // A claim without a run reads nothing but the core.
  const result = claim.run ? await run(claim.run) : ({ core } as ExperimentResult);
  return judge(paper, claim, claim.ours!(result), claim.remark?.(result));
}

interface Host {
  /** With a clock, the comparisons are also timed on this machine. */
  nowMs?: () => number;
  onProgress?: (share: number) => void;
}

export async function reproduce(options: ReproduceOptions = {}, host: Host = {}): Promise<Reproduction> {
  const { paper: chosen, quick } = validate(optionsSchema, options);
  const papers = chosen === undefined ? PAPERS : [paperById(chosen)];
  const runner = newRunner(await loadCore());
  const total = papers.flatMap(claimsOf).length;
  const claims: Finding[] = [];
  let done = 0;
  for (const paper of papers) {
    const measured = host.nowMs && (await measure(paper, runner.core, host.nowMs));
    for (const claim of claimsOf(paper)) {
      const here = measured?.get(claim.id);
      if (claim.ours && !(quick && claim.run?.slow))
        claims.push({ ...(await examine(paper, claim, runner)), ...(here && { here }) });
      else if (here) claims.push({ ...judge(paper, claim, here.value), here });
      host.onProgress?.(++done / total);
    }
  }
  return {
    version: 1,
    papers: papers.map(({ id, name, citation, setUp, errata }) => ({ id, name, citation, setUp, errata })),
    claims,
  };
}
