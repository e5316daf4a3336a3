// What every scheme must do. A scheme joins this suite by being in the registry.
import { describe, expect, test } from 'vitest';
import { DEVICES } from '../../sim/auth/devices/built-in.ts';
import { quote } from '../../sim/auth/devices/price-list.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { verifyTranscript, writeTranscript } from '../../sim/auth/transcript.ts';
import { PRIMITIVES } from '../../sim/auth/work.ts';
import { totalOf } from '../../sim/engine/delivery.ts';
import { VARIANTS as ARITHMETIC } from './variants-arithmetic.ts';
import { VARIANTS as HASH_BASED } from './variants-hash-based.ts';
import { core, every, flipped, payloadOf, wire, withBytes, withPayload } from './wire.ts';

/** Parameters that take a scheme down another path than its defaults do. */
const VARIANTS = {
  ecdsa: [{ poolTokens: 0 }, { poolTokens: 2 }],
  ra: [
    { coverage: 'whole', modulusBits: 1024, exponent: 3, nonceBytes: 10, epochParts: 5 },
    { poolTokens: 2 },
  ],
  lomos: [
    { coverage: 'whole', height: 9 },
    { height: 5, trees: 1, base: 'rsa' },
  ],
  'lazy-aggregate': [{ randomness: 'fresh', modulusBits: 1024 }],
  ...ARITHMETIC,
  ...HASH_BASED,
};

const cases = SCHEMES.flatMap((scheme) =>
  [{}, ...(VARIANTS[scheme.id] ?? [])].map((params) => [
    `${scheme.id} ${JSON.stringify(params)}`,
    scheme,
    params,
  ]),
);

const accepted = ({ result }) => result === 'accepted';
const varying = (id) => payloadOf(id, 40 + (id % 9));
const TRAFFIC = [...every(0.05, 6), ...every(30, 12).slice(1)];

