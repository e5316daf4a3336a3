// A packet's way from its source to its destination. Under Sprite and SCP the source signs every l-th
// packet, and each relay verifies it and extends a keyed hash chain. On a path each relay adds a signature.
import type { Bytes } from '../../base/bytes.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import type { Judgement, Packet } from '../../auth/layer/packet.ts';
import { isInjected, OUT_OF_DATE } from '../../auth/protocol.ts';
import { hmacHashing, operation, type Work } from '../../auth/work.ts';
import { noPhases } from '../../engine/delivery.ts';
import type { Ns } from '../../engine/time.ts';
import type { Envelope } from '../../net/routing/router.ts';
import { acceptOnce, Freshness, type FreshnessState } from '../../run/adversary/freshness.ts';
import type { LaneServices } from '../../run/kind.ts';
import { about, instant } from '../../run/trace-events.ts';
import { countIn } from '../wireless/payload.ts';
import { WORD, type Community, type FlowMessage } from './community.ts';
import { CHAIN_BYTES, leaving, spent, type RoutedPacket, type Stop } from './routed-packet.ts';
import { NODE_BYTES, PathSigning } from './path-signing.ts';

const EXTEND_CHAIN = operation('hmac.sign', {}, [hmacHashing(CHAIN_BYTES)]);

/** The rejections that an honest packet meets if it is late or overtaken. They are no failed signature. */
const UNTIMELY = new Set<string>([...OUT_OF_DATE, 'unsafe', 'expired', 'old-tree', 'old-block']);

/** The key of what a node keeps about a packet's flow. */
const flowAt = ({ packet, node }: Stop) => `${packet.message.flow}/${node}`;

export interface ForwardingJob {
  step: 'extend-chain' | 'extend-path' | 'verify-path';
  stop: Stop;
}

export interface ForwardingState {
  /** By message and node, while the scheme's receiver has them. */
  verifying: Map<string, Stop>;
  /** By flow and node, the unsigned packets since the last signed one; Infinity once they have stopped the flow. */
  unsigned: Map<string, number>;
  /** By flow and node, where a bad signature has stopped the flow. */
  badSignatures: Set<string>;
  freshness: FreshnessState;
}

export const newForwardingState = (): ForwardingState => ({
  verifying: new Map(),
  unsigned: new Map(),
  badSignatures: new Set(),
  freshness: new Map(),
});

interface Exits {
  /** Without an envelope, the parcel starts at this node. */
  send(node: number, parcel: RoutedPacket, envelope?: Envelope): void;
  nextHop(node: number, destination: number): number | undefined;
  /** Set if an adversary sees each packet at the end of its first link. */
  tap?: (packet: Packet<FlowMessage>, pass: (packet: Packet<FlowMessage>) => void) => void;
  delivered(parcel: RoutedPacket): void;
}

export class Forwarding {
  private readonly path?: PathSigning;
  private readonly freshness: Freshness<FlowMessage>;
  private readonly charges: boolean;

  constructor(
    private readonly plan: Community,
    private readonly state: ForwardingState,
    private readonly services: Omit<LaneServices<never, FlowMessage>, 'clock'> & {
      clock: { readonly now: Ns };
    },
    private readonly exits: Exits,
  ) {
    const { scheme, params } = services;
    this.charges = scheme.capabilities.proves !== 'nothing';
    if (plan.scenario.protocol === 'path' && this.charges) {
      const signer = scheme.path!(params, this.keysOf(0));
      this.path = new PathSigning(signer, (node) => this.keysOf(node), plan.payloadBytes, services.auth);
    }
    this.freshness = new Freshness(
      plan.scenario.freshnessCheck,
      state.freshness,
      services.clock,
      (seen, { payload }) => acceptOnce(seen, countIn(payload, WORD)),
    );
  }

  get works(): Work[] {
    return this.path
      ? [this.path.extendWork(1), this.path.verifyWork(1)]
      : this.charges
        ? [EXTEND_CHAIN]
        : [];
  }

  /** What a parcel carries besides its payload and authenticator. */
  extraBytes({ passed }: RoutedPacket): number {
    return this.path ? NODE_BYTES * passed.length : this.charges ? CHAIN_BYTES : 0;
  }

