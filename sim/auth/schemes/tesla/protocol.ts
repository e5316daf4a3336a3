// The sender discloses each key in its time. A receiver holds a message until it trusts that message's key.
import { KeyError } from '../../../base/input-error.ts';
import { fromMs, type Ns } from '../../../engine/time.ts';
import { joined, sameBytes, uintBytes, type Bytes } from '../../../base/bytes.ts';
import {
  checkOnce,
  type Arrival,
  type Context,
  type Protocol,
  type Receiver,
  type ReceiverIo,
  type Sender,
} from '../../protocol.ts';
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
} from '../../work.ts';
import {
  authenticate,
  AUTHENTICATOR_BYTES,
  chainOf,
  checkMac,
  DISCLOSURE_BYTES,
  earlierKey,
  intervalIn,
  KEY_BYTES,
  keyIn,
  LONGEST_CHAIN,
  macKey,
} from './chain.ts';
import type { TeslaParams } from './params.ts';

const DISCLOSURE_SPREAD_NS = fromMs(20);
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

interface Trust {
  /** The latest key known to be the sender's. Without real bytes, only its interval is kept. */
  interval: number;
  key?: Bytes;
  held: Arrival<number>[];
}

export function open(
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

  // Intervals begin together everywhere, so strangers who share a channel would all disclose at once, and collide.
  // Multiples of the golden ratio spread any number of streams evenly.
  const spreadNs = stream.amongStrangers ? Math.min(intervalNs, DISCLOSURE_SPREAD_NS) : 0;
  const disclosureLagNs = Math.floor(spreadNs * ((streamId * GOLDEN_RATIO) % 1));

  const sender: Sender<{ interval: number }, number, number, number> = {
    start: () => ({ interval: 0 }),
    message(state, message, io) {
      const interval = intervalAt(io.now);
      if (interval > state.interval) {
        io.spend(deriveWork);
        io.timer(Math.max(io.now, (interval + d - 1) * intervalNs + disclosureLagNs), interval);
      }
      state.interval = interval;
      io.send(message, interval, signWork(message.payload.length));
    },
    task(_, interval, io) {
      io.control(interval);
    },
  };

  /** The latest interval that the sender can have reached when something arrives. */
  const senderInterval = (arrivedAt: Ns) => intervalAt(arrivedAt + fromMs(chosen.clockBoundMs));

  /** From a key that is later than the one trusted. */
  function learn(trust: Trust, interval: number, key: Bytes | undefined, io: ReceiverIo<never>): void {
    if (interval >= length || interval + d > senderInterval(io.now)) return;
    io.spend(chainWork(interval - trust.interval));
    if (
      key &&
      !sameBytes(earlierKey(core, key, interval - trust.interval), trust.key ?? keyOf(trust.interval))
    ) {
      io.report('bad-key');
      return;
    }
    trust.interval = interval;
    trust.key = key;
    const due = trust.held.filter(({ authenticator }) => authenticator.header <= interval);
    trust.held = trust.held.filter(({ authenticator }) => authenticator.header > interval);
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

  const receiver: Receiver<Trust, number, number> = {
    start: () => ({ interval: 0, held: [] }),
    message(trust, arrival, io) {
      const { header: interval, bytes } = arrival.authenticator;
      const latest = senderInterval(arrival.arrivedAt);
      if (interval > latest) io.verdict(arrival, 'future');
      else if (latest >= interval + d || interval <= trust.interval) io.verdict(arrival, 'unsafe');
      else if (trust.held.push(arrival) > queueLimit) io.abandon(trust.held.shift()!, 'no-key');
      if (interval - d > trust.interval) learn(trust, interval - d, bytes && keyIn(bytes), io);
    },
    control(trust, { header, bytes }, io) {
      if (header > trust.interval) learn(trust, header, bytes && keyIn(bytes), io);
    },
  };

  /** What all the messages of the latest interval share. */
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
