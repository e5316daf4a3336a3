// Runs a scheme's sender and receiver once, with no simulator around them, so that each step can be repeated alone.
import type { Core } from '../../../../../wasm/index.ts';
import type { Bytes } from '../../../../base/bytes.ts';
import { deviceById } from '../../../../auth/devices/built-in.ts';
import { quote } from '../../../../auth/devices/price-list.ts';
import type { Message, Protocol, ReceiverIo, Sealed, SenderIo, Stream } from '../../../../auth/protocol.ts';
import type { Work } from '../../../../auth/work.ts';
import { EventLoop, newClock } from '../../../../engine/clock.ts';
import { InputError } from '../../../../base/input-error.ts';
import { fromMs, fromS, type Ns } from '../../../../engine/time.ts';
import { flipped, payloadOf } from '../../../conformance/wire.ts';
import type { BenchSubject } from './subjects.ts';
import { WatchedKeyring } from './watched-keyring.ts';

/** Long enough for an idle stream's first key to expire, so that the next is announced. */
const END_NS = fromS(60);

/** A message with its authenticator, or else a control note. */
interface Sent extends Sealed<unknown> {
  at: Ns;
  message?: Message;
}

function streamOf({ payloadBytes, bits, receivers }: BenchSubject['workload']): Stream {
  const length = Math.ceil(bits / 8);
  function of(payload: Bytes): Bytes {
    const bytes = payload.slice(0, length);
    bytes[length - 1]! &= 0xff << (8 * length - bits);
    return bytes;
  }
  return {
    name: 'stream',
    sender: 0,
    receivers: Array.from({ length: receivers }, (_, i) => 1 + i),
    maxPayloadBytes: payloadBytes,
    essential: { bits, of },
  };
}

/** Quick schemes get enough to fill two blocks or several intervals, and slow ones still fit a short slice. */
function usualMessages({ operations: { sender, receiver } }: Protocol): number {
  const device = deviceById('core-i7-5930k');
  const us = [...sender.slice(0, 1), ...receiver.slice(0, 1)].reduce(
    (sum, one) => sum + quote(device, one).us,
    0,
  );
  return [32, 16, 8, 4].find((messages) => messages * us <= 5000) ?? 2;
}

/** What the sender emits and the online work that it reports, when offline work takes no time. */
function send({ sender }: Protocol, messages: Message[]) {
  const loop = new EventLoop(newClock<{ message: Message } | { task: unknown }>());
  const sent: Sent[] = [];
  const work: Work[] = [];
  const io: SenderIo<unknown, unknown, unknown> = {
    get now() {
      return loop.now;
    },
    spend: (spent) => work.push(spent),
    offline: (_, task) => loop.at(loop.now, { task }),
    timer: (at, task) => loop.at(at, { task }),
    send(message, header, spent) {
      sent.push({ at: loop.now, message, header, size: 0 });
      work.push(spent);
    },
    control: (header) => sent.push({ at: loop.now, header, size: 0 }),
    drop: () => undefined,
    report: () => undefined,
  };
  const state = sender.start(io);
  for (const message of messages) loop.at(message.createdAt, { message });
  loop.run(END_NS, (event) => {
    if ('task' in event) sender.task?.(state, event.task, io);
    else sender.message(state, event.message, io);
  });
  return { sent, work };
}

/** A new receiver hears everything at the moment that it was sent. Returns how many messages it accepts. */
export function receive(
  { receiver, authenticator, control }: Protocol,
  heard: Sent[],
  work?: Work[],
): number {
  let accepted = 0;
  const tasks: unknown[] = [];
  const io: ReceiverIo<unknown> & { now: Ns } = {
    now: 0,
    receiver: 0,
    spend: (spent) => work?.push(spent),
    offline: (_, task) => tasks.push(task),
    verdict(_, verdict, spent) {
      if (verdict === 'ok') accepted++;
      if (spent) work?.push(spent);
    },
    timer: () => undefined,
    abandon: () => undefined,
    report: () => undefined,
  };
  const state = receiver.start();
  for (const one of heard) {
    const { at, message, bytes, size } = one;
    io.now = at;
    // Verdicts are remembered by object. So a message gets a new one, and is checked each time; and a note,
    // whose signature is offline work, is checked only the first time.
    if (message) {
      const sealed = { header: authenticator.parse(bytes!), size, bytes };
      receiver.message(state, { message, authenticator: sealed, arrivedAt: at }, io);
    } else receiver.control?.(state, Object.assign(one, { header: control!.parse(bytes!) }), io);
    while (tasks.length > 0) receiver.task?.(state, tasks.shift(), io);
  }
  return accepted;
}

