// Splits the transfer time of each stream that has a class into the shares of IEC 61850-10, 7.2.1.
import { greatest, max, sum } from 'd3-array';
import { duration, durationOrDash, listed, number } from '../../base/wording.ts';
import { isVerified, tabulate, type Delivery } from '../../engine/delivery.ts';
import { fromUs, toUs } from '../../engine/time.ts';
import type { LaneTable } from '../../run/kind.ts';
import { metric, type LaneMetric } from '../../run/metrics.ts';
import { missesOf } from '../../run/misses.ts';
import type { LaneResult } from '../../run/result.ts';
import type { Station } from './station.ts';
import { CLASS_MS, CLASSES, classOf, type TransferClass } from './transfer-classes.ts';

const BUDGET_PERCENT = { sender: 40, network: 20, receiver: 40 };
export type Part = keyof typeof BUDGET_PERCENT;
export const PARTS = Object.keys(BUDGET_PERCENT) as Part[];

const budgetOf = (of: TransferClass, part: Part) => 10 * CLASS_MS[of] * BUDGET_PERCENT[part];

export interface Share {
  /** The longest among the verified deliveries; null if there were none. */
  worstUs: number | null;
  budgetUs: number;
  /** How many verified deliveries took longer than the budget. */
  over: number;
}

type TransferTime = { stream: string; class: TransferClass } & Record<Part, Share>;

export interface TransferResult {
  /** One for each stream that has a class. Results of version 0.1.0 lack the key. */
  transferTimes?: TransferTime[];
}

/** By stream. */
export const newTransferState = ({ scenario, scene, streams }: Station): (TransferTime | undefined)[] =>
  scene.routes.map(({ deadlineMs = scenario.deadlineMs }, i) => {
    const of = classOf(deadlineMs);
    return (
      of && {
        stream: streams[i]!.name,
        class: of,
        ...tabulate(PARTS, (part): Share => ({ worstUs: null, budgetUs: budgetOf(of, part), over: 0 })),
      }
    );
  });

/** The `network` phase includes the protocol stack at both ends, which the standard counts for the devices. */
export function countShares(times: TransferTime, { outcome, phases }: Delivery, stackDelayUs: number): void {
  if (!isVerified(outcome)) return;
  const { wait, sign, network, held, queue, verify } = phases!;
  const stack = fromUs(stackDelayUs);
  const shares = {
    sender: wait + sign + stack,
    network: network - 2 * stack,
    receiver: stack + held + queue + verify,
  };
  for (const part of PARTS) {
    const [share, us] = [times[part], toUs(shares[part])];
    share.worstUs = Math.max(us, share.worstUs ?? 0);
    if (us > share.budgetUs) share.over++;
  }
}

const timesOf = ({ transferTimes = [] }: TransferResult) => transferTimes;

/** The share of the stream that used the most of its budget; undefined if nothing was verified. */
export function tightestShare(lane: TransferResult, part: Part) {
  const shares = timesOf(lane).flatMap((times) => {
    const { worstUs, budgetUs } = times[part];
    return worstUs === null ? [] : { class: times.class, worstUs, budgetUs, used: worstUs / budgetUs };
  });
  return greatest(shares, ({ used }) => used);
}

export const transferMetrics: LaneMetric<TransferResult>[] = PARTS.map((part) => ({
  ...metric(`budgetUsed.${part}`, `Most of the ${part}’s budget used`, 'share', 'lower'),
  compute: (lane) => tightestShare(lane, part)?.used ?? null,
}));

/** One table for each class in use. */
export const transferTables = ([first]: TransferResult[]): LaneTable<TransferResult>[] =>
  CLASSES.filter((of) => timesOf(first!).some((times) => times.class === of)).map((of) => ({
    caption: `Worst shares of ${of}, ${duration(1000 * CLASS_MS[of])}`,
    columns: Object.fromEntries(
      PARTS.map((part) => [
        `${part}, of ${duration(budgetOf(of, part))}`,
        (lane) => {
          const shares = timesOf(lane).flatMap((times) => (times.class === of ? times[part] : []));
          const over = sum(shares, (share) => share.over);
          const worst = durationOrDash(max(shares, ({ worstUs }) => worstUs) ?? null);
          return over > 0 ? `${worst} (${number(over)} over)` : worst;
        },
      ]),
    ),
  }));

/** Names the budgets that a lane exceeds although it meets its deadline. The verdict explains the other lanes. */
export const transferRemarks = (lanes: (LaneResult & TransferResult)[]): string[] =>
  lanes.flatMap((lane) => {
    const excesses = PARTS.flatMap((part) => {
      const share = tightestShare(lane, part);
      return share && share.used > 1
        ? `the ${part} takes up to ${duration(share.worstUs)}, where ${share.class} allows it ${duration(share.budgetUs)}`
        : [];
    });
    return excesses.length > 0 && missesOf(lane).missed === 0
      ? `${lane.label} is on time, but ${listed(excesses)}.`
      : [];
  });
