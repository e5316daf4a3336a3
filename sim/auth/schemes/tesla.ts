// TESLA (Perrig et al., RFC 4082). A message of interval i carries a MAC under K′_i = F′(K_i), and K_i is
// disclosed d intervals later; K_(i−1) = F(K_i) leads back to a commitment K_0. Here F is SHA-256 and
// F′(K) is HMAC(K, 01). Departures: receivers hold K_0 from the start; the MAC also covers the interval
// and the disclosed key; and a key that some message needs is also disclosed in a packet of its own.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { joined, sameBytes, uintBytes, readUint, type Bytes } from '../../base/bytes.ts';
import { defineScheme } from '../scheme.ts';
import { PLAIN } from '../traits.ts';
import { hexOf, textTranscript } from '../transcripts/transcript-format.ts';
import { KeyError } from '../../base/input-error.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import {
  checkOnce,
  type Arrival,
  type Context,
  type Protocol,
  type Receiver,
  type ReceiverIo,
  type Sender,
} from '../protocol.ts';
import {
  bySize,
  CALL,
  hashBlocks,
  hmacHashing,
  hmacWork,
  operation,
  overhead,
  picking,
  type Work,
} from '../work.ts';
import { count, quantity } from '../../base/parameter.ts';
import { clockBoundParam } from './common/shared-params.ts';
import type { Core } from '../../../wasm/index.ts';
import type { Keyring } from '../keys/keyring.ts';

const KEY_BYTES = 32;
/** A disclosure is u32 i ‖ K_i. An authenticator is u32 i ‖ K_(i−d) ‖ MAC. */
const DISCLOSURE_BYTES = 4 + KEY_BYTES;
const AUTHENTICATOR_BYTES = DISCLOSURE_BYTES + 32;
const LONGEST_CHAIN = 1 << 20;

/** Returns a function that gives K_i, for i from 0 to `length` − 1. */
function chainOf(keys: Keyring, length: number): (interval: number) => Bytes {
  return (interval) => {
    const chain = keys.remember(`chain/${length}`, KEY_BYTES * length, () =>
      keys.core.hash.chain(keys.secret('chain', length), length),
    );
    return chain.slice(KEY_BYTES * (length - 1 - interval), KEY_BYTES * (length - interval));
  };
}

const earlierKey = (core: Core, key: Bytes, steps: number): Bytes =>
  steps === 0 ? key : core.hash.chain(key, steps).slice(-KEY_BYTES);

const macKey = (core: Core, key: Bytes): Bytes => core.hash.hmac([{ key, message: Uint8Array.of(1) }])[0]!;

function authenticate(core: Core, derived: Bytes, prefix: Bytes, payload: Bytes): Bytes {
  return joined(prefix, core.hash.hmac([{ key: derived, message: joined(prefix, payload) }])[0]!);
}

function checkMac(core: Core, derived: Bytes, bytes: Bytes, payload: Bytes) {
  const message = joined(bytes.slice(0, DISCLOSURE_BYTES), payload);
  return core.hash.hmacVerify([{ key: derived, message, tag: bytes.slice(DISCLOSURE_BYTES) }])[0]!;
}

const keyIn = (bytes: Bytes): Bytes => bytes.slice(4, DISCLOSURE_BYTES);
const intervalIn = (size: number) => (bytes: Bytes) =>
  bytes.length === size ? readUint(bytes, 0, 4) : undefined;

const params = z.strictObject({
  intervalMs: quantity({
    title: 'Interval',
    unit: 'ms',
    min: 0.05,
    max: 10_000,
    default: 5,
    description: 'How long each key is used.',
  }),
  delayIntervals: count({
    title: 'Disclosure delay',
    unit: 'intervals',
    min: 1,
    max: 100,
    default: 2,
    description:
      'How much later a key is disclosed. A message is refused if its key may already be public when it arrives.',
  }),
  clockBoundMs: clockBoundParam,
});

type TeslaParams = z.output<typeof params>;

const DISCLOSURE_SPREAD_NS = fromMs(20);
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A number is the interval whose key is due to be disclosed. */
type Task = number | 'renew' | 'built';

interface ReceiverState {
  /** The latest key known to be the sender's. Without real bytes, only its interval is kept. */
  interval: number;
  key?: Bytes;
  held: Arrival<number>[];
}

