// One sender and two receivers of a scheme, joined by a wire that a check can reach into.
import type { Core } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { deviceById } from '../../auth/devices/built-in.ts';
import { priceList } from '../../auth/devices/price-list.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import { newAuthState, type AuthEvent, type AuthSetup } from '../../auth/layer/contract.ts';
import { AuthLayer } from '../../auth/layer/layer.ts';
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import { SAMPLE_STREAM as stream } from '../../auth/layer/sample-stream.ts';
import type { Scheme } from '../../auth/scheme.ts';
import { EventLoop, newClock } from '../../engine/clock.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import { validate } from '../../base/validate.ts';

export const DELAY_NS = 100_000;

export const payloadOf = (id: number, length = 40): Bytes =>
  Uint8Array.from({ length }, (_, i) => (id * 7 + i * 13) & 255);

export const flipped = (bytes: Bytes, at: number): Bytes =>
  bytes.map((byte, i) => (i === at ? byte ^ 0x10 : byte));

export const withBytes = (packet: Packet, bytes: Bytes | undefined): Packet => ({
  ...packet,
  authenticator: { ...packet.authenticator, bytes },
});

export const withPayload = (packet: Packet, payload: Bytes): Packet => ({
  ...withBytes(packet, packet.authenticator.bytes),
  message: { ...packet.message, payload },
});

export const every = (gapMs: number, count: number): Ns[] =>
  Array.from({ length: count }, (_, i) => fromMs(i * gapMs));

/** Says what arrives, and after what delay, in place of the `index`-th thing sent. */
type Carrier<Sent> = (sent: Sent, index: number) => [Sent, Ns][];

interface WireOptions {
  real?: boolean;
  seed?: number;
  /** Receivers of another seed hold the wrong keys. */
  receiverSeed?: number;
  startMs?: number;
  endNs?: Ns;
  queueLimit?: number;
  carry?: Carrier<Packet>;
  carryControl?: Carrier<Control>;
}

type Event =
  | AuthEvent
  | { type: 'message'; id: number }
  | { type: 'packet'; sent: Packet }
  | { type: 'control'; sent: Control };

const intact = <Sent>(sent: Sent): [Sent, Ns][] => [[sent, DELAY_NS]];

export function wire(core: Core, scheme: Scheme, params: object = {}, options: WireOptions = {}) {
  const { real = true, seed = 1, receiverSeed = seed, carry = intact, carryControl = intact } = options;
  const { startMs = Date.UTC(2026, 0, 1, 12), endNs = fromMs(3000), queueLimit = 1024 } = options;
  const open = (keySeed: number) => {
    const keys = new Keyring(core, keySeed, scheme.id, stream.name);
    return scheme.open(validate(scheme.params, params), {
      stream,
      streamId: 0,
      keys,
      startMs,
      endNs,
      queueLimit,
    });
  };
  const protocol = { ...open(seed), receiver: open(receiverSeed).receiver };
  const price = priceList(deviceById('beagleboard-x15'));
  const setup: AuthSetup = {
    core,
    streams: [stream],
    protocols: [protocol],
    prices: [price, price, price],
    real,
    queueLimit,
    offlineCore: 'shared',
  };

  const loop = new EventLoop(newClock<Event>());
  const state = newAuthState(3);
  const packets: Packet[] = [];
  const controls: Control[] = [];
  const judgements: (Judgement & { at: Ns })[] = [];
  const unsent: { id: number; cause: string }[] = [];
  const layer = new AuthLayer(setup, state, loop, {
    transmit(packet) {
      for (const [sent, delay] of carry(packet, packets.push(packet) - 1))
        loop.at(loop.now + delay, { type: 'packet', sent });
    },
    transmitControl(control) {
      for (const [sent, delay] of carryControl(control, controls.push(control) - 1))
        loop.at(loop.now + delay, { type: 'control', sent });
    },
    unsent: ({ id }, cause) => unsent.push({ id, cause }),
    judged: (judgement) => judgements.push({ ...judgement, at: loop.now }),
    scenarioJobDone: () => undefined,
  });

  /** Sends a message at each of these times, and runs to the end. */
  function play(times: Ns[], payload: (id: number) => Bytes = payloadOf) {
    layer.start();
    for (const [id, time] of times.entries()) loop.at(time, { type: 'message', id });
    loop.run(endNs, (event) => {
      if (event.type === 'message')
        layer.sign({ id: event.id, stream: 0, createdAt: loop.now, title: '', payload: payload(event.id) });
      else if (event.type === 'packet') for (const node of stream.receivers) layer.verify(node, event.sent);
      else if (event.type === 'control')
        for (const node of stream.receivers) layer.hearControl(node, event.sent);
      else layer.handle(event);
    });
    const at = (node: number) => judgements.filter((judgement) => judgement.node === node);
    const verdicts = at(1).map(({ result, cause }) => cause ?? result);
    return { packets, controls, judgements, at, verdicts, unsent, state, protocol };
  }
  return { play };
}

export type Played = ReturnType<ReturnType<typeof wire>['play']>;
