// Builds a station's traffic from a table of messages. Each message is sent as it is, with no PDU around it.
import { readUint, uintBytes, withBitFlipped } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';
import { noteOn } from '../../base/wording.ts';
import { warningsIn } from '../../formats/file-notes.ts';
import type { ListedMessage, MessageTable } from '../../formats/table/messages.ts';
import { notAfter } from '../../run/adversary/freshness.ts';
import { hasLaneWith, MOST_DEVICES, schemesFor, type Substation } from './params.ts';
import { lowBits, packTo, type Payloads } from './payload.ts';
import { excerptOf, FAULT_KEYS, partNotes, RECORDED_KEYS, replayedPart, spanOf } from './replay.ts';
import { usualAddressing, type StreamSource } from './source.ts';
import { namedWiring, withAssumedRoutes, type Traffic } from './wiring.ts';

/** Above this rate, LoMoS gets the taller tree that it uses for Sampled Values. */
const BUSY_PER_S = 500;

/** Nothing is known of such a message's fields, so it has no trip and no counter to check. */
const plainPayloads = (bits: number): Payloads => ({
  essential: {
    bits,
    of: (payload) =>
      packTo(
        bits,
        [...payload.subarray(0, 32)].flatMap((byte) => lowBits(byte, 8)),
      ),
  },
  trips: () => false,
  follows: () => [],
  next: (payload) => withBitFlipped(payload, 7),
  forge: (payload) => withBitFlipped(payload, 0),
  tamper: (payload, field) =>
    withBitFlipped(payload, field === 'uncovered' || field === 'confRev' ? 8 * payload.length - 1 : 7),
});

const NUMBER_BYTES = 4;
const numberIn = (payload: Uint8Array) => readUint(payload.slice(0, NUMBER_BYTES).reverse(), 0, NUMBER_BYTES);

function renumbered(payload: Uint8Array, ahead: number): Uint8Array {
  const copy = payload.slice();
  copy.set(uintBytes(numberIn(payload) + ahead, NUMBER_BYTES).reverse());
  return copy;
}

/** The number that a message of a given size starts with serves as its counter. */
const numberedPayloads = (bits: number): Payloads => ({
  ...plainPayloads(bits),
  follows(last, payload) {
    const position = [numberIn(payload)];
    return (last && notAfter(last, position)) ?? position;
  },
  next: (payload) => renumbered(payload, 1),
  forge: renumbered,
});

const areNumbered = (messages: ListedMessage[]) =>
  messages.every(({ bytes, payload }) => !payload && bytes >= NUMBER_BYTES);

/** Where the table gives only a size, the message starts with its number, low byte first. */
const bytesOf = ({ bytes, payload }: ListedMessage, index: number) =>
  payload?.slice() ?? new Uint8Array(bytes).map((_, i) => (i < NUMBER_BYTES ? index >> (8 * i) : 0));

export function keysForMessages({ sources }: MessageTable) {
  const durationS = spanOf(sources);
  const busy = sources.some(({ messages }) => messages.length > BUSY_PER_S * Math.max(1, durationS));
  return { durationS, schemes: schemesFor(busy) };
}

export function listedTraffic(scenario: Substation, table: MessageTable): Traffic {
  const { gooseBits, priority } = scenario;
  const ids = table.sources.map(({ id }) => id);
  if (ids.length > MOST_DEVICES)
    throw new InputError(`it has ${ids.length} sources, and the limit is ${MOST_DEVICES}`);
  const wiring = namedWiring(
    ids.map((id) => ({ id, kind: 'plain', publisher: id, subscribers: ids.filter((other) => other !== id) })),
    scenario,
  );
  const part = replayedPart(scenario, table.sources, 'table');
  const sources = table.sources.map(({ id, messages }, stream): StreamSource => {
    const bay = wiring.hosts[stream]!.bay!;
    const { first, firstAt, count } = excerptOf(scenario, messages, part);
    return {
      name: id,
      bay,
      addressing: usualAddressing('plain', bay, 0, priority),
      payloads: areNumbered(messages) ? numberedPayloads(gooseBits) : plainPayloads(gooseBits),
      maxPduBytes: messages.reduce((most, { bytes }) => Math.max(most, bytes), 0),
      messages: count,
      steadyPerS: 0,
      firstAt,
      restartsOnChange: false,
      publish: (sent) => ({
        pdu: bytesOf(messages[first + sent]!, first + sent),
        title: 'message',
        trips: false,
        event: 0,
        eventAt: 0,
        nextInNs: (messages[first + sent + 1]?.atNs ?? Infinity) - messages[first + sent]!.atNs,
      }),
    };
  });
  const notes = [
    ...warningsIn(table.notes),
    ...(ids.length > 1 ? ['A table names no subscribers, so each source sends to all the others.'] : []),
    ...(hasLaneWith('essential', scenario)
      ? [`The essential bits are each message’s first ${gooseBits} (gooseBits).`]
      : []),
    ...noteOn(
      table.sources.filter(({ messages }) => !areNumbered(messages)).map(({ id }) => id),
      (list) => `The messages of ${list} have no known counter by which to tell a replay.`,
    ),
    ...partNotes(scenario, part),
  ];
  const keys = [...RECORDED_KEYS, ...FAULT_KEYS, 'svSubscribers', 'svBits'];
  return {
    sources,
    wiring: withAssumedRoutes(wiring),
    notes,
    recorded: true,
    part,
    replaced: { by: 'a table of messages', keys },
  };
}
