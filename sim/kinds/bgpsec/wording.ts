// BGPsec's results in words, for the verdict, the tables and the charts.
import { duration, listed, number, plural } from '../../base/wording.ts';
import type { LaneTable } from '../../run/kind.ts';
import type { LaneResult } from '../../run/result.ts';
import type { BgpsecResult } from './measures.ts';

type BgpsecLane = LaneResult & BgpsecResult;

/** The path lengths from which one lane's signatures become, and stay, shorter than another's. */
export function crossovers(all: BgpsecLane[]): { shorter: string; longer: string; hops: number }[] {
  const lanes = bySizes(all).filter(({ verifies }) => verifies !== 'never');
  return lanes.flatMap((lane) =>
    lanes.flatMap((other) => {
      const last = lane.pathBytes.findLastIndex(
        ({ signatures }, i) => signatures >= other.pathBytes[i]!.signatures,
      );
      const from = last >= 0 && lane.pathBytes[last + 1];
      return from ? [{ shorter: lane.label, longer: other.label, hops: from.hops }] : [];
    }),
  );
}

/** Keeps only the first of any lanes whose signatures have the same sizes. */
export function bySizes(lanes: BgpsecLane[]): BgpsecLane[] {
  const sizes = lanes.map(({ pathBytes }) => JSON.stringify(pathBytes));
  return lanes.filter((_, i) => sizes.indexOf(sizes[i]!) === i);
}

function quickest(lanes: BgpsecLane[], what: string, figure: (lane: BgpsecLane) => number | null): string[] {
  // A lane that leaves updates unsent settles sooner only because it does less.
  const timed = lanes.filter(
    (lane) => lane.verifies !== 'never' && lane.converged && lane.tooLong === 0 && figure(lane),
  );
  const [first, ...rest] = timed.sort((a, b) => figure(a)! - figure(b)!);
  const said = (lane: BgpsecLane) => `${duration(figure(lane)!)} with ${lane.label}`;
  if (!first) return [];
  return [`${what} ${rest.length > 0 ? `between ${said(first)} and ${said(rest.at(-1)!)}` : said(first)}.`];
}

/** Lanes that accept an attack are left out, because the verdict already names them. */
const isHijackedBriefly = ({ hijack, attacks }: BgpsecLane) =>
  hijack.forUs.max !== null && attacks.every(({ accepted }) => accepted === 0);

export const harmBeforeChecks = (lanes: BgpsecLane[]): string | undefined =>
  lanes.some(isHijackedBriefly) ? 'Lazy routers use the false route until its check fails.' : undefined;

function hijacks(lanes: BgpsecLane[]): string[] {
  const said = lanes
    .filter(isHijackedBriefly)
    .map(
      ({ label, hijack }) =>
        `${plural(hijack.routers, 'router')} for up to ${duration(hijack.forUs.max!)} under ${label}`,
    );
  return said.length > 0 ? [`The false route is used by ${listed(said)}.`] : [];
}

function unsentUpdates({ label, tooLong, pathBytes }: BgpsecLane): string {
  const first = pathBytes.find(({ fits }) => !fits);
  const paths = first ? `a path of ${plural(first.hops, 'signer')}` : 'a long path';
  return `With ${label}, ${paths} does not fit a BGP message, which leaves ${plural(tooLong, 'update')} unsent.`;
}

export function remarks(lanes: BgpsecLane[]): string[] {
  const named = (which: (lane: BgpsecLane) => boolean, sentence: (names: string) => string) =>
    lanes.some(which) ? [sentence(listed(lanes.filter(which).map(({ label }) => label)))] : [];
  const times = lanes.some(({ recoveryUs }) => recoveryUs)
    ? quickest(lanes, 'Recovering from a link failure takes', ({ recoveryUs }) => recoveryUs)
    : quickest(lanes, 'Converging takes, on average,', ({ convergenceUs }) => convergenceUs.mean);
  return [
    ...hijacks(lanes),
    ...lanes.filter(({ tooLong }) => tooLong > 0).map(unsentUpdates),
    ...times,
    ...named(
      ({ converged }) => !converged,
      (names) => `With ${names}, the run ends before routes have settled.`,
    ),
    ...named(
      ({ mustVerifyFirst }) => mustVerifyFirst,
      (names) => `${names} must verify before signing, and so cannot be lazy.`,
    ),
  ];
}

const ROUTING: LaneTable<BgpsecResult> = {
  caption: 'Routing',
  columns: {
    verifies: ({ verifies }) => verifies,
    convergence: 'convergenceUs.mean',
    recovery: 'recoveryUs',
    'peak backlog': 'peakBacklog',
    'in use unverified': 'unverifiedUse.forUs.mean',
    'at most': 'unverifiedUse.forUs.max',
    'key fetches': 'keyFetches',
  },
};

const SIZES: LaneTable<BgpsecResult> = {
  caption: 'Signature bytes',
  columns: Object.fromEntries(
    [1, 2, 4, 7, 12].map((hops) => [
      plural(hops, 'signer'),
      (lane) => number(lane.pathBytes[hops - 1]!.signatures),
    ]),
  ),
};

const HIJACKS: LaneTable<BgpsecResult> = {
  caption: 'Hijacks',
  columns: {
    routers: 'hijack.routers',
    'routes at the end': 'hijack.atEnd',
    'mean time': 'hijack.forUs.mean',
    longest: 'hijack.forUs.max',
  },
};

export const tables = (lanes: BgpsecLane[]) =>
  lanes.some(({ hijack }) => hijack.routers > 0) ? [ROUTING, SIZES, HIJACKS] : [ROUTING, SIZES];
