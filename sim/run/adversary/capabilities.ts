// Everything in a lane that an adversary may use. It gets no keys, except those of a receiver that it has compromised.
import type { Bytes } from '../../base/bytes.ts';
import type { Packet } from '../../auth/layer/packet.ts';
import type { Message } from '../../auth/protocol.ts';
import type { LaneServices } from '../kind.ts';

export function capabilitiesOf<Event, Own extends Message>(services: LaneServices<Event, Own>) {
  const { clock, ledger, observe, auth, scheme } = services;
  const { streams, protocols } = auth.setup;
  return {
    clock,
    ledger,
    observe,
    senderOf: (stream: number) => streams[stream]!.sender,
    /** The real bytes of the authenticator that a packet carried. */
    overheard: (packet: Packet<Own>) => auth.realBytes(packet),
    /** The best authenticator for `payload` that can be made with one receiver's keys, if it has any. */
    asReceiver(node: number, model: Packet<Own>, payload: Bytes): Bytes | undefined {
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
