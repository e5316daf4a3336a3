// The receiver's side of IEEE 1609.2's certificate-or-digest policy. A message under a certificate that has not been
// checked yet is held until it has been, or until it goes stale.
import type { PacketJob, Received } from '../../auth/layer/contract.ts';
import type { Work } from '../../auth/work.ts';
import { newByNode, setAt, valueAt, type ByNode } from '../../engine/by-node.ts';
import { fromMs } from '../../engine/time.ts';
import type { RoadContext, RoadMessage } from './road.ts';

/** On-board logs show 93 bytes added to an ECDSA message with a digest, of which the signature takes 64. */
const ENVELOPE_BYTES = 29;
/** A fragment's number, and the count of fragments. */
const FRAGMENT_HEADER_BYTES = 2;

interface UnknownCertificate {
  checking: boolean;
  fragments?: Set<number>;
  held: Received<RoadMessage>[];
}

/** By sender. `known` has the latest pseudonym that each node has checked, and `unknown` goes by `keyOf`. */
export type CertificatesState = { known: ByNode<number>; unknown: Map<number, UnknownCertificate> }[];

/** A node, and a certificate that it has met. */
interface Meeting {
  node: number;
  sender: number;
  pseudonym: number;
}

/** A packet has gone stale. `nodes` are those that had to hold it when it arrived. */
export interface CertificateEvent {
  type: 'certificate-overdue';
  message: RoadMessage;
  nodes: number[];
}

export const newCertificatesState = (nodes: number): CertificatesState =>
  Array.from({ length: nodes }, () => ({ known: newByNode(), unknown: new Map() }));

export const usesCertificates = ({ certificate, plan }: RoadContext): boolean =>
  certificate !== null && plan.scenario.certificateEvery !== 0;

export const fragmentsIn = ({ params, plan }: RoadContext): number =>
  (params.certificateFragments as number | undefined) ?? plan.scenario.certificateFragments;

export class Certificates {
  private readonly inUse: boolean;
  private readonly envelopeBytes: number;

  constructor(
    private readonly context: RoadContext<CertificateEvent>,
    private readonly state: CertificatesState,
  ) {
    this.inUse = usesCertificates(context);
    this.envelopeBytes = context.scheme.capabilities.proves === 'nothing' ? 0 : ENVELOPE_BYTES;
  }

  get works(): Work[] {
    return this.inUse ? this.context.certificate!.works : [];
  }

  /** What the message carries besides its payload and authenticator. */
  bytesFor({ withCertificate, fragment }: RoadMessage): number {
    if (!withCertificate) return this.envelopeBytes;
    const { bytes } = this.context.certificate!;
    if (fragment === undefined) return this.envelopeBytes + bytes;
    return this.envelopeBytes + FRAGMENT_HEADER_BYTES + Math.ceil(bytes / fragmentsIn(this.context));
  }

  /** Has the node verify a packet that has just arrived. Returns false if the node must hold it instead. */
  verify(node: number, job: PacketJob<RoadMessage>): boolean {
    const { message } = job.packet;
    if (this.inUse && (valueAt(this.stateOf(message).known, node) ?? -1) < message.pseudonym) {
      this.hold(node, job.packet);
      return false;
    }
    this.context.auth.verifyJob(node, job);
    return true;
  }

  /** Call this once for each broadcast, with the nodes that hold it. */
  awaitStale(message: RoadMessage, nodes: number[]): void {
    const { clock, plan } = this.context;
    if (nodes.length > 0)
      clock.at(clock.now + fromMs(plan.scenario.staleMs), { type: 'certificate-overdue', message, nodes });
  }

  checked({ node, sender, pseudonym }: Meeting): void {
    const { known, unknown } = this.state[sender]!;
    const key = this.keyOf(node, pseudonym);
    const { held } = unknown.get(key)!;
    unknown.delete(key);
    setAt(known, node, Math.max(pseudonym, valueAt(known, node) ?? 0));
    for (const packet of held) this.context.auth.verify(node, packet, packet.arrivedAt);
  }

  /** Packets go stale in the order in which they arrived, so a node that still holds this one has it first. */
  handle({ message, nodes }: CertificateEvent): void {
    const { unknown } = this.stateOf(message);
    for (const node of nodes) {
      const key = this.keyOf(node, message.pseudonym);
      const awaited = unknown.get(key);
      if (!awaited) continue;
      const { held, checking, fragments } = awaited;
      held.shift();
      if (held.length === 0 && !checking && !fragments) unknown.delete(key);
      this.context.ledger.abandon(message, node, checking ? 'stale-in-queue' : 'no-certificate');
    }
  }

  private hold(node: number, packet: Received<RoadMessage>): void {
    const { auth, certificate } = this.context;
    const { sender, pseudonym, withCertificate, fragment } = packet.message;
    const { unknown } = this.state[sender]!;
    const key = this.keyOf(node, pseudonym);
    let awaited = unknown.get(key);
    if (awaited) awaited.held.push(packet);
    else unknown.set(key, (awaited = { checking: false, fragments: undefined, held: [packet] }));
    // Fragments are kept from one cycle to the next.
    const isComplete =
      fragment === undefined
        ? withCertificate
        : (awaited.fragments ??= new Set()).add(fragment).size === fragmentsIn(this.context);
    if (isComplete)
      awaited.checking ||= auth.scenarioJob(node, certificate!.checkWork, { node, sender, pseudonym });
  }

  private stateOf({ sender }: RoadMessage) {
    return this.state[sender]!;
  }

  private keyOf(node: number, pseudonym: number): number {
    return pseudonym * this.state.length + node;
  }
}
