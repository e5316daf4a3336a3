// The application's own defence against replay. It looks only at messages that the scheme has accepted, and
// its rule is the same whether or not the scenario has an attack.
import { bisectRight } from 'd3-array';
import type { Judgement } from '../../auth/layer/packet.ts';
import { OUT_OF_DATE, type Message } from '../../auth/protocol.ts';
import { newByNode, setAt, valueAt, type ByNode } from '../../engine/by-node.ts';
import type { Ns } from '../../engine/time.ts';

/** What one receiver keeps about one stream. */
export type Memory = readonly number[];

/**
 * The memory after the message is accepted, or why it is refused. `behind` means that a later message has been
 * accepted, and the memory does not say whether this one has.
 */
export type Ruling = Memory | (typeof OUT_OF_DATE)[number] | 'behind' | 'malformed';

/** A rule may read only the message's bytes, which are what the scheme has authenticated. */
type Rule<Own> = (memory: Memory | undefined, message: Own, arrivedAt: Ns) => Ruling;

/** It is never changed, because the receivers that have accepted the same messages share one. */
interface Progress {
  memory: Memory;
  /** When the newest of the accepted messages arrived. */
  arrivedAt: Ns;
  /** A second memory, of the messages that arrived before a later one and were verified after it. */
  overtaken?: Memory;
}

/** By stream. `latest` is the progress that a receiver made last. */
export type FreshnessState = ({ receivers: ByNode<Progress>; latest: Progress | undefined } | undefined)[];

function sameMemory(a: Memory, b: Memory): boolean {
  if (a.length !== b.length) return false;
  for (let i = a.length - 1; i >= 0; i--) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * For a stream that arrives in order: why a message is not new, if it is not. The first number is the most
 * significant.
 */
export function notAfter(last: Memory, position: Memory): 'replay' | 'behind' | undefined {
  for (let i = 0; i < position.length; i++)
    if (position[i] !== last[i]) return position[i]! < last[i]! ? 'behind' : undefined;
  return 'replay';
}

/** Beyond this many gaps among the counts accepted, the oldest gap is closed. */
const MOST_GAPS = 1024;

/** For a stream that may arrive in any order. The memory lists where each run of accepted counts starts and ends. */
export function acceptOnce(runs: Memory = [], count: number): Ruling {
  const at = bisectRight(runs, count);
  if (at % 2 === 1) return 'replay';
  const joinsEarlier = runs[at - 1] === count;
  const joinsLater = runs[at] === count + 1;
  if (joinsEarlier && !joinsLater) return runs.with(at - 1, count + 1);
  const next = runs.slice();
  next.splice(
    at - Number(joinsEarlier),
    Number(joinsEarlier) + Number(joinsLater),
    ...(joinsEarlier ? [] : [count]),
    ...(joinsLater ? [] : [count + 1]),
  );
  if (next.length > 2 * (MOST_GAPS + 1)) next.splice(1, 2);
  return next;
}

export class Freshness<Own extends Message> {
  /** The last acceptance. The receivers of a broadcast mostly start from the same progress, and so repeat it. */
  private accepted?: { message: Own; before: Progress | undefined; after: Progress };

  constructor(
    private readonly isOn: boolean,
    private readonly state: FreshnessState,
    private readonly clock: { readonly now: Ns },
    private readonly rule: Rule<Own>,
  ) {}

  /** Switching the check off also overrules a scheme that has one of its own. */
  overrule(judgement: Judgement<Own>): Judgement<Own> {
    if (this.isOn || !OUT_OF_DATE.some((cause) => cause === judgement.cause)) return judgement;
    return { ...judgement, result: 'accepted', cause: undefined };
  }

  /**
   * A scheme may hold a message until its key arrives, while a later one passes. It is then accepted and marked
   * `overtaken`, since the state that it reports is no longer the latest. An unreadable message is rejected even
   * with the check off.
   */
  review(authenticated: Judgement<Own>): Judgement<Own> & { overtaken?: true } {
    const judgement = this.overrule(authenticated);
    if (judgement.result !== 'accepted') return judgement;
    const { message, node, phases } = judgement;
    const arrivedAt = this.clock.now - phases.held - phases.queue - phases.verify;
    while (this.state.length <= message.stream) this.state.push(undefined);
    const stream = (this.state[message.stream] ??= { receivers: newByNode(), latest: undefined });
    const progress = valueAt(stream.receivers, node);
    const { accepted } = this;
    if (
      accepted?.message === message &&
      accepted.before === progress &&
      accepted.after.arrivedAt === arrivedAt
    ) {
      setAt(stream.receivers, node, accepted.after);
      return judgement;
    }
    const ruling = this.rule(progress?.memory, message, arrivedAt);
    if (!this.isOn && ruling !== 'malformed') return judgement;
    if (typeof ruling !== 'string') {
      const overtaken = progress?.overtaken;
      let { latest } = stream;
      if (
        latest?.arrivedAt !== arrivedAt ||
        latest.overtaken !== overtaken ||
        !sameMemory(latest.memory, ruling)
      )
        latest = stream.latest = { memory: ruling, arrivedAt, overtaken };
      setAt(stream.receivers, node, latest);
      this.accepted = { message, before: progress, after: latest };
      return judgement;
    }
    if (ruling === 'behind' && arrivedAt < progress!.arrivedAt) {
      const overtaken = this.rule(progress!.overtaken, message, arrivedAt);
      if (typeof overtaken !== 'string') {
        setAt(stream.receivers, node, {
          memory: progress!.memory,
          arrivedAt: progress!.arrivedAt,
          overtaken,
        });
        return { ...judgement, overtaken: true };
      }
    }
    return { ...judgement, result: 'rejected', cause: ruling === 'behind' ? 'replay' : ruling };
  }
}
