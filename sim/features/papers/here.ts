// A paper's comparisons, timed on this machine.
import type { Core } from '../../../wasm/index.ts';
import { schemeById } from '../../auth/registry.ts';
import { timeSchemes } from '../bench/suites/schemes.ts';
import type { Entry } from '../bench/suites/schemes/subjects.ts';
import type { Measured } from './judge.ts';
import { claimsOf, type Paper, type Times } from './paper.ts';

type Asked = Parameters<Times>;

const entryOf = ([entrant, , workload]: Asked) => ({ ...entrant, ...workload, label: undefined });
const keyOf = (asked: Asked) => JSON.stringify(entryOf(asked));

/** By claim. */
export async function measure(paper: Paper, core: Core, nowMs: () => number): Promise<Map<string, Measured>> {
  // A dry run of each claim shows which times it needs.
  const needs = claimsOf(paper).flatMap(({ id, here }) => {
    const asked: Asked[] = [];
    here?.((...one) => asked.push(one));
    return here ? { id, here, asked } : [];
  });
  const all = needs.flatMap(({ asked }) => asked);
  const entries = new Map(all.map((one) => [keyOf(one), entryOf(one)]));
  const keys = [...entries.keys()];
  const timings = await timeSchemes(
    { core, nowMs },
    [...entries.values()].map((entry, i): Entry => ({ ...entry, label: String(i) })),
    { quick: true, steps: [...new Set(all.map(([, step]) => step))] },
  );
  const us: Times = (...asked) =>
    timings.find(({ label, step }) => keys[Number(label)] === keyOf(asked) && step === asked[1])!.bestUs;
  return new Map(
    needs.map(({ id, here, asked }) => {
      const backEnds = new Set(asked.flatMap(([entrant]) => schemeById(entrant.id).backEnd ?? []));
      return [id, { value: here(us), backEnds: [...backEnds] }];
    }),
  );
}
