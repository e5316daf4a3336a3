// Times a paper's comparisons on this machine.
import type { Core } from '../../../wasm/index.ts';
import { schemeById } from '../../auth/registry.ts';
import { timeSchemes } from '../bench/suites/schemes.ts';
import type { Entry } from '../bench/suites/schemes/subjects.ts';
import type { Measured } from './judge.ts';
import { claimsOf, type Paper, type Times } from './paper.ts';

type TimeRequest = Parameters<Times>;

const entryOf = ([config, , workload]: TimeRequest) => ({ ...config, ...workload, label: undefined });
const keyOf = (requests: TimeRequest) => JSON.stringify(entryOf(requests));

/** Returns the measured figures by the id of their claim. */
export async function measure(paper: Paper, core: Core, nowMs: () => number): Promise<Map<string, Measured>> {
  // A dry run of each claim shows which times it needs.
  const needs = claimsOf(paper).flatMap(({ id, here }) => {
    const requests: TimeRequest[] = [];
    here?.((...one) => requests.push(one));
    return here ? { id, here, requests } : [];
  });
  const all = needs.flatMap(({ requests }) => requests);
  const entries = new Map(all.map((one) => [keyOf(one), entryOf(one)]));
  const keys = [...entries.keys()];
  const timings = await timeSchemes(
    { core, nowMs },
    [...entries.values()].map((entry, i): Entry => ({ ...entry, label: String(i) })),
    { quick: true, steps: [...new Set(all.map(([, step]) => step))] },
  );
  const us: Times = (...requests) =>
    timings.find(({ label, step }) => keys[Number(label)] === keyOf(requests) && step === requests[1])!
      .bestUs;
  return new Map(
    needs.map(({ id, here, requests }) => {
      const backEnds = new Set(requests.flatMap(([config]) => schemeById(config.id).backEnd ?? []));
      return [id, { value: here(us), backEnds: [...backEnds] }];
    }),
  );
}
