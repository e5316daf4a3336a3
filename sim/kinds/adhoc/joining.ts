// The cost of a node that joins late. With a public key it floods its certificate, which every node checks and repeats
// once. With shared keys it runs a four-message agreement with each other node, or with node 0 for a group key. These
// messages are modelled by their sizes and costs, and flows do not wait for them.
import { keyingOf } from '../../auth/scheme.ts';
import type { Work } from '../../auth/work.ts';
import { randomStream, uniform } from '../../engine/random.ts';
import { fromMs, fromS } from '../../engine/time.ts';
import type { NetworkPort } from '../../net/routing/network.ts';
import type { Envelope } from '../../net/routing/router.ts';
import type { LaneServices } from '../../run/kind.ts';
import type { AdhocPlan, FlowMessage } from './plan.ts';

export const AGREEMENT = { messages: 4, bytes: 28, gapMs: 50 };
const FLOOD_JITTER_MS = 10;

export type JoinPayload = { joiner: number } & (
  { join: 'certificate' } | { join: 'agreement'; peer: number; step: number }
);

export type JoinEvent =
  | { type: 'join'; node: number }
  | { type: 'join-agree'; joiner: number; peer: number }
  | { type: 'join-flood'; joiner: number; node: number };

export interface JoinsResult {
  joined: number;
  /** Transmissions and their bytes, hop by hop, without headers or routing. */
  messages: number;
  bytes: number;
  /** Certificates that reached a node, or agreements that were completed. */
  keysSetUp: number;
  /** The distinct keys that the whole network needs. */
  keysInNetwork: number;
}

export const newJoiningState = (seed: number) => ({
  joined: 0,
  messages: 0,
  bytes: 0,
  keysSetUp: 0,
  /** By joiner, the nodes that have its certificate. */
  reached: new Map<number, Set<number>>(),
  random: randomStream(seed, 'joining'),
});
type JoiningState = ReturnType<typeof newJoiningState>;

export class Joining {
  private readonly keying: ReturnType<typeof keyingOf>;

  constructor(
    private readonly plan: AdhocPlan,
    private readonly state: JoiningState,
    private readonly network: NetworkPort<JoinPayload>,
    private readonly services: Omit<LaneServices<JoinEvent, FlowMessage>, 'observe'>,
  ) {
    this.keying = keyingOf(services.scheme);
  }

  get works(): Work[] {
    return this.plan.scenario.joiners > 0 ? (this.services.certificate?.works ?? []) : [];
  }

  /** The last nodes join, at even gaps through the counted time. */
  start(): void {
    const { joiners, warmupS, durationS } = this.plan.scenario;
    for (let i = 0; i < joiners; i++) {
      const node = this.plan.members + i;
      this.network.setOn(node, false);
      this.services.clock.at(fromS(warmupS + (durationS * (i + 1)) / (joiners + 1)), { type: 'join', node });
    }
  }

  handle(event: JoinEvent): void {
    if (event.type === 'join') this.join(event.node);
    else if (event.type === 'join-agree') this.agree(event.joiner, event.peer);
    else if (this.network.radio.isOn(event.node)) {
      const { bytes } = this.services.certificate!;
      this.count(bytes);
      this.network.broadcast(event.node, bytes, { join: 'certificate', joiner: event.joiner });
    }
  }

  heardCertificate(node: number, joiner: number): void {
    const reached = this.state.reached.get(joiner)!;
    if (
      reached.has(node) ||
      !this.services.auth.scenarioJob(node, this.services.certificate!.checkWork, { joiner, node })
    )
      return;
    reached.add(node);
  }

  certificateChecked({ joiner, node }: { joiner: number; node: number }): void {
    const { clock } = this.services;
    this.state.keysSetUp++;
    clock.at(clock.now + fromMs(FLOOD_JITTER_MS * uniform(this.state.random)), {
      type: 'join-flood',
      joiner,
      node,
    });
  }

  received(node: number, payload: JoinPayload & { join: 'agreement' }, envelope: Envelope): void {
    const isLast = node === envelope.destination && payload.step === AGREEMENT.messages;
    if (isLast) {
      this.state.keysSetUp++;
      return;
    }
    this.count(AGREEMENT.bytes);
    if (node !== envelope.destination) this.network.forward(node, envelope, AGREEMENT.bytes, payload);
    else this.network.send(node, envelope.origin, AGREEMENT.bytes, { ...payload, step: payload.step + 1 });
  }

  report(): JoinsResult {
    const { joined, messages, bytes, keysSetUp } = this.state;
    const nodes = this.plan.members + joined;
    const keysInNetwork = { none: 0, group: 1, public: nodes, pairwise: (nodes * (nodes - 1)) / 2 }[
      this.keying
    ];
    return { joined, messages, bytes, keysSetUp, keysInNetwork };
  }

  private join(node: number): void {
    this.network.setOn(node, true);
    this.state.joined++;
    if (this.keying === 'public') {
      this.state.reached.set(node, new Set([node]));
      this.handle({ type: 'join-flood', joiner: node, node });
    } else if (this.keying !== 'none') this.agree(node, 0);
  }

  /** The nodes that joined earlier have lower numbers than the joiner. */
  private agree(joiner: number, peer: number): void {
    const { clock } = this.services;
    this.count(AGREEMENT.bytes);
    this.network.send(joiner, peer, AGREEMENT.bytes, { join: 'agreement', joiner, peer, step: 1 });
    if (this.keying === 'pairwise' && peer + 1 < joiner)
      clock.at(clock.now + fromMs(AGREEMENT.gapMs), { type: 'join-agree', joiner, peer: peer + 1 });
  }

  private count(bytes: number): void {
    this.state.messages++;
    this.state.bytes += bytes;
    this.services.ledger.sentControl(bytes, this.network.radio.cost(bytes).wireBytes);
  }
}
