// Tries the forgeries that need no knowledge of a scheme. The adversary chooses the messages and controls the network.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Packet } from '../../auth/layer/packet.ts';
import { SAMPLE_STREAM } from '../../auth/layer/sample-stream.ts';
import { sameBytes, type Bytes } from '../../base/bytes.ts';
import { chosenMessages, recombinations, type Attempt } from './recombinations.ts';
import {
  assert,
  DELAY_NS,
  every,
  sendTraffic,
  withBytes,
  withPayload,
  type ConformanceChecks,
  type ConformanceSubject,
} from './subject.ts';

/** Schemes that sign bit by bit take short messages unhashed. Those that sign block by block need two blocks. */
const HALF_BYTES = [1, 16];

export const FORGERY_CHECK =
  'no splicing, joining, reordering or truncating of what was seen forges a message';

export function forgeryChecks(subject: ConformanceSubject): ConformanceChecks {
  const { coveredBits } = sendTraffic(subject, [], { real: false }).protocol;

  /** A change to bytes that the scheme does not claim to cover is no forgery. */
  function isNew(message: Bytes, signed: Bytes[]): boolean {
    if (message.length > SAMPLE_STREAM.maxPayloadBytes) return false;
    if (coveredBits === 'all') return true;
    const { of } = SAMPLE_STREAM.essential;
    return 8 * message.length >= coveredBits && !signed.some((one) => sameBytes(of(one), of(message)));
  }

  /** Holds back the genuine packets, and sends the attempts in their place. Control messages get through. */
  function attack(halfBytes: number): void {
    const signed = chosenMessages(halfBytes);
    const seen: Packet[] = [];
    let attempts: Attempt[] = [];
    const { judgements } = sendTraffic(subject, every(0.05, signed.length), {
      isFree: true,
      payload: (id) => signed[id]!,
      carry(packet) {
        if (seen.push(packet) < signed.length) return [];
        attempts = recombinations(
          seen.map(({ message, authenticator }) => ({
            message: message.payload,
            authenticator: authenticator.bytes!,
          })),
        ).filter(({ message }) => isNew(message, signed));
        return attempts.map(({ message, authenticator }, id) => {
          const forged = withBytes(withPayload(packet, message), authenticator);
          return [{ ...forged, message: { ...forged.message, id } }, DELAY_NS];
        });
      },
    });
    assert(seen.length === signed.length, `it did not sign three messages of ${2 * halfBytes} bytes`);
    // Where receivers hold different keys, one of them may be deceived by chance.
    const accepted = judgements
      .filter(({ result }) => result === 'accepted')
      .map(({ message }) => message.id);
    const forgery = attempts[accepted.find((id, i) => accepted.indexOf(id) < i) ?? -1];
    if (!forgery) return;
    const given = signed.map((message) => bytesToHex(message)).join(', ');
    throw new Error(
      `${bytesToHex(forgery.message)} was forged by ${forgery.method}; the sender had signed only ${given}`,
    );
  }

  const send = (options: Parameters<typeof sendTraffic>[2]) =>
    sendTraffic(subject, [0], { isFree: true, ...options });
  const isAccepted = ({ judgements }: ReturnType<typeof send>) =>
    judgements.some(({ result }) => result === 'accepted');
  const firstBytes = ({ packets }: ReturnType<typeof send>) => packets[0]!.authenticator.bytes!;

  return {
    [FORGERY_CHECK]() {
      HALF_BYTES.forEach(attack);
    },

    'a message that is replayed on another stream is refused'() {
      const withOwnKeys = send({ receiverStreamId: 1, receiverSeed: 2 });
      assert(!isAccepted(withOwnKeys), 'it was accepted on a stream that has other keys');
      // An ordinary signature says nothing of its stream, and relies on each stream having its own key.
      if (sameBytes(firstBytes(withOwnKeys), firstBytes(send({ streamId: 1 })))) return;
      assert(
        !isAccepted(send({ receiverStreamId: 1 })),
        'its authenticator depends on the stream, but it was accepted on another stream with the same keys',
      );
    },
  };
}
