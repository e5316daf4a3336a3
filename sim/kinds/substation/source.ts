import type { Bytes } from '../../base/bytes.ts';
import type { Ns } from '../../engine/time.ts';
import type { Addressing } from '../../formats/iec61850/ethernet-frame.ts';
import type { Payloads } from './payload.ts';

/** What a bay's instruments show. */
export interface BayState {
  /** The faulted phase, from 0 to 2, or null. */
  faultedPhase: number | null;
  /** How many times that has changed, and when it last did. */
  changes: number;
  changedAt: Ns;
  faults: number;
}

export interface Publication {
  /** The PDU, and its restart time if it has one. */
  pdu: Bytes;
  /** Set if only a lane that authenticates sends the restart time, as with samples that have had no break. */
  securedOnly?: boolean;
  title: string;
  trips: boolean;
  /** The event that the message reports, counted from 1, and when it happened. Both are 0 before the first event. */
  event: number;
  eventAt: Ns;
  /** The gap to the next message. */
  nextInNs: Ns;
}

/** A publisher's stream of GOOSE or Sampled Values. */
export interface StreamSource {
  name: string;
  /** The gocbRef or svID of a captured stream. Its name is longer if other streams share this. */
  capturedId?: string;
  bay: number;
  /** Which of the bay's merging units publishes it; undefined for the relay. */
  unit?: number;
  addressing: Addressing;
  payloads: Payloads;
  /** This includes the restart time. */
  maxPduBytes: number;
  /** An upper estimate, for refusing runs that would never finish. */
  messages: number;
  /** The rate of its samples or heartbeats, which go on without any event. It is 0 if none is known. */
  steadyPerS: number;
  firstAt: Ns;
  /** Whether a change in its bay starts it afresh, at once, from index 0. */
  restartsOnChange: boolean;
  /** What the publisher may take the time to be, in seconds since 1970. Without this, its clock is the run's. */
  clocksAt?: (now: Ns) => number[];
  publish(index: number, bay: BayState): Publication;
}

/** Device 0 is the bay's relay. */
export const usualAddressing = (
  kind: Addressing['kind'],
  bay: number,
  device: number,
  priority: number,
): Addressing => ({
  kind,
  destination: Uint8Array.of(
    0x01,
    0x0c,
    0xcd,
    kind === 'sv' ? 0x04 : 0x01,
    0,
    4 * bay + Math.max(0, device - 1),
  ),
  // The second-lowest bit of the first byte marks an address as locally administered.
  source: Uint8Array.of(0x02, 0, 0, 0, bay + 1, device),
  appId: kind === 'sv' ? 0x4000 + 4 * bay + device : bay + 1,
  vlanId: 0,
  priority,
});
