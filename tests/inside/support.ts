import { validate } from '../../sim/base/validate.ts';
import { openSubject } from '../../sim/features/inside/look.ts';
import { loadCore } from '../../wasm/index.ts';
import { insideAddress } from '../../web/platform/links/inside-address.ts';
import { tourOf } from '../../sim/features/inside/steps/tour.ts';
import { observed, packetsIn } from '../scenarios/support.ts';

export const readAddress = (topic, params) => validate(insideAddress, { ...params, detail: topic });

/** Looks at the last message of a scenario's first lane, as the address's parameters ask. */
export async function openLast(scenario) {
  const { run, seen } = observed(scenario, { seekable: true });
  const { message } = packetsIn(seen[0]).at(-1);
  const look = await openSubject(await loadCore(), { topic: 'any', message: { ...message, lane: 0 } }, run);
  return (params = {}) => look(readAddress('any', params).changes);
}

/** The flips on which the walk, or the list of checks in its last step, differs from the verifier. */
export function disagreements(look, flips) {
  const verdicts = new Set();
  const wrong = flips.filter((flip) => {
    const seen = look({ flip });
    verdicts.add(seen.verdict);
    return seen.walk.check !== seen.verdict || tourOf(seen).at(-1).holds.at(-1) !== (seen.verdict === 'ok');
  });
  return { wrong, verdicts: [...verdicts] };
}
