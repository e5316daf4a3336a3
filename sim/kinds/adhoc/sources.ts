// The applications at the two ends of each flow.
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes } from '../../base/bytes.ts';
import { isVerified, type Delivery } from '../../engine/delivery.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import type { LaneServices } from '../../run/kind.ts';
import { payloadOf } from '../wireless/payload.ts';
import type { AdhocPlan, FlowMessage } from './plan.ts';
import type { RoutedPacket } from './routed-packet.ts';

/** A bulk sender keeps this many packets under way, and learns of each outcome at once. */
const BULK_WINDOW = 4;
const BULK_RETRY_MS = 10;

export interface FlowSourceEvent {
  type: 'flow-packet';
  flow: number;
}

export const newSourcesState = ({ flows }: AdhocPlan) => ({
  /** By flow. */
  created: flows.map(() => 0),
  received: flows.map(() => 0),
  notSigning: new Set<number>(),
});
export type FlowSourcesState = ReturnType<typeof newSourcesState>;

export class FlowSources {
  constructor(
    private readonly plan: AdhocPlan,
    private readonly state: FlowSourcesState,
    private readonly services: Omit<LaneServices<FlowSourceEvent, FlowMessage>, 'observe'>,
    private readonly originate: (message: FlowMessage, signed: boolean) => void,
  ) {}

  start(): void {
    this.plan.flows.forEach(({ from, isReply }, flow) => {
      const opening = isReply ? 0 : this.plan.scenario.traffic === 'bulk' ? BULK_WINDOW : 1;
      for (let i = 0; i < opening; i++) this.schedule(from, flow);
    });
  }

  handle({ flow }: FlowSourceEvent): void {
    const { plan, state } = this;
    if (plan.scenario.traffic !== 'bulk')
      this.schedule(plan.flows[flow]!.from + fromS((state.created[flow]! + 1) / plan.packetsPerS), flow);
    this.create(flow);
  }

  settled({ flow }: FlowMessage, { outcome, settledAt }: Delivery): void {
    if (this.plan.scenario.traffic === 'bulk')
      this.schedule(settledAt + (isVerified(outcome) ? 1 : fromMs(BULK_RETRY_MS)), flow);
  }

  /**
   * The destination replies to a request. Under SCP it also signs a confirmation for the last relay every
   * `confirmEvery` packets.
   */
  delivered({ packet: { message }, passed, chain }: RoutedPacket): void {
    const { flow } = message;
    const { replies, confirmations } = this.plan.flows[flow]!;
    const { ledger, auth, scheme } = this.services;
    if (replies !== undefined) this.create(replies, message.createdAt);
    const received = ++this.state.received[flow]!;
    const due = received % this.plan.scenario.confirmEvery === 0 && passed.length > 1;
    if (confirmations === undefined || !due || scheme.capabilities.proves === 'nothing') return;
    const payload = concatBytes(uintBytes(received, 4), chain);
    const own = { flow, serial: received, confirmsTo: passed.at(-1) };
    auth.sign(ledger.newMessage({ stream: confirmations, title: 'confirmation', payload, ...own }));
  }

  private create(flow: number, askedAt?: Ns): void {
    const { plan, state } = this;
    const { ledger } = this.services;
    const { stream, source, destination, replies, isReply } = plan.flows[flow]!;
    const serial = state.created[flow]!++;
    const title = isReply ? 'reply' : replies === undefined ? 'packet' : 'request';
    const payload = payloadOf((flow << 24) | (serial & 0xff_ffff), plan.payloadBytes);
    const message = ledger.newMessage({ stream, title, payload, flow, serial, askedAt });
    ledger.expect(message, [destination]);
    this.originate(message, serial % plan.scenario.signEvery === 0 && !state.notSigning.has(source));
  }

  private schedule(at: Ns, flow: number): void {
    if (at < this.plan.flows[flow]!.until) this.services.clock.at(at, { type: 'flow-packet', flow });
  }
}
