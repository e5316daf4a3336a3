import { addPhases, isVerified, OUTCOMES, PHASES, totalOf, type Delivery, type Outcome } from './delivery.ts';
import { absorb, newDigest } from './digest.ts';
import { newHistogram, record } from './histogram.ts';

/** How many deliveries failed in one way. */
export interface Cause {
  outcome: Outcome;
  cause: string;
  count: number;
}

/** The running totals of one lane. Their size does not grow with the length of the run. */
export const newTally = (streams: number) => ({
  streams: Array.from({ length: streams }, () => ({
    sent: 0,
    expected: 0,
  })),
  /** By stream, and then in the order of `OUTCOMES`. */
  outcomes: new Float64Array(streams * OUTCOMES.length),
  /** By stream, the longest latency, or −1 while nothing is verified. */
  worstNs: new Float64Array(streams).fill(-1),
  causes: [] as Cause[],
  latency: newHistogram(),
  /** Latencies since the last point of the time series. */
  recent: newHistogram(),
  phaseSums: new Float64Array(PHASES.length),
  verifiedPayloadBytes: 0,
  digest: newDigest(),
});
export type Tally = ReturnType<typeof newTally>;

export function countMessage(tally: Tally, stream: number, receivers: number): void {
  tally.streams[stream]!.sent++;
  tally.streams[stream]!.expected += receivers;
}

export function countCause(causes: Cause[], outcome: Outcome, cause: string): void {
  const known = causes.find((entry) => entry.cause === cause && entry.outcome === outcome);
  if (known) known.count++;
  else causes.push({ outcome, cause, count: 1 });
}

export function countDelivery(tally: Tally, delivery: Delivery): void {
  const { stream, outcome, cause, phases, createdAt, settledAt } = delivery;
  const kind = OUTCOMES.findIndex((one) => one === outcome);
  tally.outcomes[stream * OUTCOMES.length + kind]!++;

  absorb(tally.digest, delivery.receiver * OUTCOMES.length + kind);
  absorb(tally.digest, createdAt);
  absorb(tally.digest, settledAt);
  absorb(tally.digest, delivery.payloadBytes + delivery.authBytes);

  if (cause !== undefined) countCause(tally.causes, outcome, cause);

  if (!phases || !isVerified(outcome)) return;
  const latency = settledAt - createdAt;
  const sum = totalOf(phases);
  if (sum !== latency) throw new Error(`Phases add up to ${sum} ns, but the latency is ${latency} ns`);
  addPhases(tally.phaseSums, phases);
  record(tally.latency, latency);
  record(tally.recent, latency);
  if (latency > tally.worstNs[stream]!) tally.worstNs[stream] = latency;
  tally.verifiedPayloadBytes += delivery.payloadBytes;
}
