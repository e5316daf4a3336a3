// The time between the safety messages that a vehicle verifies from one neighbour. A silence that lasts until the two
// part, or until the traffic ends, counts as a gap too. Otherwise a lane that verifies little would seem to have short gaps.
import { placeIn } from '../../engine/by-node.ts';
import { newHistogram, record, type Histogram } from '../../engine/histogram.ts';
import type { Ns } from '../../engine/time.ts';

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

export class Gaps {
  constructor(
    private readonly state: GapsState,
    private readonly ledger: { counts(time: Ns): boolean },
  ) {}

  /** A new neighbour starts as if it had verified the message that went `intervalNs` before this one. */
  created(sender: number, audience: readonly number[], createdAt: Ns, intervalNs: Ns): void {
    const last = this.state.senders[sender]!;
    let { verifiedAt } = last;
    if (audience !== last.audience) {
      verifiedAt = new Array<Ns>(audience.length);
      let at = 0;
      for (let i = 0; i < audience.length; i++) {
        const node = audience[i]!;
        while (at < last.audience.length && last.audience[at]! < node) this.part(last, at++);
        const stays = at < last.audience.length && last.audience[at] === node;
        verifiedAt[i] = stays ? last.verifiedAt[at++]! : createdAt - intervalNs;
      }
      while (at < last.audience.length) this.part(last, at++);
    }
    this.state.senders[sender] = { createdAt, audience, verifiedAt };
  }

  /** `place` is the receiver's index in the message's audience. Audiences change slowly, so it is near that in the latest. */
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
    for (const latest of this.state.senders)
      latest.audience.forEach((_, at) => this.part(latest, at, histogram));
    return histogram;
  }

  /** Records the silence at one of a message's audience, unless it has verified that message. */
  private part({ createdAt, verifiedAt }: Latest, at: number, histogram = this.state.histogram): void {
    const silence = createdAt - verifiedAt[at]!;
    if (silence > 0 && this.ledger.counts(createdAt)) record(histogram, silence);
  }
}
