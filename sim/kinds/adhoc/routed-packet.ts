import type { Bytes } from '../../base/bytes.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import { withElapsed, type Phase } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import type { Envelope } from '../../net/routing/router.ts';
import type { FlowMessage } from './community.ts';

export const CHAIN_BYTES = 32;

/** A packet at a node, or between two. */
export interface RoutedPacket {
  packet: Packet<FlowMessage>;
  signed: boolean;
  /** The nodes that it has passed, from the source on. */
  passed: number[];
  /** All zeros unless the cryptography is real. */
  chain: Bytes;
  /** On a path in real bytes: whom the last signature names, and what it was added to. */
  signing?: { next: number; before: Bytes | null };
}

export interface Stop extends RoutedPacket {
  node: number;
  envelope?: Envelope;
}

export const leaving = ({ packet, signed, passed, chain, signing, node }: Stop): RoutedPacket => ({
  packet,
  signed,
  passed: [...passed, node],
  chain,
  signing,
});

/** Books to `phase` the part of the packet's age at `time` that is not accounted for yet. */
export function spent<Kind extends RoutedPacket>(parcel: Kind, phase: Phase, time: Ns): Kind {
  const { message, authenticator } = parcel.packet;
  const phases = withElapsed(parcel.packet.phases, phase, time - message.createdAt);
  return { ...parcel, packet: { message, authenticator, phases } };
}
