// Finds the processors that samples and heartbeats alone give more work than they can do. Their queues keep growing,
// which a short run may not show. Each message counts at the least that any of its stream took, so no burst counts.
import type { AuthSetup } from '../../auth/layer/contract.ts';
import { isVerified, type Delivery } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import type { Station } from './station.ts';

/** By stream and node, the least time that signing or verifying one message has taken. */
export type LeastTimes = (Ns | undefined)[][];

export const newLeastTimes = ({ streams }: Station): LeastTimes => streams.map(() => []);

export function noteTimes(least: LeastTimes, { streams }: Station, delivery: Delivery): void {
  const { stream, receiver, outcome, phases } = delivery;
  if (!isVerified(outcome)) return;
  const times = least[stream]!;
  const { sender } = streams[stream]!;
  times[sender] = Math.min(times[sender] ?? Infinity, phases!.sign);
  times[receiver] = Math.min(times[receiver] ?? Infinity, phases!.verify);
}

/** A device with engines is not judged, because the time of one message says little about the rate of a batch. */
export function overloadedProcessors(
  least: LeastTimes,
  { scene, sources }: Station,
  { hardware }: Pick<AuthSetup, 'hardware'>,
): string[] {
  const nsPerS: number[] = [];
  least.forEach((times, stream) =>
    times.forEach((ns, node) => (nsPerS[node] = (nsPerS[node] ?? 0) + ns! * sources[stream]!.steadyPerS)),
  );
  return nsPerS.flatMap((ns, node) => {
    const { cores = 1, engines = [] } = hardware?.[node] ?? {};
    return engines.length === 0 && ns > cores * 1e9 ? scene.devices[node]!.name : [];
  });
}
