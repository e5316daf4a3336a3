// A capture as the station's traffic. It names no subscribers, so each publisher is given a bay.
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../../engine/input-error.ts';
import type { Capture, CaptureStream } from '../../formats/capture.ts';
import { decodeGoose, readStatus } from '../../formats/goose.ts';
import { decodeSv } from '../../formats/sampled-values.ts';
import { LONGEST_RUN_S, trafficEnd } from '../common-params.ts';
import { listed } from '../wording.ts';
import { goosePayloads, stateBitsIn } from './goose-payload.ts';
import { MOST_BAYS, MOST_ESSENTIAL_BITS, type Substation } from './params.ts';
import type { Source } from './source.ts';
import { firstCycle, SAMPLES_PER_CYCLE, svPayloads } from './sv-payload.ts';

const MOST_STREAMS = 256;

const publisherOf = ({ addressing }: CaptureStream) => bytesToHex(addressing.source);
const gooseStreams = ({ streams }: Capture) => streams.filter(({ kind }) => kind === 'goose');
const stateBitsOf = ({ messages }: CaptureStream) => readStatus(decodeGoose(messages[0]!.pdu).allData).length;
const lastNs = ({ streams }: Capture) => Math.max(...streams.map(({ messages }) => messages.at(-1)!.atNs));

/** GOOSE needs a second bay to be heard in. */
export function baysOf(capture: Capture): number {
  const { streams, warnings } = capture;
  if (streams.length === 0) throw new InputError(`there is nothing to replay. ${warnings.join(' ')}`);
  const publishers = new Set(streams.map(publisherOf)).size;
  if (publishers > MOST_BAYS || streams.length > MOST_STREAMS) {
    throw new InputError(
      `it has ${streams.length} streams from ${publishers} publishers; the limits are ${MOST_STREAMS} and ${MOST_BAYS}`,
    );
  }
  return Math.max(publishers, gooseStreams(capture).length > 0 ? 2 : 1);
}

/** The scenario that replays the whole of a capture, with room for all of its GOOSE state. */
export function scenarioForCapture(name: string, capture: Capture) {
  const bays = baysOf(capture);
  const stateBits = Math.max(16, ...gooseStreams(capture).map(stateBitsOf));
  const hasSv = capture.streams.some(({ kind }) => kind === 'sv');
  return {
    kind: 'substation',
    capture: name,
    bays,
    startUtc: new Date(capture.startMs).toISOString(),
    durationS: Math.min(LONGEST_RUN_S, Math.floor(lastNs(capture) / 1e6 + 1) / 1000),
    gooseBits: Math.min(MOST_ESSENTIAL_BITS, 16 + 8 * Math.ceil(stateBits / 8)),
    schemes: ['none', 'ecdsa', 'ra', { id: 'lomos', height: hasSv ? 14 : 10 }],
  };
}

const eventLists = new WeakMap<CaptureStream, { event: number; eventAt: number }[]>();

/** For each GOOSE message, the latest change of stNum. The first message only shows a standing state. */
function eventsOf(stream: CaptureStream) {
  if (stream.kind === 'sv') return [];
  if (eventLists.has(stream)) return eventLists.get(stream)!;
  let latest = { event: 0, eventAt: 0 };
  let previous: number | undefined;
  const events = stream.messages.map(({ atNs, pdu }) => {
    const { stNum } = decodeGoose(pdu);
    if (previous !== undefined && stNum !== previous) latest = { event: latest.event + 1, eventAt: atNs };
    previous = stNum;
    return latest;
  });
  return eventLists.set(stream, events).get(stream)!;
}

function* asdusOf({ messages }: CaptureStream) {
  for (const { pdu } of messages) yield* decodeSv(pdu);
}

const roundLengths = new WeakMap<CaptureStream, number>();

/** Where smpCnt starts again: past the highest one captured, and not before a second at 50 Hz. */
function countsOf(stream: CaptureStream): number {
  if (roundLengths.has(stream)) return roundLengths.get(stream)!;
  let counts = 50 * SAMPLES_PER_CYCLE;
  for (const { smpCnt } of asdusOf(stream)) counts = Math.max(counts, smpCnt + 1);
  return roundLengths.set(stream, counts).get(stream)!;
}

export function capturedSources(scenario: Substation, capture: Capture): Source[] {
  const publishers = [...new Set(capture.streams.map(publisherOf))];
  return capture.streams.map((stream) => {
    const { id, kind, addressing, messages } = stream;
    const events = eventsOf(stream);
    const payloads =
      kind === 'goose'
        ? goosePayloads(scenario.gooseBits)
        : svPayloads(scenario.svBits, firstCycle(asdusOf(stream)), countsOf(stream));
    return {
      name: id,
      bay: publishers.indexOf(publisherOf(stream)),
      unit: kind === 'sv' ? 0 : undefined,
      addressing,
      payloads,
      maxPduBytes: messages.reduce((most, { pdu }) => Math.max(most, pdu.length), 0),
      messages: messages.length,
      firstAt: messages[0]!.atNs,
      restartsOnChange: false,
      publish(index) {
        const { atNs, pdu } = messages[index]!;
        const { event, eventAt } = events[index] ?? { event: 0, eventAt: 0 };
        const isNews = event > (events[index - 1]?.event ?? 0);
        return {
          // A view would drag the whole file into every checkpoint.
          pdu: pdu.slice(),
          title: kind === 'sv' ? 'sample' : isNews ? 'event' : 'repeat',
          trips: payloads.trips(pdu),
          event,
          eventAt,
          nextInNs: (messages[index + 1]?.atNs ?? Infinity) - atNs,
        };
      },
    };
  });
}

export function captureNotes(scenario: Substation, capture: Capture): string[] {
  const { gooseBits, svSubscribers } = scenario;
  const goose = gooseStreams(capture);
  const notes = [...capture.warnings];
  const svGoes = svSubscribers === 'bay' ? 'its own bay’s relay' : 'a relay of its own on the station switch';
  const assumed = [
    'each publisher is given a bay',
    ...(goose.length > 0 ? ['GOOSE goes to every other bay’s relay'] : []),
    ...(goose.length < capture.streams.length ? [`each SV stream goes to ${svGoes}`] : []),
  ];
  notes.push(`A capture names no subscribers, so ${listed(assumed)}.`);
  if (goose.length > 0 && goose.every((stream) => eventsOf(stream).at(-1)!.event === 0)) {
    notes.push('The GOOSE streams hold no event, so this replay is easier than a real fault would be.');
  }
  for (const stream of goose.filter((one) => stateBitsOf(one) > stateBitsIn(gooseBits))) {
    notes.push(
      `The essential bits hold ${stateBitsIn(gooseBits)} of the ${stateBitsOf(stream)} state bits of ${stream.id}.`,
    );
  }
  if (lastNs(capture) >= trafficEnd(scenario))
    notes.push(`Only the first ${trafficEnd(scenario) / 1e9} s of the capture are replayed.`);
  return notes;
}
