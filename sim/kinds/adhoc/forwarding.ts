// Forwards a packet from its source to its destination. Under Sprite and SCP the source signs every l-th packet, and
// each relay verifies it and extends a keyed hash chain. Under the path protocol each relay adds a signature.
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
import { WORD, type AdhocPlan, type FlowMessage } from './plan.ts';
import {
  atNode,
  CHAIN_BYTES,
  leaving,
  withPacket,
  withTimeIn,
  type RoutedPacket,
  type PacketAtNode,
} from './routed-packet.ts';
import { NODE_BYTES, PathSigning } from './path-signing.ts';

const EXTEND_CHAIN = operation('hmac.sign', {}, [hmacHashing(CHAIN_BYTES)]);

/** An honest packet gets these rejections if it is late or overtaken. They do not count as a bad signature. */
const UNTIMELY = new Set<string>([...OUT_OF_DATE, 'unsafe', 'expired', 'old-tree', 'old-block']);

export interface ForwardingJob {
  step: 'extend-chain' | 'extend-path' | 'verify-path';
  stop: PacketAtNode;
}

export const newForwardingState = () => ({
  /** The packets that the scheme's receiver is verifying, by message and node. */
  verifying: new Map<number, PacketAtNode>(),
  /**
   * The number of unsigned packets since the last signed one, by flow and node. It is Infinity once they have stopped
   * the flow.
   */
  unsigned: new Map<number, number>(),
  /** The flows that a bad signature has stopped, by flow and node. */
  badSignatures: new Set<number>(),
  freshness: [] as FreshnessState,
});
export type ForwardingState = ReturnType<typeof newForwardingState>;

interface ForwardingHooks {
  /** Without an envelope, the packet starts at this node. */
  send(node: number, routed: RoutedPacket, envelope?: Envelope): void;
  nextHop(node: number, destination: number): number | undefined;
  /** Set if an adversary sees each packet at the end of its first link. */
  tap?: (packet: Packet<FlowMessage>, pass: (packet: Packet<FlowMessage>) => void) => void;
  delivered(routed: RoutedPacket): void;
}

export class Forwarding {
  private readonly path?: PathSigning;
  private readonly freshness: Freshness<FlowMessage>;
  private readonly charges: boolean;

