// A made-up message for any scheme, signed by that scheme's own sender.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Core } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import type { Stream } from '../../auth/protocol.ts';
import { SAMPLE_STREAM, sampleMessages } from '../../auth/layer/sample-stream.ts';
import { signPath, type Scheme } from '../../auth/scheme.ts';
import { DIGEST_BITS, heightFor } from '../../auth/schemes/hashing/word.ts';
import { InputError } from '../../base/input-error.ts';
import { fromMs } from '../../engine/time.ts';
import { generatedTraffic } from '../../kinds/substation/generated-sources.ts';
import { schema } from '../../kinds/substation/params.ts';
import { coverageOf } from '../../kinds/substation/stream-coverage.ts';
import { alongPath, type Specimen } from './specimen.ts';
import { carries, inRecording } from './recording.ts';
import { openStream, play } from '../../auth/layer/harness.ts';

const MOST_SIGNED_BYTES = 64;

const SEED = 1;
const START_MS = Date.UTC(2026, 0, 1, 12, 30, 15, 250);
/** The example is the sender's second message, so that a token or some leaves have already been used. */
const EARLIER = 1;
/** At one a millisecond, this many messages fill any default block and outlast any default delay. */
const MESSAGES = 130;
const HOPS = 4;
/** The first AS number that is set aside for documentation. */
const FIRST_AS = 64496;

const TEXTS: Partial<Record<string, string>> = { ra: 'TRIP', lomos: 'T', 'lazy-aggregate': '192.0.2.0/24' };

export const exampleText = (scheme: string): string => TEXTS[scheme] ?? 'open breaker 2';

function paramsFor(scheme: Scheme, payload: Bytes): Record<string, unknown> {
  const chosen: Record<string, unknown> = 'coverage' in scheme.params.shape ? { coverage: 'whole' } : {};
  // LoMoS gets the smallest tree that holds the messages so far, so that the whole tree can be drawn.
  const leaves = (EARLIER + 1) * (Math.min(8 * payload.length, DIGEST_BITS) + 1) + 1;
  if (scheme.id === 'lomos') chosen.height = heightFor(0, leaves);
  return scheme.params.parse(chosen);
}

function onPath(core: Core, scheme: Scheme, params: Specimen['params'], prefix: Bytes) {
  const hops = Array.from({ length: HOPS }, (_, i) => ({
    keys: new Keyring(core, SEED, scheme.id, `AS${FIRST_AS + i}`),
    message: concatBytes(prefix, utf8ToBytes(` to AS${FIRST_AS + i + 1}`)),
  }));
  const path = scheme.path!(params, hops[0]!.keys);
  return alongPath(path, hops, signPath(path, hops));
}

function onStream(
  core: Core,
  scheme: Scheme,
  params: Specimen['params'],
  payload: Bytes,
  stream: Stream = { ...SAMPLE_STREAM, maxPayloadBytes: payload.length },
) {
  const keys = new Keyring(core, SEED, scheme.id, stream.name);
  const opened = openStream(scheme, params, keys, { stream, startMs: START_MS });
  const times = Array.from({ length: MESSAGES }, (_, id) => fromMs(id));
  const recording = play(opened, { messages: sampleMessages(times, () => payload) }).transmissions;
  if (!recording.some((one) => carries(one, EARLIER)))
    throw new InputError(`${scheme.name} does not send this message`);
  return { ...inRecording(opened, recording, EARLIER), keys: [keys], stream };
}

export function signable(text: string): Bytes {
  const payload = utf8ToBytes(text);
  if (payload.length === 0 || payload.length > MOST_SIGNED_BYTES) {
    throw new InputError(
      `A message to sign takes 1 to ${MOST_SIGNED_BYTES} bytes, and this has ${payload.length}.`,
    );
  }
  return payload;
}

export function example(core: Core, scheme: Scheme, text = exampleText(scheme.id)): Specimen {
  const payload = signable(text);
  const params = paramsFor(scheme, payload);
  const sign = scheme.id === 'lazy-aggregate' ? onPath : onStream;
  return { scheme, params, earlier: EARLIER, hostile: false, ...sign(core, scheme, params, payload) };
}

/** A relay of the default substation trips for a fault on the first phase. */
export function gooseExample(core: Core, scheme: Scheme): Specimen {
  const station = schema.parse({ kind: 'substation', startUtc: new Date(START_MS).toISOString() });
  const relay = generatedTraffic(station).sources[0]!;
  const { pdu } = relay.publish(0, { faultedPhase: 0, changes: 1, changedAt: fromMs(EARLIER), faults: 1 });
  const stream = { ...SAMPLE_STREAM, maxPayloadBytes: relay.maxPduBytes, ...coverageOf(relay, START_MS) };
  const params = paramsFor(scheme, pdu);
  return { scheme, params, earlier: EARLIER, hostile: false, ...onStream(core, scheme, params, pdu, stream) };
}
