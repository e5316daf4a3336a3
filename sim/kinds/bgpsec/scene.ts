// The graph as the page draws it.
import { CUSTOMER, PEER } from '../../net/as/graph.ts';
import type { BgpsecPlan } from './plan.ts';
import { SEGMENT_PAYLOAD_BYTES } from './wire.ts';

/** Of a larger graph, only the best connected ASes are drawn. */
export const MOST_DRAWN = 4000;

export interface GraphScene {
  kind: 'bgpsec';
  ases: number;
  /** By node, for those that are drawn. */
  asns: number[];
  tiers: number[];
  /** A provider and its customer, or two peers; `link` is the place of the `link-down` flag. */
  links: { link: number; a: number; b: number; peers: boolean }[];
  announcements: { at: number; owner: number }[];
  /** The longest update that fits one segment. */
  frameBytes: number;
}

export const sceneOf = ({ graph: { asns, tiers, edges }, announcements }: BgpsecPlan): GraphScene => ({
  kind: 'bgpsec',
  ases: asns.length,
  asns: asns.slice(0, MOST_DRAWN),
  tiers: tiers.slice(0, MOST_DRAWN),
  links: edges
    .filter(({ from, to }) => Math.max(from, to) < MOST_DRAWN)
    .filter(({ from, to, relation }) => relation === CUSTOMER || (relation === PEER && from < to))
    .map(({ id, from, to, relation }) => ({ link: id >> 1, a: from, b: to, peers: relation === PEER })),
  announcements: announcements.map(({ at, owner }) => ({ at, owner })),
  frameBytes: SEGMENT_PAYLOAD_BYTES,
});