  originate(message: FlowMessage, signed: boolean): void {
    const bare = this.atSource(
      { message, authenticator: { header: 0, size: 0 }, phases: noPhases() },
      signed,
    );
    if (!signed) this.exits.send(bare.node, leaving(bare));
    else if (this.path) this.perform('extend-path', bare);
    else this.services.auth.sign(message);
  }

  /** The scheme has signed a message at its source. */
  signed(packet: Packet<FlowMessage>): void {
    const stop = this.atSource(packet, true);
    this.exits.send(stop.node, leaving(stop));
  }

  arrive(node: number, parcel: RoutedPacket, envelope: Envelope): void {
    const { message } = parcel.packet;
    if (node === envelope.destination) this.services.ledger.arrived(message, node);
    // AODV can form brief loops. A node that has dealt with a packet already, its source too, just passes it on.
    if (this.charges && parcel.passed.includes(node)) {
      this.exits.send(node, parcel, envelope);
      return;
    }
    const stop = { ...spent(parcel, 'network', this.services.clock.now), node, envelope };
    // A signer is charged when it signs, which may be before its route is found. Its bytes follow the route.
    if (parcel.signing && parcel.signing.next !== node)
      this.path!.sign(stop, [...parcel.passed, node], parcel.signing.before);
    stop.signing = undefined;
    if (!this.exits.tap || parcel.passed.length > 1 || message.attack) this.admit(stop);
    else {
      const tapped = { ...stop.packet, message: { ...message, tapped: { signed: parcel.signed, by: node } } };
      this.exits.tap(tapped, (packet) => this.admit({ ...stop, packet }));
    }
  }

  /** The authenticator that a packet had on its first link, in real bytes. */
  overheard(packet: Packet<FlowMessage>): Bytes {
    const { message, authenticator } = packet;
    const { signed, by } = message.tapped!;
    if (!signed) return new Uint8Array();
    if (!this.path) return this.services.auth.realBytes(packet);
    return (
      authenticator.bytes ?? this.path.extend(message, [this.plan.flows[message.flow]!.source, by], null)
    );
  }

  /** The adversary's packet claims to come from the source. A compromised node treats it as checked. */
  inject(packet: Packet<FlowMessage>, from: number): void {
    const start = this.atSource(packet, packet.message.tapped!.signed);
    const parcel = leaving(start);
    const { destination } = this.plan.flows[packet.message.flow]!;
    if (from === start.node) this.exits.send(from, parcel);
    else this.approved({ ...parcel, node: from, envelope: { origin: from, destination, hops: 0 } });
  }

  judged(judgement: Judgement<FlowMessage>): void {
    const { message, authenticator, phases, node, result, cause } = this.freshness.overrule(judgement);
    const key = `${message.id}/${node}`;
    const stop = { ...this.state.verifying.get(key)!, packet: { message, authenticator, phases } };
    this.state.verifying.delete(key);
    if (result === 'abandoned') this.refuse(stop, result, cause!);
    else this.verified(stop, cause ?? 'ok');
  }

  scenarioJobDone({ step, stop: waited }: ForwardingJob): void {
    const { auth, ledger, clock, observe } = this.services;
    const { node, passed } = waited;
    const verifies = step === 'verify-path';
    const began = clock.now - auth.setup.prices[node]!(this.workOf(step, waited));
    const phase = verifies ? 'verify' : 'sign';
    const stop = spent(spent(waited, verifies ? 'queue' : 'wait', began), phase, clock.now);
    const { message, authenticator } = stop.packet;
    observe?.({ type: 'work', node, phase, from: began, until: clock.now, about: about(message) });

    if (verifies) {
      const { bytes } = authenticator;
      this.verified(stop, bytes ? this.path!.verify(message, [...passed, node], bytes) : 'ok');
      return;
    }
    if (step === 'extend-path') {
      const { destination } = this.plan.flows[message.flow]!;
      const next = this.exits.nextHop(node, destination) ?? destination;
      this.path!.sign(stop, [...passed, node, next], authenticator.bytes ?? null);
      if (passed.length > 0) ledger.grown(message, stop.packet.authenticator.size - authenticator.size);
    } else if (auth.setup.real) {
      stop.chain = auth.setup.core.hash.hmac([
        { key: this.keysOf(node).secret('chain'), message: stop.chain },
      ])[0]!;
    }
    this.exits.send(node, leaving(stop), stop.envelope);
  }

