// A run's frames as a pcap file, as they leave their senders.
import type { Bytes } from '../base/bytes.ts';
import { InputError } from '../base/input-error.ts';
import type { Ns } from '../engine/time.ts';
import { pcapHeader, pcapRecord } from '../formats/capture/pcap.ts';
import type { Setup } from './setup.ts';
import type { Sending, TraceEvent } from './trace-events.ts';

/** The run's cryptography must be real. */
export function recordPcap({ plan, scenario, lanes, startMs }: Setup) {
  const capture = plan.capture?.bind(plan);
  if (!capture) throw new InputError(`--pcap: a ${scenario.kind} scenario has no Ethernet frames to write`);

  const taggers = lanes.map(() => plan.newTagger?.() ?? ((frame: Bytes) => [frame]));
  const pending: { at: Ns; bytes: Bytes }[] = [{ at: -1, bytes: pcapHeader() }];
  return {
    observe: (lane: number, seen: TraceEvent | Sending): void => {
      if (seen.type !== 'sent') return;
      const { delayNs, frames } = capture(seen.sent, seen.sequence, lanes.length > 1 ? lane : undefined);
      const at = seen.from + delayNs;
      for (const frame of frames.flatMap(taggers[lane]!))
        pending.push({ at, bytes: pcapRecord(startMs, at, frame) });
    },
    /** The file's next bytes. Call it only when all lanes have reached the same time, so that frames come out in order. */
    drain: () =>
      pending
        .splice(0)
        .sort((a, b) => a.at - b.at)
        .map(({ bytes }) => bytes),
  };
}
