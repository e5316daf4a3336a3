// A captured stream as a source. It replays as it is until its bay is tripped. Times here count from the capture's
// start, which is `startUtc`, and `capturedSource` converts them to and from the run's.
import { bisector } from 'd3-array';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { CaptureStream } from '../../formats/capture/capture.ts';
import { decodeGoose, secondsIn, utcTime } from '../../formats/iec61850/goose.ts';
import { RESTART_TIME_BYTES, withRestartTime } from '../../formats/iec61850/restart-time.ts';
import { samplingOf } from './captured-sampling.ts';
import { goosePayloads } from './goose-payload.ts';
import { repeating } from './goose-source.ts';
import { withTripAt } from './goose-trip.ts';
import { isTripped, type Substation } from './params.ts';
import { excerptOf, type ReplayedPart } from './replay.ts';
import { countsOf, restartsOf } from './restarts.ts';
import type { BayState, Publication, StreamSource } from './source.ts';
import { svPayloads } from './sv-payload.ts';

/** How much longer new counters and a new time allowed to live can make a PDU. */
const GROWTH_BYTES = 12;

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

export const eventsIn = (stream: CaptureStream): number => eventsOf(stream).at(-1)?.event ?? 0;

/** Whether stNum changes in the replayed part. */
export function hasEventIn(scenario: Substation, stream: CaptureStream, part: ReplayedPart): boolean {
  const { first, count } = excerptOf(scenario, stream.messages, part);
  const eventAt = (index: number) => eventsOf(stream)[index]?.event ?? 0;
  return eventAt(first + count - 1) > eventAt(first - 1);
}

function restartTimeOf(startMs: number, stream: CaptureStream, index: number) {
  const { atNs } = restartsOf(stream)[index]!;
  return atNs === undefined ? undefined : utcTime(startMs, atNs);
}

const byTime = bisector(({ atNs }: { atNs: number }) => atNs);

/** The index of the latest of these by `time`, or else of the first. */
const latestBy = (timed: { atNs: Ns }[], time: Ns) => Math.max(0, byTime.right(timed, time) - 1);

/** For each message, how far ahead of the run's clock any message until then has shown the device's to be. */
function leadsOf({ messages }: CaptureStream, startMs: number): number[] {
  let leadS = 0;
  return messages.map(
    ({ atNs, pdu }) => (leadS = Math.max(leadS, secondsIn(decodeGoose(pdu).t) - startMs / 1e3 - atNs / 1e9)),
  );
}

/** A publisher knows its own clock. A capture shows it whenever `t` changes, and an added trip has the clock of `tripping`. */
function clocksOf(scenario: Substation, stream: CaptureStream): (now: Ns) => number[] {
  const { messages } = stream;
  const startMs = Date.parse(scenario.startUtc);
  const stamps = messages.map(({ atNs, pdu }) => ({ atNs, seconds: secondsIn(decodeGoose(pdu).t) }));
  const readings = stamps.filter(({ seconds }, i) => i > 0 && seconds !== stamps[i - 1]!.seconds);
  const leadsS = isTripped(scenario) ? leadsOf(stream, startMs) : undefined;
  return (now) => {
    const reading = readings[latestBy(readings, now)];
    return [
      ...(reading ? [reading.seconds + (now - reading.atNs) / 1e9] : []),
      ...(leadsS ? [startMs / 1e3 + leadsS[latestBy(messages, now)]! + now / 1e9] : []),
    ];
  };
}

/** Goes on from the message that was current at the bay's last change, by a clock that is as far ahead as `leadsOf` says. */
function tripping(scenario: Substation, stream: CaptureStream) {
  const { messages } = stream;
  const startMs = Date.parse(scenario.startUtc);
  const leadsS = leadsOf(stream, startMs);
  const currentAt = (time: Ns) => latestBy(messages, time);
  const repeat = repeating(scenario, ({ faultedPhase, changes, changedAt }) => {
    const current = currentAt(changedAt);
    const goose = decodeGoose(messages[current]!.pdu);
    return {
      ...goose,
      t: utcTime(startMs + 1e3 * leadsS[current]!, changedAt),
      stNum: (goose.stNum + changes) >>> 0,
      allData: withTripAt(goose.allData, faultedPhase === null ? 0 : 1),
    };
  });
  return (sqNum: number, state: BayState): Publication => {
    const publication = repeat(sqNum, state);
    const restartTime = restartTimeOf(startMs, stream, currentAt(state.changedAt));
    return { ...publication, pdu: withRestartTime(publication.pdu, restartTime) };
  };
}

function samplePayloads({ svBits }: Substation, stream: CaptureStream) {
  const { perS, nominal } = samplingOf(stream);
  const counts = countsOf(stream);
  return svPayloads(svBits, nominal, counts, (1e9 * counts) / perS);
}

export function capturedSource(
  scenario: Substation,
  stream: CaptureStream,
  part: ReplayedPart,
  bay: number,
): StreamSource {
  const { id, name, kind, addressing, messages } = stream;
  const events = eventsOf(stream);
  const restarts = restartsOf(stream);
  const startMs = Date.parse(scenario.startUtc);
  const payloads = kind === 'goose' ? goosePayloads(scenario.gooseBits) : samplePayloads(scenario, stream);
  const { first, firstAt, count } = excerptOf(scenario, messages, part);
  const offsetNs = fromMs(part.startMs);
  const clocksAt = kind === 'goose' ? clocksOf(scenario, stream) : undefined;
  const tripped = kind === 'goose' && isTripped(scenario) ? tripping(scenario, stream) : undefined;
  const heartbeats = (1000 * (scenario.warmupS + scenario.durationS)) / scenario.heartbeatMs;
  return {
    name,
    capturedId: id,
    bay,
    unit: kind === 'sv' ? 0 : undefined,
    addressing,
    payloads,
    maxPduBytes:
      messages.reduce((most, { pdu }) => Math.max(most, pdu.length), 0) +
      (tripped ? GROWTH_BYTES : 0) +
      (restarts.at(-1)!.atNs === undefined ? 0 : RESTART_TIME_BYTES),
    messages: count + (tripped ? heartbeats : 0),
    firstAt,
    restartsOnChange: kind === 'goose',
    clocksAt: clocksAt && ((now) => clocksAt(offsetNs + now)),
    publish(sent, state) {
      if (tripped && state.changes > 0) {
        return {
          ...tripped(sent, { ...state, changedAt: offsetNs + state.changedAt }),
          event: events.at(-1)!.event + state.changes,
          eventAt: state.changedAt,
        };
      }
      const index = first + sent;
      const { atNs, pdu } = messages[index]!;
      const { event, eventAt } = events[index] ?? { event: 0, eventAt: 0 };
      const isNews = event > (events[index - 1]?.event ?? 0);
      return {
        pdu: withRestartTime(pdu, restartTimeOf(startMs, stream, index)),
        securedOnly: kind === 'sv' && restarts[index]!.breaks === 0,
        title: kind === 'sv' ? 'sample' : isNews ? 'event' : 'repeat',
        trips: payloads.trips(pdu),
        event,
        eventAt: eventAt - offsetNs,
        nextInNs: (messages[index + 1]?.atNs ?? Infinity) - atNs,
      };
    },
  };
}
