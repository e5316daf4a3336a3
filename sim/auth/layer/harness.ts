// Runs one stream of a scheme on the authentication layer, outside any scenario, and records each step. The
// conformance suite, the Inside view, the staged attacks and the benchmarks all use it.
import type { Core } from '../../../wasm/index.ts';
import { EventLoop, newClock } from '../../engine/clock.ts';
import { noPhases } from '../../engine/delivery.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Context, Message, Protocol, Stream } from '../protocol.ts';
import type { Scheme } from '../scheme.ts';
import type { Work } from '../work.ts';
import { newAuthState, type AuthEvent, type AuthSetup } from './contract.ts';
import { AuthLayer } from './layer.ts';
import type { Control, Judgement, Packet } from './packet.ts';
import { SAMPLE_STREAM } from './sample-stream.ts';

export interface OpenedStream {
  core: Core;
  stream: Stream;
  protocol: Protocol;
  endNs: Ns;
}

/** Opens a scheme on the sample stream for three seconds, unless `changes` say otherwise. */
export function openStream(
  scheme: Scheme,
  params: Record<string, unknown>,
  keys: Keyring,
  changes: Partial<Context> = {},
): OpenedStream {
  const usual = {
    stream: SAMPLE_STREAM,
    startMs: Date.UTC(2026, 0, 1, 12),
    endNs: fromS(3),
    queueLimit: 1024,
  };
  const context = { ...usual, streamId: 0, keys, ...changes };
  return { ...context, core: keys.core, protocol: scheme.open(params, context) };
}

/** A packet or a control message, and the time at which it was sent. */
export interface RecordedSend {
  at: Ns;
  sent: Packet | Control;
}

/** Returns what the receivers get in place of the `index`-th transmission, each with its delay. */
export type Carrier<Sent> = (sent: Sent, index: number) => [Sent, Ns][];

interface Script extends Partial<Pick<AuthSetup, 'real' | 'queueLimit'>> {
  /** The sender is given each message at its `createdAt`. Without any list, there is no sender. */
  messages?: Message[];
  /** Recorded transmissions, which the receivers get at the times when they were sent. */
  replayed?: RecordedSend[];
  /** Without a carrier, the sender's transmissions are recorded but not delivered. */
  carry?: Carrier<Packet>;
  carryControl?: Carrier<Control>;
  /** The sender is node 0, and these follow it. The default is node 1 alone. */
  receivers?: number[];
  /** By default, work takes no time. */
  price?: (work: Work) => Ns;
  /** The run stops at the first verdict on the message with this id. */
  stopAt?: number;
}

/** A receiver writes to the authenticator that it is given, and its verdict is cached by that object. */
const freshCopy = (sent: Packet | Control): Packet | Control =>
  'note' in sent
    ? { stream: 0, note: { ...sent.note } }
    : {
        message: { ...sent.message, stream: 0 },
        authenticator: { ...sent.authenticator },
        phases: noPhases(),
      };

export function play({ core, stream, protocol, endNs }: OpenedStream, script: Script) {
  const { messages, replayed = [], receivers = [1], price = () => 0, stopAt } = script;
  const { real = false, queueLimit = 1 << 16 } = script;
  const streams = [{ ...stream, sender: 0, receivers }];
  const prices = [0, ...receivers].map(() => price);
  const state = newAuthState({ prices });
  const loop = new EventLoop(newClock<AuthEvent | { toSign: Message } | { arrived: Packet | Control }>());

  const transmissions: RecordedSend[] = [];
  const [packets, controls]: [Packet[], Control[]] = [[], []];
  const judgements: (Judgement & { at: Ns })[] = [];
  const unsent: { id: number; cause: string }[] = [];
  const onlineWork: Work[] = [];

  function transmit<Sent extends Packet | Control>(sent: Sent, earlier: Sent[], carry?: Carrier<Sent>): void {
    transmissions.push({ at: loop.now, sent });
    const index = earlier.push(sent) - 1;
    for (const [arrived, delay] of carry?.(sent, index) ?? []) loop.at(loop.now + delay, { arrived });
  }
  const setup = { core, streams, protocols: [protocol], prices, real, queueLimit };
  const layer = new AuthLayer({ ...setup, offlineCore: 'shared' }, state, loop, {
    transmit: (packet) => transmit(packet, packets, script.carry),
    transmitControl: (control) => transmit(control, controls, script.carryControl),
    unsent: ({ id }, cause) => unsent.push({ id, cause }),
    judged: (judgement) => judgements.push({ ...judgement, at: loop.now }),
    spent: (work) => onlineWork.push(work),
    scenarioJobDone: () => undefined,
  });
  function deliver(sent: Packet | Control): void {
    for (const node of receivers) {
      if ('note' in sent) layer.hearControl(node, sent);
      else layer.verify(node, sent);
    }
  }

  if (messages) layer.start();
  for (const toSign of messages ?? []) loop.at(toSign.createdAt, { toSign });
  for (const { at, sent } of replayed) loop.at(at, { arrived: freshCopy(sent) });
  const handle: Parameters<typeof loop.run>[1] = (event) => {
    if ('toSign' in event) layer.sign(event.toSign);
    else if ('arrived' in event) deliver(event.arrived);
    else layer.handle(event);
  };
  // Events are handled one at a time, and only the verdicts that the last one added are searched.
  for (let searched = 0; !loop.run(endNs, handle, 1); searched = judgements.length) {
    if (judgements.slice(searched).some(({ message }) => message.id === stopAt)) break;
  }
  return { transmissions, packets, controls, judgements, unsent, onlineWork, state };
}
