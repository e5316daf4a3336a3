// The time between the safety messages that a vehicle verifies from one neighbour. A silence that lasts until the two
// part, or until the traffic ends, counts as a gap too. Otherwise a lane that verifies little would seem to have short gaps.
import { bisectLeft } from 'd3-array';
import { newHistogram, record, type Histogram } from '../../engine/histogram.ts';
import type { Ns } from '../../engine/time.ts';

const NEAR = 4;

/** A sender's latest safety message, and when each of its audience last verified one. An audience is in ascending order. */
export interface Latest {
  createdAt: Ns;
  audience: readonly number[];
  verifiedAt: Ns[];
}

export const newGapsState = (nodes: number) => ({
  senders: Array.from({ length: nodes }, (): Latest => ({ createdAt: 0, audience: [], verifiedAt: [] })),
  histogram: newHistogram(),
});
type GapsState = ReturnType<typeof newGapsState>;

/** Audiences change slowly, so a node's place in one is a good `guess` at its place in the next. */
function placeIn(audience: readonly number[], node: number, guess: number): number {
  for (let at = Math.max(0, guess - NEAR); at <= guess + NEAR && at < audience.length; at++)
    if (audience[at] === node) return at;
  const at = bisectLeft(audience, node);
  return audience[at] === node ? at : -1;
}

export class Gaps {
  constructor(
    private readonly state: GapsState,
    private readonly ledger: { counts(time: Ns): boolean },
  ) {}

  /** A new neighbour starts as if it had verified the message that went `intervalNs` before this one. */
  created(sender: number, audience: readonly number[], createdAt: Ns, intervalNs: Ns): void {
    const last = this.state.senders[sender]!;
    this.recordSilences(this.state.histogram, last, audience);
    const verifiedAt = audience.map(
      (node, i) => last.verifiedAt[placeIn(last.audience, node, i)] ?? createdAt - intervalNs,
    );
    this.state.senders[sender] = { createdAt, audience, verifiedAt };
  }

  /** `place` is the receiver's index in the message's audience. */
  verified(sender: number, receiver: number, place: number, createdAt: Ns, now: Ns): void {
    const { audience, verifiedAt } = this.state.senders[sender]!;
    const at = placeIn(audience, receiver, place);
    if (at < 0) return;
    if (this.ledger.counts(createdAt)) record(this.state.histogram, now - verifiedAt[at]!);
    verifiedAt[at] = now;
  }

  /** The gaps so far, with the silences that have not ended. */
  report(): Histogram {
    const histogram = structuredClone(this.state.histogram);
    for (const latest of this.state.senders) this.recordSilences(histogram, latest, []);
    return histogram;
  }

  /** Records the silence at each of a message's audience that has not verified it, and is not `staying`. */
  private recordSilences(
    histogram: Histogram,
    { createdAt, audience, verifiedAt }: Latest,
    staying: readonly number[],
  ): void {
    if (!this.ledger.counts(createdAt)) return;
    verifiedAt.forEach((at, i) => {
      if (at < createdAt && placeIn(staying, audience[i]!, i) < 0) record(histogram, createdAt - at);
    });
  }
}
