// One sender and two receivers of a scheme, joined by a wire that a test can reach into.
import { loadCore } from '../../wasm/index.ts';
import { deviceById } from '../../sim/auth/devices/built-in.ts';
import { priceList } from '../../sim/auth/devices/price-list.ts';
import { Keyring } from '../../sim/auth/keyring.ts';
import { newAuthState } from '../../sim/auth/layer-contract.ts';
import { AuthLayer } from '../../sim/auth/layer.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { EventLoop, newClock } from '../../sim/engine/clock.ts';

export const core = await loadCore();
await Promise.all(SCHEMES.map((scheme) => scheme.load?.()));
export const MS = 1_000_000;
const RECEIVERS = [1, 2];

/** The first two bytes are the essential ones. */
export const payloadOf = (id, length = 40) => Uint8Array.from({ length }, (_, i) => (id * 7 + i * 13) & 255);

export const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 0x10 : byte));

export const withBytes = (packet, bytes) => ({
  ...packet,
  authenticator: { ...packet.authenticator, bytes },
});

export const withPayload = (packet, payload) => ({
  ...withBytes(packet, packet.authenticator.bytes),
  message: { ...packet.message, payload },
});

/**
 * `carry` and `carryControl` say what arrives in place of each thing sent: a list of `[it, delay]`.
 * Receivers of a different `receiverSeed` hold the wrong keys.
 */
export function wire(scheme, params = {}, options = {}) {
  const {
    real = true,
    seed = 1,
    receiverSeed = seed,
    startMs = Date.UTC(2026, 0, 1, 12),
    endNs = 3000 * MS,
    queueLimit = 1024,
  } = options;
  const { carry = (packet) => [[packet, 100_000]], carryControl = (control) => [[control, 100_000]] } =
    options;
  const stream = {
    name: 'stream',
    sender: 0,
    receivers: RECEIVERS,
    maxPayloadBytes: 48,
    essential: { bits: 16, of: (payload) => payload.slice(0, 2) },
  };
  const open = (keySeed) =>
    scheme.open(scheme.params.parse(params), {
      stream,
      streamId: 0,
      keys: new Keyring(core, keySeed, scheme.id, stream.name),
      startMs,
      endNs,
      queueLimit,
    });
  const protocol = { ...open(seed), receiver: open(receiverSeed).receiver };
  const price = priceList(deviceById('beagleboard-x15'));
  const setup = {
    core,
    streams: [stream],
    protocols: [protocol],
    prices: [price, price, price],
    real,
    queueLimit,
    offlineCore: 'shared',
  };

  const loop = new EventLoop(newClock());
  const state = newAuthState(3);
  const [packets, controls, judgements, unsent] = [[], [], [], []];
  const pass = (type, arrivals) =>
    arrivals.forEach(([sent, delay]) => loop.at(loop.now + delay, { type, sent }));
  const layer = new AuthLayer(setup, state, loop, {
    transmit: (packet) => pass('packet', carry(packet, packets.push(packet) - 1)),
    transmitControl: (control) => pass('control', carryControl(control, controls.push(control) - 1)),
    unsent: (message, cause) => unsent.push({ id: message.id, cause }),
    judged: (judgement) => judgements.push({ ...judgement, at: loop.now }),
  });

  /** Sends a message at each of these times, and runs to the end. */
  function play(times, payload = payloadOf) {
    layer.start();
    times.forEach((time, id) => loop.at(time, { type: 'message', id }));
    loop.run(endNs, (event) => {
      if (event.type === 'message')
        layer.sign({ id: event.id, stream: 0, createdAt: loop.now, title: '', payload: payload(event.id) });
      else if (event.type === 'packet') for (const node of RECEIVERS) layer.verify(node, event.sent);
      else if (event.type === 'control') for (const node of RECEIVERS) layer.hearControl(node, event.sent);
      else layer.handle(event);
    });
    const at = (node) => judgements.filter((judgement) => judgement.node === node);
    const verdicts = at(1).map(({ result, cause }) => cause ?? result);
    return { packets, controls, judgements, at, verdicts, unsent, state, protocol };
  }
  return { play };
}

export const every = (gapMs, count) => Array.from({ length: count }, (_, i) => Math.round(i * gapMs * MS));
