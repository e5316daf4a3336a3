// The AS graph of a scenario: generated, or from a file.
import { under } from '../../base/input-error.ts';
import { clamp } from '../../base/math.ts';
import { generateGraph } from '../../net/as/generate.ts';
import type { AsGraph } from '../../net/as/graph.ts';
import { holding, type Attachments } from '../../run/attachments.ts';
import type { Bgpsec } from './params.ts';

/** Time for a hub to sign for one neighbour, a few times over. */
const SECONDS_PER_NEIGHBOR = 0.04;
const LINKS_WORTH_TWO_ANNOUNCEMENTS = 100_000;

/** An announcement takes about as long as the best connected AS needs to sign it for all its neighbours. */
export function keysForGraph({ out, edges }: AsGraph) {
  const spanS = clamp(Math.ceil(SECONDS_PER_NEIGHBOR * out[0]!.length), 2, 1200);
  const announcements = edges.length / 2 > LINKS_WORTH_TWO_ANNOUNCEMENTS ? 1 : 2;
  return {
    announcements,
    durationS: announcements * spanS,
    drainS: spanS,
    deadlineMs: Math.min(60_000, 500 * spanS),
  };
}

export function topologyOf({ topology, ases, seed }: Bgpsec, attachments: Attachments) {
  if (topology === undefined) return { graph: generateGraph(ases, seed), notes: [] };
  return under(['topology'], () => holding('map of AS relationships', attachments.get(topology)!));
}
