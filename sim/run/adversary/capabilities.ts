// Everything in a lane that an adversary may use. It gets no keys, except those of a receiver that it has compromised.
import type { Bytes } from '../../base/bytes.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import type { Message } from '../../auth/protocol.ts';
import type { Scheduler } from '../../engine/clock.ts';
import type { LaneServices } from '../kind.ts';
import type { Ledger } from '../ledger.ts';
import type { Observer } from '../trace-events.ts';

export interface AdversaryCapabilities<Event, Own extends Message> {
  clock: Scheduler<Event>;
  ledger: Ledger;
  observe?: Observer;
  senderOf(stream: number): number;
  /** The real bytes of the authenticator that a packet carried. */
  overheard(packet: Packet<Own>): Bytes;
  /** The best authenticator for `payload` that can be made with one receiver's keys, if it has any. */
  asReceiver(node: number, model: Packet<Own>, payload: Bytes): Bytes | undefined;
}

export function capabilitiesOf<Event, Own extends Message>(
  services: LaneServices<Event, Own>,
): AdversaryCapabilities<Event, Own> {
  const { clock, ledger, observe, auth, scheme } = services;
  const { streams, protocols } = auth.setup;
  return {
    clock,
    ledger,
    observe,
    senderOf: (stream) => streams[stream]!.sender,
    overheard: (packet) => auth.realBytes(packet),
    asReceiver(node, model, payload) {
      const { stream } = model.message;
      const protocol = protocols[stream]!;
      const receiver = streams[stream]!.receivers.indexOf(node);
      if (protocol.impersonate) return protocol.impersonate(receiver, payload, auth.realBytes(model));
      // Where all receivers hold the same key, it is the sender's whole secret.
      const isShared = scheme.capabilities.proves === 'group';
      return isShared ? protocol.authenticator.seal(model.authenticator.header, payload) : undefined;
    },
  };
}
