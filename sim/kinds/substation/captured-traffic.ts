// Builds a station from a capture. A capture names no devices. An SCL file may name them, and otherwise each publisher
// is given a bay.
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { listed, noteOn, number, plural, shortList } from '../../base/wording.ts';
import type { Capture, CaptureStream } from '../../formats/capture/capture.ts';
import { warningsIn } from '../../formats/file-notes.ts';
import { decodeGoose, readStatus } from '../../formats/iec61850/goose.ts';
import { ipAddressText } from '../../formats/capture/ip-packet.ts';
import type { Scl } from '../../formats/scl/index.ts';
import { RESTART_TIME_BYTES } from '../../formats/iec61850/restart-time.ts';
import { capturedSource, hasEventIn } from './captured-sources.ts';
import { gooseBitsFor, uncoveredNotes } from './goose-payload.ts';
import { canTrip } from './goose-trip.ts';
import { isTripped, MOST_BAYS, MOST_STREAMS, schemesFor, type Substation } from './params.ts';
import { FAULT_KEYS, partNotes, RECORDED_KEYS, replayedPart, spanOf, type ReplayedPart } from './replay.ts';
import { restartsOf } from './restarts.ts';
import { linkNote, namedWiring, usualWiring, withAssumedRoutes, type Traffic } from './wiring.ts';

const publisherOf = ({ addressing: { ip, source } }: CaptureStream) =>
  ip ? ipAddressText(ip.source) : bytesToHex(source);
const gooseStreams = ({ streams }: Capture) => streams.filter(({ kind }) => kind === 'goose');
const statesOf = (capture: Capture) =>
  gooseStreams(capture).map(({ name, messages }) => ({
    id: name,
    bits: readStatus(decodeGoose(messages[0]!.pdu).allData).length,
  }));

function checkStreams({ streams, notes }: Capture): void {
  if (streams.length === 0)
    throw new InputError(`there is nothing to replay. ${warningsIn(notes).join(' ')}`);
  if (streams.length > MOST_STREAMS)
    throw new InputError(`it has ${streams.length} streams, and the limit is ${MOST_STREAMS}`);
}

/** The keys that replay the whole of a capture on its kind of network, with room for all of its GOOSE state. */
export function keysForCapture(capture: Capture) {
  checkStreams(capture);
  return {
    startUtc: new Date(capture.startMs).toISOString(),
    durationS: spanOf(capture.streams),
    gooseBits: gooseBitsFor(statesOf(capture)),
    ...(capture.redundancy && { redundancy: capture.redundancy }),
    schemes: schemesFor(capture.streams.some(({ kind }) => kind === 'sv')),
  };
}

/** Blocks that share an svID are told apart by their APPID. */
function blockOf({ blocks }: Scl, { kind, id, addressing }: CaptureStream) {
  const named = blocks.filter(
    (block) => block.kind === kind && plainText(kind === 'sv' ? block.label : block.reference) === id,
  );
  return named.find(({ address }) => address.appId === addressing.appId) ?? named[0];
}

export const describes = (scl: Scl, { streams }: Capture): boolean =>
  streams.some((stream) => blockOf(scl, stream));

function anonymous(scenario: Substation, capture: Capture, part: ReplayedPart) {
  // The first stream of each id is given its bay first, so that a second sender of an id renumbers no relay.
  const firsts = capture.streams.filter(({ id }, i, all) => id !== all[i - 1]?.id);
  const publishers = [...new Set([...firsts, ...capture.streams].map(publisherOf))];
  if (publishers.length > MOST_BAYS)
    throw new InputError(
      `it has ${publishers.length} publishers; without an SCL file, the limit is ${MOST_BAYS}`,
    );
  const sources = capture.streams.map((stream) =>
    capturedSource(scenario, stream, part, publishers.indexOf(publisherOf(stream))),
  );
  // GOOSE needs a second bay, so that it has a subscriber.
  const bays = Math.max(publishers.length, gooseStreams(capture).length > 0 ? 2 : 1);

  const inTable = new Set(scenario.streams?.filter(({ subscribers }) => subscribers).map(({ id }) => id));
  const unnamed = new Set(
    capture.streams.filter(({ id, name }) => !inTable.has(id) && !inTable.has(name)).map(({ kind }) => kind),
  );
  const svGoes =
    scenario.svSubscribers === 'bay' ? 'its own bay’s relay' : 'a relay of its own on the station switch';
  const assumed = [
    'each publisher is given a bay',
    ...(unnamed.has('goose') ? ['GOOSE goes to every other bay’s relay'] : []),
    ...(unnamed.has('sv') ? [`each SV stream goes to ${svGoes}`] : []),
  ];
  const advice = unnamed.size > 0 ? ' An SCL file or the table of streams can name them.' : '';
  const notes = [`A capture names no subscribers, so ${listed(assumed)}.${advice}`];
  return { sources, wiring: withAssumedRoutes(usualWiring(scenario, bays, sources)), notes };
}