/** One owner's messages, signed and verified once, and the means to do either again. */
export interface RecordedSteps {
  keys: WatchedKeyring;
  /** What one unit of offline work is, if the scheme names it. */
  offlineOp?: string;
  authenticators: Bytes[];
  work: { sign: Work[]; verify: Work[] };
  sign(): Bytes[];
  /** Whether all are accepted. */
  verify(): boolean;
}

const WRONG = 'its verifier refuses a genuine message or accepts a changed one';

function rehearseStream(keys: WatchedKeyring, { scheme, params, workload }: BenchSubject): RecordedSteps {
  const stream = streamOf(workload);
  const context = {
    stream,
    streamId: 0,
    keys,
    startMs: Date.UTC(2026, 0, 1, 12),
    endNs: END_NS,
    queueLimit: 1024,
  };
  const protocol = keys.opening(() => scheme.open(params, context));
  const messages = Array.from({ length: workload.messages ?? usualMessages(protocol) }, (_, id) => ({
    id,
    stream: 0,
    createdAt: fromMs(id * workload.gapMs),
    title: '',
    payload: payloadOf(id, workload.payloadBytes),
  }));
  const { sent, work } = send(protocol, messages);
  const packets = sent.filter(({ message }) => message);
  if (packets.length < messages.length) throw new InputError('it cannot sign these messages in a minute');
  keys.chargeOnline(work);

  const sign = () =>
    packets.map(({ header, message }) => protocol.authenticator.seal(header, message!.payload));
  const authenticators = sign();
  packets.forEach((packet, i) =>
    Object.assign(packet, { bytes: authenticators[i], size: authenticators[i]!.length }),
  );
  const notes = sent.filter(({ message }) => !message);
  const seal = (note: Sent) => (note.bytes = protocol.control!.seal(note.header, new Uint8Array()));
  // The first note may be the first use of a long-term key.
  notes.slice(0, 1).forEach(seal);
  keys.stopWatching();

  // Notes are heard only if messages wait for them, and only up to the last that one does.
  const allAccepted = (heard: Sent[]) => receive(protocol, heard) === messages.length;
  let heard = packets;
  for (const note of notes) {
    if (allAccepted(heard)) break;
    seal(note);
    heard = sent.filter(({ bytes }) => bytes);
  }
  const verifyWork: Work[] = [];
  const changed = heard.map((one) =>
    one.message?.id === 0
      ? { ...one, message: { ...one.message, payload: flipped(one.message.payload, 0) } }
      : one,
  );
  const fooled = protocol.coveredBits !== 0 && workload.bits >= 4 && allAccepted(changed);
  if (receive(protocol, heard, verifyWork) < messages.length || fooled)
    throw new Error(`${scheme.id}: ${WRONG}`);
  return {
    keys,
    offlineOp: protocol.operations.sender[1]?.op,
    authenticators,
    work: { sign: work, verify: verifyWork },
    sign,
    verify: () => allAccepted(heard),
  };
}

/** Every hop has the same key, which changes no cost and saves making the others. */
function rehearsePath(keys: WatchedKeyring, { scheme, params, workload }: BenchSubject): RecordedSteps {
  const { hops: count, payloadBytes } = workload;
  const path = keys.opening(() => scheme.path!(params, keys));
  const work = {
    sign: [path.extendWork(count - 1, payloadBytes)],
    verify: [path.verifyWork(count, payloadBytes)],
  };
  keys.chargeOnline(work.sign);
  const hops = Array.from({ length: count }, (_, i) => ({ keys, message: payloadOf(i, payloadBytes) }));
  const extend = (aggregate: Bytes | null, i: number) =>
    path.extend(aggregate, i, hops[i]!, i, hops.slice(0, i));
  const handed = [...Array(count - 1).keys()].reduce(extend, null);
  const whole = extend(handed, count - 1);
  keys.stopWatching();
  const verify = (signed = hops) => path.verify(signed, whole) === 'ok';
  const fooled = whole.length > 0 && verify(hops.with(0, { keys, message: flipped(hops[0]!.message, 0) }));
  if (!verify() || fooled) throw new Error(`${scheme.id}: ${WRONG}`);
  return { keys, authenticators: [whole], work, sign: () => [extend(handed, count - 1)], verify };
}

export const rehearse = (core: Core, subject: BenchSubject, seed: number): RecordedSteps =>
  (subject.workload.hops > 1 ? rehearsePath : rehearseStream)(new WatchedKeyring(core, seed), subject);
