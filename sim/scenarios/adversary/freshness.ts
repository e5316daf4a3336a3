// The application's own defence against replay. It looks only at messages that the scheme has accepted.
import type { Judgement } from '../../auth/packet.ts';
import { OUT_OF_DATE, type Message } from '../../auth/protocol.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import { isAttack, type Timed } from './params.ts';

/** What one receiver keeps about one stream. */
export type Memory = readonly number[];

/** The memory once the message is taken in, or why it is refused. */
export type Ruling = Memory | (typeof OUT_OF_DATE)[number];

/** By stream and node. */
export type FreshnessState = Map<string, Memory>;

/** As in IPsec, a message may be overtaken by this many. */
const WINDOW = 64;

/** Keeps the highest counts accepted, in rising order. */
export function countWindow(seen: Memory = [], count: number): Ruling {
  if (seen.includes(count) || (seen.length === WINDOW && count < seen[0]!)) return 'replay';
  return [...seen, count].sort((a, b) => a - b).slice(-WINDOW);
}

/** It is there to stop an adversary, so it refuses nothing before the first attack, and rests if there is none. */
export class Freshness<Own extends Message> {
  private readonly isOn: boolean;
  private readonly from: Ns;

  constructor(
    { freshnessCheck, interventions }: { freshnessCheck: boolean; interventions: Timed[] },
    private readonly state: FreshnessState,
    private readonly clock: { readonly now: Ns },
    private readonly rule: (memory: Memory | undefined, judgement: Judgement<Own>) => Ruling,
  ) {
    this.isOn = freshnessCheck;
    this.from = Math.min(...interventions.filter(isAttack).map(({ atS }) => fromS(atS)));
  }

  /** Switching the check off also overrules a scheme that has one of its own. */
  overrule(judgement: Judgement<Own>): Judgement<Own> {
    if (this.isOn || !OUT_OF_DATE.some((cause) => cause === judgement.cause)) return judgement;
    return { ...judgement, result: 'accepted', cause: undefined };
  }

  review(judgement: Judgement<Own>): Judgement<Own> {
    if (!this.isOn) return this.overrule(judgement);
    if (this.from === Infinity || judgement.result !== 'accepted') return judgement;
    const key = `${judgement.message.stream}/${judgement.node}`;
    const ruling = this.rule(this.state.get(key), judgement);
    if (typeof ruling !== 'string') this.state.set(key, ruling);
    else if (this.clock.now >= this.from) return { ...judgement, result: 'rejected', cause: ruling };
    return judgement;
  }
}
