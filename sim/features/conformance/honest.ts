// Checks what a scheme must do without an adversary, on a stream and in its transcripts.
import { DEVICES } from '../../auth/devices/built-in.ts';
import { quote } from '../../auth/devices/price-list.ts';
import { conditionsOf } from '../../auth/devices/profile.ts';
import { SAMPLE_STREAM, payloadOf } from '../../auth/layer/sample-stream.ts';
import { totalOf } from '../../engine/delivery.ts';
import { fromS, fromUs } from '../../engine/time.ts';
import { sum } from '../../base/math.ts';
import {
  assert,
  assertSame,
  DEVICE,
  every,
  sendTraffic,
  type ConformanceChecks,
  type ConformanceSubject,
  type Played,
} from './subject.ts';
import { verifyTranscript, writeTranscript, type Transcript } from '../../auth/transcripts/transcript.ts';

/** The traffic is a burst of messages, followed by slower ones. */
export const TRAFFIC = [...every(0.05, 6), ...every(30, 12).slice(1)];

const timesAndSizes = ({ judgements, controls }: Played) => [
  judgements.map(({ message, node, at, result, phases, authenticator }) => [
    message.id,
    node,
    at,
    result,
    phases,
    authenticator.size,
  ]),
  controls.map(({ note }) => note.size),
];

function isPlain(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function';
  if (ArrayBuffer.isView(value)) return true;
  if (value instanceof Map || value instanceof Set || Array.isArray(value)) return [...value].every(isPlain);
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isPlain);
}

export function honestChecks(subject: ConformanceSubject): ConformanceChecks {
  const { scheme, params } = subject;
  /** A slow scheme is given the time to sign and verify every message. */
  function endNs() {
    const { sender, receiver } = sendTraffic(subject, [], { real: false }).protocol.operations;
    const eachUs = sum(
      [...sender.slice(0, 1), ...receiver.slice(0, 1)].map((work) => quote(DEVICE, work).us),
    );
    return fromS(3) + fromUs(TRAFFIC.length * eachUs);
  }
  const play = (real: boolean) =>
    sendTraffic(subject, TRAFFIC, { real, endNs: endNs(), payload: (id) => payloadOf(id, 40 + (id % 9)) });
  let played: Played | undefined;
  const genuine = () => (played ??= play(true));
  return {
    'every receiver accepts every message once, and the phases add up to its latency'() {
      const { at } = genuine();
      for (const node of SAMPLE_STREAM.receivers) {
        const refused = at(node).find(({ result }) => result !== 'accepted');
        if (refused) throw new Error(`message ${refused.message.id} was refused (${refused.cause!})`);
        assertSame(
          at(node).map(({ message }) => message.id),
          [...TRAFFIC.keys()],
          'messages accepted',
        );
        for (const { phases, message, at: time } of at(node)) {
          assertSame(totalOf(phases), time - message.createdAt, 'the sum of the phases');
          assert(Math.min(...Object.values(phases)) >= 0, 'a phase is negative');
        }
      }
    },

    'the declared size is the real size'() {
      const { packets, controls } = genuine();
      const sealed = [
        ...packets.map(({ authenticator }) => authenticator),
        ...controls.map(({ note }) => note),
      ];
      assertSame(
        sealed.map(({ bytes }) => bytes?.length),
        sealed.map(({ size }) => size),
        'lengths',
      );
    },

    'its traits and its anatomy fit its authenticators'() {
      const sizes = genuine().packets.map(({ authenticator }) => authenticator.size);
      const { authenticatorBytes } = scheme.traits(params, SAMPLE_STREAM);
      const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
      assert(
        authenticatorBytes >= 0.9 * least && authenticatorBytes <= 1.1 * most,
        `it declares ${authenticatorBytes} bytes, and sends ${least} to ${most}`,
      );
      for (const size of sizes) {
        const lengths = scheme.anatomy(params, size).parts.map(({ bytes }) => bytes);
        assert(
          lengths.every((bytes) => Number.isInteger(bytes) && bytes >= 0),
          'a part is not whole bytes',
        );
        assertSame(sum(lengths), size, 'the sum of the parts');
      }
    },

    'a modelled run has the same times and sizes, and no bytes'() {
      const modelled = play(false);
      assertSame(timesAndSizes(modelled), timesAndSizes(genuine()), 'times and sizes');
      assert(
        modelled.packets.every(({ authenticator }) => !authenticator.bytes),
        'it made bytes',
      );
    },

    'its state is plain data'() {
      assert(isPlain(genuine().state), 'it holds a function or an instance of a class');
    },

    'it declares what it charges for, and every device has a price for that'() {
      const { sender, receiver } = genuine().protocol.operations;
      for (const work of [...sender, ...receiver].filter(({ givenUs }) => givenUs === undefined)) {
        // A plug-in's operations are priced by their parts, and no profile names them.
        if (!scheme.own)
          assertSame(
            Object.keys(work.params).sort(),
            conditionsOf(work.op).toSorted(),
            `the parameters of ${work.op}`,
          );
        for (const device of DEVICES)
          assert(quote(device, work).us > 0, `${work.op} is free on the ${device.name}`);
      }
      assert(
        sender.length > 0 === (scheme.capabilities.proves !== 'nothing'),
        'a sender must declare work exactly when the scheme proves something',
      );
    },
  };
}

export function transcriptChecks({ core, scheme, params }: ConformanceSubject): ConformanceChecks {
  const write = (count: number, seed: number) =>
    writeTranscript(core, { scheme: scheme.id, count, seed, set: params });
  const verdicts = (transcript: Transcript) =>
    verifyTranscript(core, JSON.parse(JSON.stringify(transcript))).verdicts;
  return {
    'its transcripts verify, and survive being saved as JSON'() {
      const transcript = write(3, 1);
      assertSame(verdicts(transcript), ['accept', 'accept', 'accept'], 'verdicts');
      transcript.items[1]!.signature += '00';
      assertSame(
        verdicts(transcript),
        ['accept', 'reject', 'accept'],
        'verdicts with one signature extended',
      );
    },

    'the same seed gives the same bytes'() {
      assertSame(write(2, 1), write(2, 1), 'a second transcript');
    },

    ...(scheme.capabilities.proves !== 'nothing' && {
      'a transcript’s signature fits no other message and no other key'() {
        const own = write(2, 1);
        const items = own.items.map(({ message }, i) => ({
          message,
          signature: own.items[1 - i]!.signature,
        }));
        assertSame(verdicts({ ...own, items }), ['reject', 'reject'], 'verdicts with the signatures swapped');
        const { publicKey } = write(2, 2);
        assertSame(verdicts({ ...own, publicKey }), ['reject', 'reject'], 'verdicts under another key');
      },
    }),
  };
}