function open(
  chosen: TeslaParams,
  { keys, stream, streamId, endNs, queueLimit }: Context,
): Protocol<number, number> {
  const { core } = keys;
  const d = chosen.delayIntervals;
  const intervalNs = fromMs(chosen.intervalMs);
  const intervalAt = (time: Ns) => 1 + Math.floor(time / intervalNs);
  const length = intervalAt(endNs) + 1;
  if (length > LONGEST_CHAIN) {
    throw new KeyError(
      ['intervalMs'],
      `this run needs ${length} keys, and a chain holds up to ${LONGEST_CHAIN}`,
    );
  }
  const keyOf = chainOf(keys, length);
  const macWork = (op: string, around: Work[]) =>
    bySize((bytes) => operation(op, {}, [hmacWork('sign', DISCLOSURE_BYTES + bytes, CALL), ...around]));
  const signWork = macWork('tesla.sign', overhead({ buffers: 2 }));
  const verifyWork = macWork('tesla.verify', overhead({ buffers: 1, receipts: 1, arrays: 2 }));
  const deriveWork = operation('tesla.key', {}, [
    hmacHashing(1),
    ...overhead({ ...CALL, arrays: 2, lookups: 2 }),
  ]);

  const chainWork = (steps: number) =>
    operation('tesla.chain', {}, [
      hashBlocks(steps),
      ...overhead({ calls: 1, arrays: 4, receipts: 1 }),
      picking(1),
    ]);

  // All senders' intervals begin together, so senders on one radio channel would all disclose at once and collide.
  // Delays that are multiples of the golden ratio spread any number of streams evenly.
  const spreadNs = stream.amongStrangers ? Math.min(intervalNs, DISCLOSURE_SPREAD_NS) : 0;
  const disclosureLagNs = Math.floor(spreadNs * ((streamId * GOLDEN_RATIO) % 1));

  const sender: Sender<{ interval: number; renewedIn: number }, number, number, Task> = {
    start: () => ({ interval: 0, renewedIn: 0 }),
    message(state, message, io) {
      const interval = intervalAt(io.now);
      if (interval > state.interval) {
        io.spend(deriveWork);
        io.timer(Math.max(io.now, (interval + d - 1) * intervalNs + disclosureLagNs), interval);
      }
      state.interval = interval;
      io.send(message, interval, signWork(message.payload.length));
    },
    task(state, task, io) {
      if (typeof task === 'number') io.control(task);
      if (task !== 'renew') return;
      // A new certificate holds a new K_0. The keys keep their bytes, but a chain as long as the spent one is charged.
      io.offline(chainWork(intervalAt(io.now) - state.renewedIn), 'built');
      state.renewedIn = intervalAt(io.now);
    },
    renewal: 'renew',
  };

  /** The latest interval that the sender can have reached when something arrives. */
  const senderInterval = (arrivedAt: Ns) => intervalAt(arrivedAt + fromMs(chosen.clockBoundMs));

  /** Checks a disclosed key that is later than the trusted one, and judges the messages that waited for it. */
  function learn(
    state: ReceiverState,
    interval: number,
    key: Bytes | undefined,
    io: ReceiverIo<never>,
  ): void {
    if (interval >= length || interval + d > senderInterval(io.now)) return;
    io.spend(chainWork(interval - state.interval));
    if (
      key &&
      !sameBytes(earlierKey(core, key, interval - state.interval), state.key ?? keyOf(state.interval))
    ) {
      io.report('bad-key');
      return;
    }
    state.interval = interval;
    state.key = key;
    const due = state.held.filter(({ authenticator }) => authenticator.header <= interval);
    state.held = state.held.filter(({ authenticator }) => authenticator.header > interval);
    let current = 0;
    let derived: Bytes | undefined;
    for (const arrival of due) {
      const { authenticator, message } = arrival;
      const own = authenticator.header;
      if (own !== current) {
        io.spend(deriveWork);
        [current, derived] = [own, undefined];
      }
      const verdict = checkOnce(authenticator, (bytes) => {
        derived ??= macKey(core, key ? earlierKey(core, key, interval - own) : keyOf(own));
        return checkMac(core, derived, bytes, message.payload);
      });
      io.verdict(arrival, verdict, verifyWork(message.payload.length));
    }
  }

  const receiver: Receiver<ReceiverState, number, number> = {
    start: () => ({ interval: 0, held: [] }),
    message(state, arrival, io) {
      const { header: interval, bytes } = arrival.authenticator;
      const latest = senderInterval(arrival.arrivedAt);
      if (interval > latest) io.verdict(arrival, 'future');
      else if (latest >= interval + d || interval <= state.interval) io.verdict(arrival, 'unsafe');
      else if (state.held.push(arrival) > queueLimit) io.abandon(state.held.shift()!, 'no-key');
      if (interval - d > state.interval) learn(state, interval - d, bytes && keyIn(bytes), io);
    },
    control(state, { header, bytes }, io) {
      if (header > state.interval) learn(state, header, bytes && keyIn(bytes), io);
    },
  };

  /** Caches the MAC key and the prefix that all messages of the latest interval share. */
  let sealing: { i: number; derived: Bytes; prefix: Bytes } | undefined;

  return {
    coveredBits: 'all',
    demands: { keyBytes: KEY_BYTES * length },
    operations: {
      sender: [signWork(stream.maxPayloadBytes)],
      receiver: [verifyWork(stream.maxPayloadBytes)],
    },
    authenticator: {
      size: () => AUTHENTICATOR_BYTES,
      seal(i, payload) {
        if (sealing?.i !== i)
          sealing = {
            i,
            derived: macKey(core, keyOf(i)),
            prefix: joined(uintBytes(i, 4), keyOf(Math.max(0, i - d))),
          };
        return authenticate(core, sealing.derived, sealing.prefix, payload);
      },
      parse: intervalIn(AUTHENTICATOR_BYTES),
    },
    control: {
      size: () => DISCLOSURE_BYTES,
      seal: (i) => joined(uintBytes(i, 4), keyOf(i)),
      parse: intervalIn(DISCLOSURE_BYTES),
    },
    sender,
    receiver,
  };
}