  constructor(
    private readonly plan: AdhocPlan,
    private readonly state: ForwardingState,
    private readonly services: Omit<LaneServices<never, FlowMessage>, 'clock'> & {
      clock: { readonly now: Ns };
    },
    private readonly hooks: ForwardingHooks,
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

  /** What a packet carries besides its payload and authenticator. */
  extraBytes({ passed }: RoutedPacket): number {
    return this.path ? NODE_BYTES * passed.length : this.charges ? CHAIN_BYTES : 0;
  }

  originate(message: FlowMessage, signed: boolean): void {
    const unsigned = this.atSource(
      { message, authenticator: { header: 0, size: 0 }, phases: noPhases() },
      signed,
    );
    if (!signed) this.hooks.send(unsigned.node, leaving(unsigned));
    else if (this.path) this.perform('extend-path', unsigned);
    else this.services.auth.sign(message);
  }

  /** The scheme has signed a message at its source. */
  signed(packet: Packet<FlowMessage>): void {
    const stop = this.atSource(packet, true);
    this.hooks.send(stop.node, leaving(stop));
  }

  arrive(node: number, routed: RoutedPacket, envelope: Envelope): void {
    const { message } = routed.packet;
    if (node === envelope.destination) this.services.ledger.arrived(message, node);
    // AODV can form brief loops. A node that has dealt with a packet already, its source too, just passes it on.
    if (this.charges && routed.passed.includes(node)) {
      this.hooks.send(node, routed, envelope);
      return;
    }
    const stop = atNode(
      routed,
      withTimeIn(routed.packet, 'network', this.services.clock.now),
      node,
      envelope,
    );
    // A signer is charged when it signs, which may be before its route is found. Its bytes follow the route.
    if (routed.signing && routed.signing.next !== node)
      this.path!.sign(stop, [...routed.passed, node], routed.signing.before);
    stop.signing = undefined;
    if (!this.hooks.tap || routed.passed.length > 1 || message.attack) this.admit(stop);
    else {
      const tapped = { ...stop.packet, message: { ...message, tapped: { signed: routed.signed, by: node } } };
      this.hooks.tap(tapped, (packet) => this.admit(withPacket(stop, packet)));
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
    const routed = leaving(start);
    const { destination } = this.plan.flows[packet.message.flow]!;
    if (from === start.node) this.hooks.send(from, routed);
    else this.approved(atNode(routed, routed.packet, from, { origin: from, destination, hops: 0 }));
  }

  judged(judgement: Judgement<FlowMessage>): void {
    const { message, authenticator, phases, node, result, cause } = this.freshness.overrule(judgement);
    const key = this.keyOf(message.id, node);
    const stop = withPacket(this.state.verifying.get(key)!, { message, authenticator, phases });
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
    const started = withTimeIn(waited.packet, verifies ? 'queue' : 'wait', began);
    const stop = withPacket(waited, withTimeIn(started, phase, clock.now));
    const { message, authenticator } = stop.packet;
    observe?.({ type: 'work', node, phase, from: began, until: clock.now, about: about(message) });

    if (verifies) {
      const { bytes } = authenticator;
      this.verified(stop, bytes ? this.path!.verify(message, [...passed, node], bytes) : 'ok');
      return;
    }
    if (step === 'extend-path') {
      const { destination } = this.plan.flows[message.flow]!;
      const next = this.hooks.nextHop(node, destination) ?? destination;
      this.path!.sign(stop, [...passed, node, next], authenticator.bytes ?? null);
      if (passed.length > 0) ledger.grown(message, stop.packet.authenticator.size - authenticator.size);
    } else if (auth.setup.real) {
      stop.chain = auth.setup.core.hash.hmac([
        { key: this.keysOf(node).secret('chain'), message: stop.chain },
      ])[0]!;
    }
    this.hooks.send(node, leaving(stop), stop.envelope);
  }

  private admit(stop: PacketAtNode): void {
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
    const key = this.flowAt(stop);
    const unsigned = (this.state.unsigned.get(key) ?? 0) + Number(!stop.signed);
    const stopped = unsigned > scenario.signEvery + scenario.tolerancePackets;
    this.state.unsigned.set(key, stopped ? Infinity : stop.signed ? 0 : unsigned);
    if (this.state.badSignatures.has(key)) this.refuse(stop, 'rejected', 'after-bad-signature');
    else if (stopped) this.refuse(stop, 'rejected', 'flow-stopped');
    else if (!stop.signed) this.approved(stop);
    else if (this.path) this.perform('verify-path', stop);
    else {
      this.state.verifying.set(this.keyOf(message.id, node), stop);
      this.services.auth.verify(node, stop.packet);
    }
  }

  /** A bad signature stops the flow at this node, and with it the packets that were waiting for their check. */
  private verified(stop: PacketAtNode, verdict: string): void {
    const { badSignatures } = this.state;
    if (verdict !== 'ok') {
      if (this.plan.scenario.stopOnBadSignature && !UNTIMELY.has(verdict))
        badSignatures.add(this.flowAt(stop));
      this.refuse(stop, 'rejected', verdict);
    } else if (badSignatures.has(this.flowAt(stop))) this.refuse(stop, 'rejected', 'after-bad-signature');
    else this.approved(stop);
  }

  private approved(stop: PacketAtNode): void {
    const { node, envelope, signed } = stop;
    if (node === envelope!.destination) this.deliver(stop);
    else if (this.path && signed) this.perform('extend-path', stop);
    else if (this.charges && !this.path) this.perform('extend-chain', stop);
    else this.hooks.send(node, leaving(stop), envelope);
  }

  private deliver(stop: PacketAtNode): void {
    const { ledger, clock, observe } = this.services;
    const { node, packet, passed } = stop;
    const { message, authenticator, phases } = packet;
    const judgement = this.freshness.review({
      message,
      authenticator,
      phases,
      node,
      result: 'accepted',
      cause: undefined,
    });
    ledger.judged(judgement, passed.length - 1);
    if (judgement.result !== 'accepted') return;
    if (!isInjected(message)) this.hooks.delivered(stop);
    if (!message.attack) return;
    const effect = 'packetsDelivered';
    ledger.attacks.caused(message, effect);
    observe?.({ type: 'effect', ...instant(clock.now), node, effect, about: about(message) });
  }

  /** The refusal is recorded at the packet's destination, whichever node refused it. */
  private refuse({ packet }: PacketAtNode, result: Judgement['result'], cause: string): void {
    const node = this.plan.flows[packet.message.flow]!.destination;
    this.services.ledger.judged({ ...packet, node, result, cause });
  }

  private perform(step: ForwardingJob['step'], stop: PacketAtNode): void {
    const work = this.workOf(step, stop);
    if (this.services.auth.scenarioJob(stop.node, work, { step, stop } satisfies ForwardingJob)) return;
    if (step === 'verify-path') this.refuse(stop, 'abandoned', 'verify-queue-full');
    else this.services.ledger.lose(stop.packet.message, 'sign-queue-full');
  }

  private workOf(step: ForwardingJob['step'], { passed }: PacketAtNode): Work {
    if (step === 'extend-chain') return EXTEND_CHAIN;
    return step === 'verify-path'
      ? this.path!.verifyWork(passed.length)
      : this.path!.extendWork(passed.length);
  }

  private atSource(packet: Packet<FlowMessage>, signed: boolean): PacketAtNode {
    const { source } = this.plan.flows[packet.message.flow]!;
    return atNode({ signed, passed: [], chain: new Uint8Array(CHAIN_BYTES) }, packet, source);
  }

  /** The key under which a node keeps its state for a packet's flow. */
  private flowAt({ packet, node }: PacketAtNode): number {
    return this.keyOf(packet.message.flow, node);
  }

  private keyOf(id: number, node: number): number {
    return id * this.plan.names.length + node;
  }

  private keysOf(node: number): Keyring {
    const { auth, scheme } = this.services;
    return new Keyring(auth.setup.core, this.plan.scenario.seed, scheme.id, `node ${node}`);
  }
}