describe.each(cases)('%s', (_, scheme, params) => {
  const play = (options, times = TRAFFIC, payload = varying) =>
    wire(scheme, params, options).play(times, payload);
  const genuine = () => play();

  test('every receiver accepts every message once, and the phases add up to its latency', () => {
    const { at, judgements } = genuine();
    for (const node of [1, 2]) {
      expect(
        at(node)
          .filter(accepted)
          .map(({ message }) => message.id),
      ).toEqual([...TRAFFIC.keys()]);
    }
    expect(judgements).toHaveLength(2 * TRAFFIC.length);
    for (const { phases, message, at: time } of judgements) {
      expect(totalOf(phases)).toBe(time - message.createdAt);
      expect(Math.min(...Object.values(phases))).toBeGreaterThanOrEqual(0);
    }
  });

  test('the declared size is the real size', () => {
    const { packets, controls } = genuine();
    const sealed = [
      ...packets.map(({ authenticator }) => authenticator),
      ...controls.map(({ note }) => note),
    ];
    expect(sealed.map(({ bytes }) => bytes.length)).toEqual(sealed.map(({ size }) => size));
  });

  test('a modelled run has the same times and sizes, and no bytes', () => {
    const trace = ({ judgements, controls }) => ({
      judgements: judgements.map(({ message, node, at, result, phases, authenticator }) => [
        message.id,
        node,
        at,
        result,
        phases,
        authenticator.size,
      ]),
      controls: controls.map(({ note }) => note.size),
    });
    const modelled = play({ real: false });
    expect(trace(modelled)).toEqual(trace(genuine()));
    expect(modelled.packets.filter(({ authenticator }) => authenticator.bytes)).toEqual([]);
  });

  test('its state is plain data', () => {
    const { state } = genuine();
    expect(structuredClone(state)).toStrictEqual(state);
  });

  test('it declares what it charges for, and every device has a price for that', () => {
    const { sender, receiver } = genuine().protocol.operations;
    const declared = Object.assign({}, PRIMITIVES, ...SCHEMES.map(({ priced }) => priced));
    for (const work of [...sender, ...receiver]) {
      expect(Object.keys(work.params).sort(), work.op).toEqual(declared[work.op]?.toSorted());
      for (const device of DEVICES) expect(quote(device, work).us).toBeGreaterThan(0);
    }
    expect(sender.length > 0).toBe(scheme.capabilities.proves !== 'nothing');
  });

  test('its transcripts verify, and survive being saved as JSON', () => {
    const transcript = JSON.parse(
      JSON.stringify(writeTranscript(core, { scheme: scheme.id, count: 3, set: params })),
    );
    expect(verifyTranscript(core, transcript).verdicts).toEqual(['accept', 'accept', 'accept']);
    transcript.items[1].signature += '00';
    expect(verifyTranscript(core, transcript)).toMatchObject({
      verdicts: ['accept', 'reject', 'accept'],
      unexpected: [1],
    });
  });

  if (scheme.capabilities.proves === 'nothing') return;

  const { coveredBits } = play({ real: false }, []).protocol;

  /** The first packet is replaced by these copies of it, each judged with no genuine one before it. */
  const judgeCopies = (copies) => {
    const carry = (packet, i) =>
      i === 0
        ? copies(packet).map((copy, k) => [{ ...copy, message: { ...copy.message, id: -1 - k } }, 100_000])
        : [[packet, 100_000]];
    const { judgements } = play({ carry, queueLimit: 10_000, endNs: 20e9 }, every(30, 12), payloadOf);
    return judgements.filter(({ message }) => message.id < 0);
  };

  test('each covered byte of the message is protected', () => {
    const covered = coveredBits === 'all' ? 40 : coveredBits / 8;
    const judged = judgeCopies((packet) =>
      Array.from({ length: covered }, (__, i) => withPayload(packet, flipped(packet.message.payload, i))),
    );
    expect(judged.map(({ result }) => result)).toEqual(new Array(2 * covered).fill('rejected'));
  });

  test.runIf(coveredBits === 'all')('the message cannot be cut or extended', () => {
    const judged = judgeCopies((packet) =>
      [39, 41, 49].map((length) => withPayload(packet, payloadOf(0, length))),
    );
    expect(judged.map(({ result }) => result)).toEqual(new Array(6).fill('rejected'));
  });

  test('no authenticator with a changed byte, or a byte more or less, convinces every receiver', () => {
    let count = 0;
    const judged = judgeCopies((packet) => {
      const { bytes } = packet.authenticator;
      // A long authenticator is tried at a stride that is prime to the size of its values.
      const places = [...bytes.keys()].filter((i) => bytes.length < 4096 || i < 64 || i % 31 === 0);
      const changed = [
        ...places.map((i) => flipped(bytes, i)),
        bytes.slice(0, -1),
        Uint8Array.of(...bytes, 0),
        new Uint8Array(),
      ];
      count = changed.length;
      return changed.map((wrong) => withBytes(packet, wrong));
    });
    const believed = judged.filter(accepted).map(({ message }) => message.id);
    expect(new Set(believed).size).toBe(believed.length);
    // Only a copy that names a key still to come may go without a verdict.
    expect(judged.length).toBeGreaterThan(2 * count - 20);
  });

  test('receivers with another sender’s keys accept nothing', () => {
    const { judgements, packets } = play({ receiverSeed: 2 });
    expect(packets).toHaveLength(TRAFFIC.length);
    expect(judgements.filter(accepted)).toEqual([]);
  });

  test('a transcript’s signature fits no other message and no other key', () => {
    const [own, other] = [1, 2].map((seed) =>
      writeTranscript(core, { scheme: scheme.id, count: 2, seed, set: params }),
    );
    const swapped = own.items.map(({ message }, i) => ({ message, signature: own.items[1 - i].signature }));
    expect(verifyTranscript(core, { ...own, items: swapped }).verdicts).toEqual(['reject', 'reject']);
    expect(verifyTranscript(core, { ...own, publicKey: other.publicKey }).verdicts).toEqual([
      'reject',
      'reject',
    ]);
  });
});
