// What the checks work with: a scheme between one sender and two receivers, and helpers that alter packets.
import type { Bytes } from '../../base/bytes.ts';
import { deviceById } from '../../auth/devices/built-in.ts';
import { priceList } from '../../auth/devices/price-list.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import type { Control, Packet } from '../../auth/layer/packet.ts';
import { SAMPLE_STREAM as stream, payloadOf, sampleMessages } from '../../auth/layer/sample-stream.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import { openStream, play, type Carrier } from '../../auth/layer/harness.ts';
import type { Context } from '../../auth/protocol.ts';
import type { Core } from '../../../wasm/index.ts';
import type { Scheme } from '../../auth/scheme.ts';

/** A scheme at some parameters, with its back end loaded. */
export interface ConformanceSubject {
  core: Core;
  scheme: Scheme;
  params: Record<string, unknown>;
}

/** Each check is named after what must hold, and throws if it does not. */
export type ConformanceChecks = Record<string, () => void>;

export function assert(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new Error(fault);
}

/** Compares plain data. */
export function assertSame(found: unknown, expected: unknown, what: string): void {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value)) as [string, string];
  assert(a === b, `${what}: found ${a.slice(0, 200)}, expected ${b.slice(0, 200)}`);
}

export const DEVICE = deviceById('beagleboard-x15');

export const DELAY_NS = 100_000;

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

interface TrafficOptions extends Partial<Pick<Context, 'startMs' | 'endNs' | 'queueLimit'>> {
  real?: boolean;
  seed?: number;
  /** Receivers with another seed hold the wrong keys. */
  receiverSeed?: number;
  /** The stream's number, which its name follows. Receivers with another number listen to another stream. */
  streamId?: number;
  receiverStreamId?: number;
  /** Set if work takes no time, so that nothing is refused only because it waited in a queue. */
  isFree?: boolean;
  carry?: Carrier<Packet>;
  carryControl?: Carrier<Control>;
  payload?: (id: number) => Bytes;
}

const intact = <Sent>(sent: Sent): [Sent, Ns][] => [[sent, DELAY_NS]];

/** Sends a message at each of these times, and runs to the end. */
export function sendTraffic(
  { core, scheme, params }: ConformanceSubject,
  times: Ns[],
  options: TrafficOptions = {},
) {
  const { real = true, seed = 1, receiverSeed = seed, payload = payloadOf, ...rest } = options;
  const { carry = intact, carryControl = intact, queueLimit = 1024, ...others } = rest;
  const { streamId = 0, receiverStreamId = streamId, isFree = false, ...span } = others;
  const open = (keySeed: number, id: number) =>
    openStream(scheme, params, new Keyring(core, keySeed, scheme.id, stream.name), {
      ...span,
      queueLimit,
      streamId: id,
      stream: id === 0 ? stream : { ...stream, name: `${stream.name} ${id}` },
    });
  const opened = open(seed, streamId);
  const protocol = { ...opened.protocol, receiver: open(receiverSeed, receiverStreamId).protocol.receiver };
  const price = isFree ? undefined : priceList(DEVICE);
  const script = { real, queueLimit, carry, carryControl, price, receivers: stream.receivers };
  const played = play({ ...opened, protocol }, { ...script, messages: sampleMessages(times, payload) });
  const at = (node: number) => played.judgements.filter((judgement) => judgement.node === node);
  return { ...played, at, protocol };
}

export type Played = ReturnType<typeof sendTraffic>;