function named(scenario: Substation, { streams }: Capture, part: ReplayedPart, scl: Scl) {
  const blocks = streams.map((stream) => blockOf(scl, stream));
  const wiring = namedWiring(
    streams.map((stream, i) => ({
      id: stream.name,
      capturedId: stream.id,
      kind: stream.kind,
      publisher: blocks[i]?.ied ?? publisherOf(stream),
      subscribers: blocks[i]?.subscribers ?? [],
      // A stream that the file lacks was captured beside one that it has.
      subNetwork: (blocks[i] ?? blocks.find(Boolean))!.subNetwork,
    })),
    scenario,
  );
  const sources = streams.map((stream, i) =>
    capturedSource(scenario, stream, part, wiring.hosts[wiring.routes[i]!.sender]!.bay!),
  );
  const notes = [
    ...noteOn(
      streams.filter((_, i) => !blocks[i]).map(({ name }) => name),
      (list) => `The SCL file has no control block for ${list}, whose publisher goes by its address.`,
    ),
    ...noteOn(
      scl.blocks.filter((block) => !blocks.includes(block)).map(({ reference }) => reference),
      (list) => `The capture has no frame of ${list}, so none is sent.`,
    ),
    ...warningsIn(scl.notes),
  ];
  return { sources, wiring, notes };
}

function eventNotes(scenario: Substation, capture: Capture, part: ReplayedPart): string[] {
  const goose = gooseStreams(capture);
  if (isTripped(scenario))
    return [
      'A trip and its reset each add a burst (burstMs, heartbeatMs) to the captured frames, which are renumbered from then on.',
    ];
  if (goose.length === 0 || goose.some((stream) => hasEventIn(scenario, stream, part))) return [];
  const where = part.messages < part.allMessages ? ' in this part' : '';
  const storm = `{atS: ${Math.floor(500 * scenario.durationS) / 1000}, kind: storm}`;
  return [
    `The GOOSE streams hold no event${where}, so this replay is easier than a real fault would be. Press “Trip every bay”, or give --set "interventions=[${storm}]".`,
  ];
}

/** What is taken for a trip matters only if someone trips a bay or attacks it. */
function tripNotes({ interventions }: Substation, capture: Capture): string[] {
  const goose = gooseStreams(capture);
  if (interventions.length === 0 || goose.length === 0) return [];
  const without = goose.filter(({ messages }) => !canTrip(decodeGoose(messages[0]!.pdu).allData));
  return [
    'A capture does not name a data set’s members, so its first boolean or position is taken for the trip: true or open, with good quality.',
    ...noteOn(
      without.map(({ name }) => name),
      (list) => `There is neither in ${list}, so a forgery of it opens no breaker.`,
    ),
  ];
}

export function capturedTraffic(scenario: Substation, capture: Capture, scl?: Scl): Traffic {
  checkStreams(capture);
  const { streams, others } = capture;
  const part = replayedPart(scenario, streams, 'capture');
  const described = scl && describes(scl, capture);
  const { sources, wiring, notes } = described
    ? named(scenario, capture, part, scl)
    : anonymous(scenario, capture, part);
  const blocks = scl && (shortList(scl.blocks.map(({ reference }) => reference)) || 'none');
  return {
    sources,
    wiring,
    notes: [
      ...(scl && !described
        ? [`No captured stream is among the SCL file’s control blocks (${blocks!}), so it names no device.`]
        : []),
      ...partNotes(scenario, part),
      ...eventNotes(scenario, capture, part),
      ...tripNotes(scenario, capture),
      ...warningsIn(capture.notes),
      ...noteOn(
        streams.filter((stream) => restartsOf(stream).at(-1)!.breaks > 0).map(({ name }) => name),
        (list) =>
          `The counters or the clock of ${list} go back, as after a restart, a rollover or frames out of order. The replay marks that as a restart, so that subscribers accept what follows. Later messages say when it was, in ${RESTART_TIME_BYTES} more bytes.`,
      ),
      ...notes,
      ...(scl ? [] : [linkNote(scenario)]),
      ...(others.frames > 0
        ? [
            `Background load is added for ${plural(others.frames, 'other frame')}: ${number(others.perS)} a second, of ${number(others.meanBytes)} bytes.`,
          ]
        : []),
      ...uncoveredNotes(statesOf(capture), scenario),
    ],
    recorded: true,
    part,
    others,
    replaced: {
      by: 'a capture',
      keys: [
        ...RECORDED_KEYS,
        'priority',
        ...(isTripped(scenario) ? [] : FAULT_KEYS),
        ...(described ? ['svSubscribers'] : []),
      ],
    },
  };
}
