import type { Bytes } from '../../base/bytes.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import { withElapsed, type Phase } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import type { Envelope } from '../../net/routing/router.ts';
import type { FlowMessage } from './plan.ts';

export const CHAIN_BYTES = 32;

/** A packet at a node, or between two. */
export interface RoutedPacket {
  packet: Packet<FlowMessage>;
  signed: boolean;
  /** The nodes that it has passed, from the source on. */
  passed: number[];
  /** All zeros unless the cryptography is real. */
  chain: Bytes;
  /**
   * Set on a signed path with real bytes. It holds the next node that the last signature names, and the aggregate
   * before that signature.
   */
  signing?: { next: number; before: Bytes | null };
}

export interface PacketAtNode extends RoutedPacket {
  node: number;
  envelope?: Envelope;
}

export const leaving = ({ packet, signed, passed, chain, signing, node }: PacketAtNode): RoutedPacket => ({
  packet,
  signed,
  passed: [...passed, node],
  chain,
  signing,
});

/** This is written out because it runs at every hop, where a spread is many times slower. */
export const atNode = (
  { signed, passed, chain, signing }: Omit<RoutedPacket, 'packet'>,
  packet: Packet<FlowMessage>,
  node: number,
  envelope?: Envelope,
): PacketAtNode => ({ packet, signed, passed, chain, signing, node, envelope });

export const withPacket = (stop: PacketAtNode, packet: Packet<FlowMessage>): PacketAtNode =>
  atNode(stop, packet, stop.node, stop.envelope);

/** Adds to `phase` the part of the packet's age at `time` that its phases do not explain yet. */
export const withTimeIn = (
  { message, authenticator, phases }: Packet<FlowMessage>,
  phase: Phase,
  time: Ns,
): Packet<FlowMessage> => ({
  message,
  authenticator,
  phases: withElapsed(phases, phase, time - message.createdAt),
});