export const tesla = defineScheme({
  id: 'tesla',
  name: 'TESLA',
  summary: 'A MAC whose key is disclosed later, so every message waits before it can be verified.',
  color: '#65a33c',
  capabilities: { proves: 'sender', signature: false, disclosesKeys: true },
  params,
  priced: { 'tesla.sign': [], 'tesla.verify': [] },
  detail: ({ intervalMs }) => `${intervalMs} ms keys`,
  // The signer holds a minute of its chain.
  traits: ({ intervalMs }) => ({
    securityBits: 256,
    authenticatorBytes: AUTHENTICATOR_BYTES,
    signerBytes: KEY_BYTES * Math.ceil(60_000 / intervalMs),
    verifierBytes: KEY_BYTES,
    qualities: { ...PLAIN, clockFree: 'no', immediate: 'no', timeless: 'no', lossTolerant: 'partly' },
  }),
  anatomy: () => ({
    explanation:
      'The sender makes a MAC with a key that only it knows yet, and discloses the key a few intervals later. A receiver keeps the message only if it came before that, hashes the key back to one it trusts, and then checks the MAC.',
    parts: [
      { name: 'i', bytes: 4, meaning: 'The interval in which the message was sent' },
      { name: 'key', bytes: KEY_BYTES, meaning: 'The chain key that is being disclosed' },
      { name: 'MAC', bytes: 32, meaning: 'HMAC-SHA256 under the key of interval i' },
    ],
  }),
  open,
  publicKeyBytes: () => KEY_BYTES,
  // Each item is verified alone, so it carries its own interval's key. That shows what a receiver checks once the key
  // is disclosed, but not that the message arrived before then.
  transcript: textTranscript({
    publicKey: z.strictObject({ commitment: hexOf(KEY_BYTES) }),
    prepare(_, keys, messages) {
      const { core } = keys;
      const keyOf = chainOf(keys, messages + 1);
      const sign = (text: Bytes, i: number) =>
        authenticate(core, macKey(core, keyOf(i + 1)), joined(uintBytes(i + 1, 4), keyOf(i + 1)), text);
      return { params: {}, publicKey: { commitment: bytesToHex(keyOf(0)) }, sign };
    },
    verifier:
      (_, { commitment }, core) =>
      (text, bytes) => {
        const interval = intervalIn(AUTHENTICATOR_BYTES)(bytes);
        if (interval === undefined) return 'length';
        if (interval < 1 || interval > LONGEST_CHAIN) return 'range';
        if (!sameBytes(earlierKey(core, keyIn(bytes), interval), commitment)) return 'chain';
        return checkMac(core, macKey(core, keyIn(bytes)), bytes, text);
      },
  }),
});
