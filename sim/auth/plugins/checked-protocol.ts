// Stands between the simulator and the protocol or path that a plug-in returns, and holds the plug-in to the contract
// of protocol.ts. The simulator trusts a built-in scheme to keep it.
import { z } from 'zod';
import { sameBytes, type Bytes } from '../../base/bytes.ts';
import type { Ns } from '../../engine/time.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Arrival, AuthenticatorFormat, Message, Protocol, ReceiverIo, SenderIo } from '../protocol.ts';
import type { Hop, PathSigner } from '../scheme.ts';
import type { Caller } from './caller.ts';
import { code } from './definition.ts';
import { MOST_BYTES } from './given-costs.ts';
import type { PluginKeys, PluginPath } from './types.ts';

const maybe = code.optional();
const format = z.strictObject({ size: code, seal: code, parse: code, isShort: maybe });
const works = z.array(z.unknown()).min(1);
const amount = z.number().min(0).optional();
const anyWorks = z.array(z.unknown());

const protocolSchema = z.strictObject({
  coveredBits: z.union([z.literal('all'), z.int().min(1)], 'must be "all" or a number of bits'),
  operations: z.strictObject({ sender: works, receiver: works }),
  demands: z
    .strictObject({
      keyBytes: amount,
      stateBytes: amount,
      announcements: amount,
      realWork: z.strictObject({ once: anyWorks, sender: anyWorks, receiver: anyWorks }).optional(),
    })
    .optional(),
  authenticator: format,
  control: format.optional(),
  impersonate: maybe,
  sender: z.strictObject({
    start: code,
    message: code,
    task: maybe,
    reserve: maybe,
    renewal: z.unknown().optional(),
  }),
  receiver: z.strictObject({ start: code, message: code, control: maybe, task: maybe }),
});

/** More tasks than this at one instant mean that simulated time has stopped. */
const MOST_TASKS_AT_ONCE = 20_000;

function checkedFormat(
  caller: Caller,
  name: string,
  own: AuthenticatorFormat<unknown>,
): AuthenticatorFormat<unknown> {
  const size = (header: unknown) =>
    caller.number(
      `${name}.size`,
      caller.call(`${name}.size`, () => own.size(header)),
      1,
      MOST_BYTES,
    );
  return {
    size,
    seal: (header, payload) =>
      caller.call(`${name}.seal`, () => {
        const sealed = own.seal(header, payload.slice());
        return caller.bytes(`${name}.seal`, 'result', sealed, size(header));
      }),
    parse: (bytes) => caller.call(`${name}.parse`, () => own.parse(bytes.slice())),
    isShort: own.isShort && ((header) => caller.call(`${name}.isShort`, () => own.isShort!(header))),
  };
}

type AnySenderIo = SenderIo<unknown, unknown, unknown>;

/** Returns functions that wrap a job's `io`, so that each of its arguments is checked. */
function ioChecker(caller: Caller, own: Protocol) {
  /** The messages and arrivals that have had their outcome. Each may have only one. */
  const settled = new WeakSet<object>();
  let instant = { now: -1, tasks: 0 };

  function settle(name: string, item: Message | Arrival<unknown>, key: 'payload' | 'arrivedAt'): void {
    if (!((item as unknown) instanceof Object && key in item))
      throw caller.fault(
        name,
        `needs the ${key === 'payload' ? 'message' : 'arrival'} that the handler was given`,
      );
    if (settled.has(item)) throw caller.fault(name, 'was given a message that has already had its outcome');
    settled.add(item);
  }

  function common(side: 'sender' | 'receiver', io: AnySenderIo | ReceiverIo<unknown>) {
    function countTask(name: string, now: Ns): void {
      if (!own[side].task) throw caller.fault(name, `needs a function ${side}.task`);
      if (instant.now !== now) instant = { now, tasks: 0 };
      if (++instant.tasks > MOST_TASKS_AT_ONCE)
        throw caller.fault(name, `was called ${MOST_TASKS_AT_ONCE} times while no simulated time passed`);
    }
    return {
      get now() {
        return io.now;
      },
      spend: (work: unknown) => io.spend(caller.work('io.spend', work)),
      offline(work: unknown, task: unknown) {
        countTask('io.offline', io.now);
        io.offline(caller.work('io.offline', work), task);
      },
      timer(at: Ns, task: unknown) {
        countTask('io.timer', io.now);
        io.timer(caller.number('the time for io.timer', at, io.now, Number.MAX_SAFE_INTEGER), task);
      },
      report: (notice: string) => io.report(caller.status('io.report', notice)),
    };
  }

  return {
    arrived: (item: object) => settled.delete(item),
    sender: (io: AnySenderIo): AnySenderIo =>
      Object.assign(common('sender', io), {
        send(message: Message, header: unknown, work: unknown) {
          settle('io.send', message, 'payload');
          if (header === undefined) throw caller.fault('io.send', 'needs a header');
          io.send(message, header, caller.work('io.send', work));
        },
        control(note: unknown) {
          if (!own.control || note === undefined)
            throw caller.fault('io.control', 'needs a header and a control format');
          io.control(note);
        },
        drop(message: Message, cause: string) {
          settle('io.drop', message, 'payload');
          io.drop(message, caller.status('io.drop', cause));
        },
      }),
    receiver: (io: ReceiverIo<unknown>): ReceiverIo<unknown> =>
      Object.assign(common('receiver', io), {
        receiver: io.receiver,
        since: io.since,
        verdict(arrival: Arrival<unknown>, verdict: string, work?: unknown) {
          settle('io.verdict', arrival, 'arrivedAt');
          // A refusal may be free, but an acceptance never is.
          const spent = work === undefined && verdict !== 'ok' ? undefined : caller.work('io.verdict', work);
          io.verdict(arrival, caller.status('io.verdict', verdict), spent);
        },
        abandon(arrival: Arrival<unknown>, cause: string) {
          settle('io.abandon', arrival, 'arrivedAt');
          io.abandon(arrival, caller.status('io.abandon', cause));
        },
      }),
  };
}

