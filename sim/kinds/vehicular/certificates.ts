// The receiver's side of IEEE 1609.2's certificate-or-digest policy. A message under a certificate that has not been
// checked yet is held until it has been, or until it goes stale.
import type { Packet } from '../../auth/layer/packet.ts';
import type { Work } from '../../auth/work.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { RoadContext, RoadMessage } from './road.ts';

/** On-board logs show 93 bytes added to an ECDSA message with a digest, of which the signature takes 64. */
const ENVELOPE_BYTES = 29;
/** A fragment's number, and the count of fragments. */
const FRAGMENT_HEADER_BYTES = 2;

interface UnknownCertificate {
  checking: boolean;
  fragments: Set<number>;
  held: { packet: Packet<RoadMessage>; arrivedAt: Ns }[];
}

/** By node. `known` has each sender's latest pseudonym that was checked, and `unknown` goes by `keyOf`. */
export type CertificatesState = { known: Map<number, number>; unknown: Map<string, UnknownCertificate> }[];

/** A node, and a certificate that it has met. */
interface Meeting {
  node: number;
  sender: number;
  pseudonym: number;
}
export type CertificateEvent = { type: 'certificate-overdue' } & Meeting;

const keyOf = ({ sender, pseudonym }: Meeting) => `${sender}/${pseudonym}`;

export const newCertificatesState = (nodes: number): CertificatesState =>
  Array.from({ length: nodes }, () => ({ known: new Map(), unknown: new Map() }));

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

  verify(node: number, packet: Packet<RoadMessage>): void {
    const { auth, clock, plan, certificate } = this.context;
    const { stream, pseudonym, withCertificate, fragment } = packet.message;
    const { sender } = plan.streams[stream]!;
    const { known, unknown } = this.state[node]!;
    if (!this.inUse || (known.get(sender) ?? -1) >= pseudonym) {
      auth.verify(node, packet);
      return;
    }
    const meeting = { node, sender, pseudonym };
    const awaited = unknown.get(keyOf(meeting)) ?? { checking: false, fragments: new Set(), held: [] };
    unknown.set(keyOf(meeting), awaited);
    awaited.held.push({ packet, arrivedAt: clock.now });
    clock.at(clock.now + fromMs(plan.scenario.staleMs), { type: 'certificate-overdue', ...meeting });
    // Fragments are kept from one cycle to the next.
    const isComplete =
      fragment === undefined
        ? withCertificate
        : awaited.fragments.add(fragment).size === fragmentsIn(this.context);
    if (isComplete) awaited.checking ||= auth.scenarioJob(node, certificate!.checkWork, meeting);
  }

  checked(meeting: Meeting): void {
    const { node, sender, pseudonym } = meeting;
    const { known, unknown } = this.state[node]!;
    const { held } = unknown.get(keyOf(meeting))!;
    unknown.delete(keyOf(meeting));
    known.set(sender, Math.max(pseudonym, known.get(sender) ?? 0));
    for (const { packet, arrivedAt } of held) this.context.auth.verify(node, packet, arrivedAt);
  }

  /** Each held packet has one of these events, and both are in order, so the oldest packet is the one that is due. */
  handle(event: CertificateEvent): void {
    const { unknown } = this.state[event.node]!;
    const awaited = unknown.get(keyOf(event));
    if (!awaited) return;
    const { held, checking, fragments } = awaited;
    const { packet } = held.shift()!;
    if (held.length === 0 && !checking && fragments.size === 0) unknown.delete(keyOf(event));
    this.context.ledger.abandon(packet.message, event.node, checking ? 'stale-in-queue' : 'no-certificate');
  }
}
