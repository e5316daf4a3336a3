// Records a scheme's sender once on the harness, so that signing and verifying can each be repeated alone.
import { sum } from 'd3-array';
import type { Core } from '../../../../../wasm/index.ts';
import type { Bytes } from '../../../../base/bytes.ts';
import { deviceById } from '../../../../auth/devices/built-in.ts';
import { quote } from '../../../../auth/devices/price-list.ts';
import type { Protocol, ReceiverIo } from '../../../../auth/protocol.ts';
import type { Work } from '../../../../auth/work.ts';
import { InputError } from '../../../../base/input-error.ts';
import { fromMs, fromS, type Ns } from '../../../../engine/time.ts';
import { flipped, withPayload } from '../../../conformance/subject.ts';
import { payloadOf, sampleMessages, sampleStream } from '../../../../auth/layer/sample-stream.ts';
import type { BenchSubject } from './subjects.ts';
import { WatchedKeyring } from './watched-keyring.ts';
import { openStream, play, type RecordedSend } from '../../../../auth/layer/harness.ts';
import { signPath } from '../../../../auth/scheme.ts';
import type { Control } from '../../../../auth/layer/packet.ts';

/** This is long enough for an idle stream's first key to expire, so that the next key is announced. */
const END_NS = fromS(60);

/** Quick schemes get enough messages for two blocks or several intervals. Slow ones get few, to fit a slice. */
function usualMessages({ operations: { sender, receiver } }: Protocol): number {
  const device = deviceById('core-i7-5930k');
  const us = sum([...sender.slice(0, 1), ...receiver.slice(0, 1)], (work) => quote(device, work).us);
  return [32, 16, 8, 4].find((messages) => messages * us <= 5000) ?? 2;
}

/**
 * Replays transmissions to a new receiver, and returns how many messages it accepts. This is what the benchmark
 * times, so it calls the receiver directly: the layer's queues and clock are no part of a scheme's cost.
 */
export function replay(
  { receiver, authenticator, control }: Protocol,
  steps: RecordedSend[],
  work?: Work[],
): number {
  let accepted = 0;
  const tasks: unknown[] = [];
  const io: ReceiverIo<unknown> & { now: Ns; since: Ns } = {
    now: 0,
    since: 0,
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
  for (const { at, sent } of steps) {
    io.now = io.since = at;
    // Verdicts are cached by object. A message gets a new object, so it is checked in every replay. A control
    // message keeps its own, so its signature, which is offline work, is checked only once.
    if ('note' in sent) {
      sent.note.header = control!.parse(sent.note.bytes!);
      receiver.control?.(state, sent.note, io);
    } else {
      const { size, bytes } = sent.authenticator;
      const sealed = { header: authenticator.parse(bytes!), size, bytes };
      receiver.message(state, { message: sent.message, authenticator: sealed, arrivedAt: at }, io);
    }
    while (tasks.length > 0) receiver.task?.(state, tasks.shift(), io);
  }
  return accepted;
}

/** One owner's messages, which have been signed and verified once, with functions that repeat either step. */
export interface RecordedSteps {
  keys: WatchedKeyring;
  /** What one unit of offline work is, if the scheme names it. */
  offlineOp?: string;
  authenticators: Bytes[];
  work: { sign: Work[]; verify: Work[] };
  sign: () => Bytes[];
  /** Returns whether every message is accepted. */
  verify: () => boolean;
}

const WRONG = 'its verifier refuses a genuine message or accepts a changed one';

function recordStream(keys: WatchedKeyring, { scheme, params, workload }: BenchSubject): RecordedSteps {
  const changes = { stream: sampleStream(workload), endNs: END_NS };
  const opened = keys.opening(() => openStream(scheme, params, keys, changes));
  const { protocol } = opened;
  const count = workload.messages ?? usualMessages(protocol);
  const times = Array.from({ length: count }, (_, id) => fromMs(id * workload.gapMs));
  const messages = sampleMessages(times, (id) => payloadOf(id, workload.payloadBytes));
  const { transmissions, packets, controls, onlineWork } = play(opened, { messages });
  if (packets.length < count) throw new InputError('it cannot sign these messages in a minute');
  keys.chargeOnline(onlineWork);

  const sign = () =>
    packets.map(({ authenticator, message }) =>
      protocol.authenticator.seal(authenticator.header, message.payload),
    );
  const authenticators = sign();
  packets.forEach(({ authenticator }, i) => (authenticator.bytes = authenticators[i]));
  const seal = ({ note }: Control) => (note.bytes = protocol.control!.seal(note.header, new Uint8Array()));
  // The first control message may be the first use of a long-term key.
  controls.slice(0, 1).forEach(seal);
  keys.stopWatching();

  // Control messages are replayed only up to the last one that a message waits for.
  const allAccepted = (some: RecordedSend[]) => replay(protocol, some) === count;
  let steps = transmissions.filter(({ sent }) => 'message' in sent);
  for (const control of controls) {
    if (allAccepted(steps)) break;
    seal(control);
    steps = transmissions.filter(({ sent }) => 'message' in sent || sent.note.bytes);
  }
  const verifyWork: Work[] = [];
  const first = packets[0]!;
  const altered = withPayload(first, flipped(first.message.payload, 0));
  const changed = steps.map(({ at, sent }) => ({ at, sent: sent === first ? altered : sent }));
  const acceptsAltered = protocol.coveredBits !== 0 && workload.bits >= 4 && allAccepted(changed);
  if (replay(protocol, steps, verifyWork) < count || acceptsAltered)
    throw new Error(`${scheme.id}: ${WRONG}`);
  return {
    keys,
    offlineOp: protocol.operations.sender[1]?.op,
    authenticators,
    work: { sign: onlineWork, verify: verifyWork },
    sign,
    verify: () => allAccepted(steps),
  };
}

/** Every hop has the same key, which changes no cost and saves making the others. */
function recordPath(keys: WatchedKeyring, { scheme, params, workload }: BenchSubject): RecordedSteps {
  const { hops: count, payloadBytes } = workload;
  const path = keys.opening(() => scheme.path!(params, keys));
  const work = {
    sign: [path.extendWork(count - 1, payloadBytes)],
    verify: [path.verifyWork(count, payloadBytes)],
  };
  keys.chargeOnline(work.sign);
  const hops = Array.from({ length: count }, (_, i) => ({ keys, message: payloadOf(i, payloadBytes) }));
  const earlier = hops.slice(0, -1);
  const before = signPath(path, earlier);
  const extend = () => path.extend(before, count - 1, hops.at(-1)!, count - 1, earlier);
  const whole = extend();
  keys.stopWatching();
  const verify = (signed = hops) => path.verify(signed, whole) === 'ok';
  const acceptsAltered =
    whole.length > 0 && verify(hops.with(0, { keys, message: flipped(hops[0]!.message, 0) }));
  if (!verify() || acceptsAltered) throw new Error(`${scheme.id}: ${WRONG}`);
  return { keys, authenticators: [whole], work, sign: () => [extend()], verify };
}

export const recordSteps = (core: Core, subject: BenchSubject, seed: number): RecordedSteps =>
  (subject.workload.hops > 1 ? recordPath : recordStream)(new WatchedKeyring(core, seed), subject);