export function checkedProtocol(caller: Caller, own: Protocol): Protocol {
  caller.members('open', protocolSchema, own);
  const { sender, receiver, operations } = own;
  const checked = ioChecker(caller, own);
  for (const work of Object.values(own.demands?.realWork ?? {}).flat()) caller.work('demands.realWork', work);

  /** All receivers, and all lanes, share a message's bytes. */
  function handle(name: string, shared: (Bytes | undefined)[], run: () => void): void {
    const before = shared.map((bytes) => bytes?.slice());
    caller.call(name, run);
    if (shared.some((bytes, i) => bytes && !sameBytes(bytes, before[i]!)))
      throw caller.fault(name, 'changed the bytes that it was given; it must work on a copy');
  }

  function stateFrom(name: string, start: () => unknown): unknown {
    const state = caller.call(name, start);
    if (state === undefined) throw caller.fault(name, 'must return the state, or null if there is none');
    return state;
  }

  return {
    coveredBits: own.coveredBits,
    demands: own.demands,
    operations: {
      sender: operations.sender.map((work) => caller.work('operations.sender', work)),
      receiver: operations.receiver.map((work) => caller.work('operations.receiver', work)),
    },
    authenticator: checkedFormat(caller, 'authenticator', own.authenticator),
    control: own.control && checkedFormat(caller, 'control', own.control),
    impersonate:
      own.impersonate &&
      ((index, payload, seen) => {
        const made = caller.call('impersonate', () => own.impersonate!(index, payload.slice(), seen.slice()));
        return caller.bytes('impersonate', 'result', made, seen.length);
      }),
    sender: {
      start: (io) => stateFrom('sender.start', () => sender.start(checked.sender(io))),
      message(state, message, io) {
        checked.arrived(message);
        // A plug-in may read the payload through its buffer, so it must not share one.
        message.payload = message.payload.slice();
        handle('sender.message', [message.payload], () => sender.message(state, message, checked.sender(io)));
      },
      task: (state, task, io) =>
        caller.call('sender.task', () => sender.task?.(state, task, checked.sender(io))),
      renewal: sender.renewal,
      reserve:
        sender.reserve &&
        ((state) =>
          caller.call('sender.reserve', () => {
            const { capacity, left, spent, refill } = sender.reserve!(state);
            const units = (key: string, value: number, min: number, max = Number.MAX_SAFE_INTEGER) =>
              caller.number(`sender.reserve’s ${key}`, value, min, max);
            return {
              capacity: units('capacity', capacity, 1),
              left: units('left', left, 0, capacity),
              spent: units('spent', spent, 0),
              refill: {
                units: units('units', refill.units, 1),
                work: caller.work('sender.reserve', refill.work),
              },
            };
          })),
    },
    receiver: {
      start: () => stateFrom('receiver.start', () => receiver.start()),
      message(state, arrival, io) {
        checked.arrived(arrival);
        handle('receiver.message', [arrival.message.payload, arrival.authenticator.bytes], () =>
          receiver.message(state, arrival, checked.receiver(io)),
        );
      },
      control: (state, note, io) =>
        handle('receiver.control', [note.bytes], () => receiver.control?.(state, note, checked.receiver(io))),
      task: (state, task, io) =>
        caller.call('receiver.task', () => receiver.task?.(state, task, checked.receiver(io))),
    },
  };
}

const pathSchema = z.strictObject({
  verifyFirst: z.boolean(),
  size: code,
  extend: code,
  verify: code,
  extendWork: code,
  verifyWork: code,
});

export function checkedPath(
  caller: Caller,
  own: PluginPath,
  keysOf: (keys: Keyring) => PluginKeys,
): PathSigner {
  caller.members('path', pathSchema, own);
  const hopFor = ({ keys, message }: Hop) => ({ keys: keysOf(keys), message: message.slice() });
  const size = (hops: number) =>
    caller.call('path.size', () => caller.number('path.size', own.size(hops), 1, hops * MOST_BYTES));
  const workOf = (key: 'extendWork' | 'verifyWork') => (hops: number, bytes: number) =>
    caller.call(`path.${key}`, () => caller.work(`path.${key}`, own[key](hops, bytes)));
  return {
    verifyFirst: own.verifyFirst,
    size: (hops) => (hops === 0 ? 0 : size(hops)),
    extend: (aggregate, before, hop, serial, earlier) =>
      caller.call('path.extend', () => {
        const made = own.extend(
          aggregate?.slice() ?? null,
          before,
          hopFor(hop),
          serial,
          earlier?.map(hopFor),
        );
        return caller.bytes('path.extend', 'result', made, size(before + 1));
      }),
    verify(hops, aggregate) {
      if (hops.length === 0) return 'empty-path';
      if (aggregate.length !== size(hops.length)) return 'length';
      const verdict = caller.call('path.verify', () => own.verify(hops.map(hopFor), aggregate.slice()));
      return caller.status('path.verify', verdict);
    },
    extendWork: workOf('extendWork'),
    verifyWork: workOf('verifyWork'),
  };
}