  private admit(stop: Stop): void {
    const { scenario } = this.plan;
    const { node, envelope } = stop;
    const { message } = stop.packet;
    const isLast = node === envelope!.destination;
    if (
      !this.charges ||
      !(isLast ? scenario.destinationVerifies : scenario.relaysVerify || this.path?.signer.verifyFirst)
    ) {
      this.approved(stop);
      return;
    }
    const key = flowAt(stop);
    const unsigned = (this.state.unsigned.get(key) ?? 0) + Number(!stop.signed);
    const stopped = unsigned > scenario.signEvery + scenario.tolerancePackets;
    this.state.unsigned.set(key, stopped ? Infinity : stop.signed ? 0 : unsigned);
    if (this.state.badSignatures.has(key)) this.refuse(stop, 'rejected', 'after-bad-signature');
    else if (stopped) this.refuse(stop, 'rejected', 'flow-stopped');
    else if (!stop.signed) this.approved(stop);
    else if (this.path) this.perform('verify-path', stop);
    else {
      this.state.verifying.set(`${message.id}/${node}`, stop);
      this.services.auth.verify(node, stop.packet);
    }
  }

  /** A bad signature stops the flow at this node, and with it the packets that were waiting for their check. */
  private verified(stop: Stop, verdict: string): void {
    const { badSignatures } = this.state;
    if (verdict !== 'ok') {
      if (this.plan.scenario.stopOnBadSignature && !UNTIMELY.has(verdict)) badSignatures.add(flowAt(stop));
      this.refuse(stop, 'rejected', verdict);
    } else if (badSignatures.has(flowAt(stop))) this.refuse(stop, 'rejected', 'after-bad-signature');
    else this.approved(stop);
  }

  private approved(stop: Stop): void {
    const { node, envelope, signed } = stop;
    if (node === envelope!.destination) this.deliver(stop);
    else if (this.path && signed) this.perform('extend-path', stop);
    else if (this.charges && !this.path) this.perform('extend-chain', stop);
    else this.exits.send(node, leaving(stop), envelope);
  }

  private deliver(stop: Stop): void {
    const { ledger, clock, observe } = this.services;
    const { node, packet, passed } = stop;
    const { message } = packet;
    const judgement = this.freshness.review({ ...packet, node, result: 'accepted' });
    ledger.judged(judgement, passed.length - 1);
    if (judgement.result !== 'accepted') return;
    if (!isInjected(message)) this.exits.delivered(stop);
    if (!message.attack) return;
    const effect = 'packetsDelivered';
    ledger.attacks.caused(message, effect);
    observe?.({ type: 'effect', ...instant(clock.now), node, effect, about: about(message) });
  }

  /** Wherever a packet is refused, it is its destination that goes without. */
  private refuse({ packet }: Stop, result: Judgement['result'], cause: string): void {
    const node = this.plan.flows[packet.message.flow]!.destination;
    this.services.ledger.judged({ ...packet, node, result, cause });
  }

  private perform(step: ForwardingJob['step'], stop: Stop): void {
    const work = this.workOf(step, stop);
    if (this.services.auth.scenarioJob(stop.node, work, { step, stop } satisfies ForwardingJob)) return;
    if (step === 'verify-path') this.refuse(stop, 'abandoned', 'verify-queue-full');
    else this.services.ledger.lose(stop.packet.message, 'sign-queue-full');
  }

  private workOf(step: ForwardingJob['step'], { passed }: Stop): Work {
    if (step === 'extend-chain') return EXTEND_CHAIN;
    return step === 'verify-path'
      ? this.path!.verifyWork(passed.length)
      : this.path!.extendWork(passed.length);
  }

  private atSource(packet: Packet<FlowMessage>, signed: boolean): Stop {
    return {
      packet,
      signed,
      passed: [],
      chain: new Uint8Array(CHAIN_BYTES),
      node: this.plan.flows[packet.message.flow]!.source,
    };
  }

  private keysOf(node: number): Keyring {
    const { auth, scheme } = this.services;
    return new Keyring(auth.setup.core, this.plan.scenario.seed, scheme.id, `node ${node}`);
  }
}
