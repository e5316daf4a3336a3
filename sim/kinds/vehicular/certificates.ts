// The certificate-or-digest policy of IEEE 1609.2. A message from a sender whose certificate has not been
// checked yet is held until it has been, or until it goes stale.
import { certificateOf, type Certificate } from '../../auth/certificates/certificate.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import type { Work } from '../../auth/work.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { RoadContext, RoadMessage } from './road.ts';

// On-board logs show 93 bytes added to an ECDSA message with a digest, and about 196 with the certificate.
// These sizes remain after taking off 64 bytes for each signature and 33 for the key.
const ENVELOPE_BYTES = 29;
const CERTIFICATE_FIELD_BYTES = 6;

interface UnknownSender {
  checking: boolean;
  held: { packet: Packet<RoadMessage>; arrivedAt: Ns }[];
}

/** By node. */
export type CertificatesState = { known: Set<number>; unknownSenders: Map<number, UnknownSender> }[];

interface Pair {
  node: number;
  sender: number;
}
export type CertificateEvent = { type: 'certificate-overdue' } & Pair;

export const newCertificatesState = (nodes: number): CertificatesState =>
  Array.from({ length: nodes }, () => ({ known: new Set(), unknownSenders: new Map() }));

export class Certificates {
  private readonly inUse: boolean;
  private readonly certificate: Certificate;
  private readonly envelopeBytes: number;

  constructor(
    private readonly context: RoadContext<CertificateEvent>,
    private readonly state: CertificatesState,
  ) {
    const { scheme, plan } = context;
    this.inUse = scheme.publicKeyBytes !== undefined && plan.scenario.certificateEvery !== 0;
    this.certificate = certificateOf(context, CERTIFICATE_FIELD_BYTES);
    this.envelopeBytes = scheme.capabilities.proves === 'nothing' ? 0 : ENVELOPE_BYTES;
  }

  get works(): Work[] {
    return this.inUse ? [this.certificate.checkWork] : [];
  }

  /** What the message carries besides its payload and authenticator. */
  bytesFor(message: RoadMessage): number {
    return this.envelopeBytes + (this.isAttached(message) ? this.certificate.bytes : 0);
  }

  verify(node: number, packet: Packet<RoadMessage>): void {
    const { auth, clock, plan } = this.context;
    const { sender } = plan.streams[packet.message.stream]!;
    const { known, unknownSenders } = this.state[node]!;
    if (!this.inUse || known.has(sender)) {
      auth.verify(node, packet);
      return;
    }
    const unknown = unknownSenders.get(sender) ?? { checking: false, held: [] };
    unknownSenders.set(sender, unknown);
    unknown.held.push({ packet, arrivedAt: clock.now });
    clock.at(clock.now + fromMs(plan.scenario.staleMs), { type: 'certificate-overdue', node, sender });
    if (this.isAttached(packet.message))
      unknown.checking ||= auth.scenarioJob(node, this.certificate.checkWork, {
        node,
        sender,
      } satisfies Pair);
  }

  checked({ node, sender }: Pair): void {
    const { known, unknownSenders } = this.state[node]!;
    const { held } = unknownSenders.get(sender)!;
    unknownSenders.delete(sender);
    known.add(sender);
    for (const { packet, arrivedAt } of held) this.context.auth.verify(node, packet, arrivedAt);
  }

  /** Each held packet has one of these events, and both are in order, so the oldest packet is the one that is due. */
  handle({ node, sender }: CertificateEvent): void {
    const { unknownSenders } = this.state[node]!;
    const unknown = unknownSenders.get(sender);
    if (!unknown) return;
    const { packet } = unknown.held.shift()!;
    if (unknown.held.length === 0 && !unknown.checking) unknownSenders.delete(sender);
    const cause = unknown.checking ? 'stale-in-queue' : 'no-certificate';
    this.context.ledger.abandon(packet.message, node, cause);
  }

  private isAttached({ withCertificate }: RoadMessage): boolean {
    return this.inUse && withCertificate;
  }
}
