// The protocol of schemes that sign and verify each message independently of the others.
import type { Bytes } from '../../../base/bytes.ts';
import {
  checkOnce,
  type Arrival,
  type Protocol,
  type ReceiverIo,
  type VerifyStatus,
} from '../../protocol.ts';
import { bySize, type Work } from '../../work.ts';

/** Signs and checks single messages under one owner's key. */
export interface Signer {
  size: number;
  /** `serial` differs for each message that the key signs, and selects any randomness. */
  sign: (message: Bytes, serial: number) => Bytes;
  verify(message: Bytes, signature: Bytes, receiver: number): VerifyStatus;
  signWork(messageBytes: number): Work;
  verifyWork(messageBytes: number): Work;
  /** Set if receivers hold different keys, so that each must run its own check. */
  impersonate?: Protocol['impersonate'];
}

const noState = () => null;

/** The header is the message's serial number. Only the sender uses it, and it is not sent. */
export function statelessProtocol(signer: Signer, typicalBytes: number): Protocol<number, never> {
  const signWork = bySize((bytes) => signer.signWork(bytes));
  const verifyWork = bySize((bytes) => signer.verifyWork(bytes));

  function check({ message, authenticator }: Arrival<number>, io: ReceiverIo<never>): VerifyStatus {
    const sealed = signer.impersonate ? { ...authenticator } : authenticator;
    return checkOnce(sealed, (bytes) => signer.verify(message.payload, bytes, io.receiver));
  }

  return {
    coveredBits: 'all',
    operations: { sender: [signWork(typicalBytes)], receiver: [verifyWork(typicalBytes)] },
    impersonate: signer.impersonate,
    authenticator: {
      size: () => signer.size,
      seal: (serial, payload) => signer.sign(payload, serial),
      parse: (bytes) => (bytes.length === signer.size ? 0 : undefined),
    },
    sender: {
      start: () => ({ signed: 0 }),
      message(state: { signed: number }, message, io) {
        io.send(message, state.signed++, signWork(message.payload.length));
      },
    },
    receiver: {
      start: noState,
      message(_, arrival, io) {
        const { payload } = arrival.message;
        const verdict = arrival.authenticator.bytes ? check(arrival, io) : 'ok';
        io.verdict(arrival, verdict, verifyWork(payload.length));
      },
    },
  };
}
