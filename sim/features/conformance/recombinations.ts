// Makes attempts at forgery from three signed messages, ab, cd and cb, where each letter stands for half a message. It
// knows nothing of the scheme. It guesses that an authenticator is a header, a run of values for each half, and a rest.
import { joined, sameBytes, type Bytes } from '../../base/bytes.ts';

export interface Signed {
  message: Bytes;
  authenticator: Bytes;
}

export interface Attempt extends Signed {
  /** How it was made, as a phrase that follows "by". */
  method: string;
}

const VALUE_BYTES = [8, 16, 20, 32];
/** A half of one byte may take one value, or up to three for each of its bits. */
const VALUES_PER_HALF = [1, 2, 4, 8, 16, 24];

/** The messages that the sender is asked to sign. */
export function chosenMessages(halfBytes: number): Bytes[] {
  const [a, b, c, d] = [0x35, 0x6c, 0xc9, 0x97].map((first) =>
    Uint8Array.from({ length: halfBytes }, (_, i) => first + 29 * i),
  ) as [Bytes, Bytes, Bytes, Bytes];
  return [joined(a, b), joined(c, d), joined(c, b)];
}

/** The guesses at where the first half's values start, and at how many bytes each half has. */
const layoutsOf = (length: number) =>
  VALUE_BYTES.flatMap((value) =>
    [0, length % value, (length % value) + value].flatMap((start) =>
      VALUES_PER_HALF.map((values) => ({ value, start, run: values * value })),
    ),
  ).filter(({ start, run }) => start + 2 * run <= length);

function cutUp(bytes: Bytes, { start, run }: { start: number; run: number }) {
  return {
    header: bytes.subarray(0, start),
    left: bytes.subarray(start, start + run),
    right: bytes.subarray(start + run, start + 2 * run),
    rest: bytes.subarray(start + 2 * run),
  };
}

/** The whole values with which both end, such as the upper part of two paths through one tree. */
function sharedEnd(one: Bytes, other: Bytes, value: number): Bytes {
  let same = 0;
  while (same < one.length && one.at(-1 - same) === other.at(-1 - same)) same++;
  return one.subarray(one.length - same + (same % value));
}

const xor = (one: Bytes, ...others: Bytes[]): Bytes =>
  one.map((byte, i) => others.reduce((sum, other) => sum ^ (other[i] ?? 0), byte));

function* everyAttempt([ab, cd, cb]: Signed[]): Generator<
  [method: string, message: Bytes, ...parts: Bytes[]]
> {
  const half = ab!.message.length / 2;
  const [a, b, d] = [ab!.message.slice(0, half), ab!.message.slice(half), cd!.message.slice(half)];
  const [ad, ba, abcd] = [joined(a, d), joined(b, a), joined(ab!.message, cd!.message)];
  const [first, second] = [ab!.authenticator, cd!.authenticator];

  yield ['padding a message with a zero', joined(ab!.message, Uint8Array.of(0)), first];
  yield ['truncating a message', a, first];
  yield ['reordering the halves of a message', ba, first];
  yield ['joining two messages and their authenticators', abcd, first, second];
  for (const fill of [0x00, 0xff])
    yield [`sending an authenticator whose every byte is ${fill}`, ad, first.map(() => fill)];

  for (const layout of layoutsOf(first.length)) {
    const [{ header, left, right, rest }, next] = [cutUp(first, layout), cutUp(second, layout)];
    for (const end of [rest, new Uint8Array()]) {
      yield ['truncating a message and its authenticator', a, header, left, end];
      yield ['dropping the start of a message and of its authenticator', b, header, right, end];
    }
    yield ['reordering the halves of a message and of its authenticator', ba, header, right, left, rest];
    yield ['splicing halves of two messages and of their authenticators', ad, header, left, next.right, rest];
    for (const end of [next.rest, sharedEnd(rest, next.rest, layout.value)])
      yield [
        'joining two messages and the values of their authenticators',
        abcd,
        header,
        left,
        right,
        next.left,
        next.right,
        end,
      ];
  }
  yield [
    'adding up three messages and their authenticators by XOR',
    ad,
    xor(first, second, cb!.authenticator),
  ];
}

/** Every distinct attempt. `seen` are the `chosenMessages`, in order, with their authenticators. */
export function recombinations(seen: Signed[]): Attempt[] {
  const attempts: Attempt[] = [];
  for (const [method, message, ...parts] of everyAttempt(seen)) {
    const authenticator = joined(...parts);
    const isKnown = attempts.some(
      (known) => known.method === method && sameBytes(known.authenticator, authenticator),
    );
    if (!isKnown) attempts.push({ method, message, authenticator });
  }
  return attempts;
}
