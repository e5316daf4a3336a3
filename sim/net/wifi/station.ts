import type { Ns } from '../../engine/time.ts';
import type { FrameCounts, Reception } from '../link.ts';
import { newAntennas, NOBODY, type Antennas } from './antenna.ts';
import { newBackoff, type Backoff } from './backoff.ts';
import type { RadioConfig } from './config.ts';

export interface Datagram<Payload> {
  /** A node, or EVERYBODY. */
  to: number;
  bytes: number;
  priority: number;
  payload: Payload;
  queuedAt: Ns;
  frames: number;
  /** The number of frames that the sender has finished sending. */
  sent: number;
  /** The number of frames that the addressee has. After a lost ACK it is one more than `sent`. */
  arrived: number;
  /** Null for unicast. */
  reception: Reception | null;
}

export interface TransmitQueue<Payload> extends Backoff {
  /** The first datagram stays in the queue while it is being sent. */
  waiting: Datagram<Payload>[];
  frames: number;
}

interface Station<Payload> {
  queues: TransmitQueue<Payload>[];
  /** The queue whose frame is on the air or awaits its ACK, or NOBODY. */
  serving: number;
  /** When the node next wakes. A `link-turn` event at any other time is out of date and is ignored. */
  wakeAt: Ns;
}

export interface RadioState<Payload> {
  antennas: Antennas;
  stations: Station<Payload>[];
  /** By node. It is 0 only where no queue has a frame or a backoff, so that the others' frames can pass that node over. */
  contending: Uint8Array;
  counts: FrameCounts;
}

export function newRadio<Payload>(config: RadioConfig, seed: number, nodes: number): RadioState<Payload> {
  // A spread would give each queue a shape of its own in V8, and slow every frame.
  const newQueue = (node: number, queue: number): TransmitQueue<Payload> =>
    Object.assign(newBackoff(seed, node, queue), { waiting: [], frames: 0 });
  return {
    antennas: newAntennas(seed, nodes),
    stations: Array.from({ length: nodes }, (_, node) => ({
      queues: config.accessClasses ? [newQueue(node, 0), newQueue(node, 1)] : [newQueue(node, 0)],
      serving: NOBODY,
      wakeAt: Infinity,
    })),
    contending: new Uint8Array(nodes),
    counts: { broadcast: 0, unicast: 0, acknowledged: 0, abandoned: 0, bytes: 0 },
  };
}
