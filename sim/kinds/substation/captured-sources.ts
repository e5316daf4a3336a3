// Replays a captured stream. A trip of its bay adds messages to the captured ones. Times here count from the capture's
// start, which is `startUtc`, and `capturedSource` converts them to and from the run's.
import { bisectRight, max } from 'd3-array';
import { memoize } from '../../base/memoize.ts';
import { ratio } from '../../base/math.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import type { CaptureStream } from '../../formats/capture/capture.ts';
import { decodeGoose, encodeGoose, secondsIn, utcTime } from '../../formats/iec61850/goose.ts';
import { RESTART_TIME_BYTES, withRestartTime } from '../../formats/iec61850/restart-time.ts';
import { samplingOf } from './captured-sampling.ts';
import { goosePayloads } from './goose-payload.ts';
import { burstOf } from './goose-source.ts';
import { showsTrip, withTripAt } from './goose-trip.ts';
import { isTripped, type Substation } from './params.ts';
import { byTime, excerptOf, type ReplayedPart } from './replay.ts';
import { countsOf, restartsOf } from './restarts.ts';
import type { BayState, Publication, StreamSource } from './source.ts';
import { svPayloads } from './sv-payload.ts';

/** How much longer new counters and a new time allowed to live can make a PDU. */
const GROWTH_BYTES = 12;

/** For each GOOSE message, the latest change of stNum. The first message only shows a standing state. */
const eventsOf = memoize((stream: CaptureStream) => {
  if (stream.kind === 'sv') return [];
  let latest = { event: 0, eventAt: 0 };
  let previous: number | undefined;
  return stream.messages.map(({ atNs, pdu }) => {
    const { stNum } = decodeGoose(pdu);
    if (previous !== undefined && stNum !== previous) latest = { event: latest.event + 1, eventAt: atNs };
    previous = stNum;
    return latest;
  });
});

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

/** The index of the last entry at or before `time`, or 0 if there is none. */
const latestBy = (timed: { atNs: Ns }[], time: Ns) => Math.max(0, byTime.right(timed, time) - 1);

/** For each message, how far ahead of the run's clock any message until then has shown the device's to be. */
function leadsOf({ messages }: CaptureStream, startMs: number): number[] {
  let leadS = 0;
  return messages.map(
    ({ atNs, pdu }) => (leadS = Math.max(leadS, secondsIn(decodeGoose(pdu).t) - startMs / 1e3 - atNs / 1e9)),
  );
}

/**
 * The times that the publisher's clock may show. A capture reveals that clock whenever `t` changes, and an added trip
 * uses the clock of `tripping`.
 */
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

/**
 * The stream after a change in its bay: the change's burst of repeats, merged in time with the captured messages
 * that follow. All of them are renumbered as one publisher would number them, and stamped by the clock of `leadsOf`.
 */
function tripping(scenario: Substation, stream: CaptureStream) {
  const { messages } = stream;
  const events = eventsOf(stream);
  const startMs = Date.parse(scenario.startUtc);
  const leadsS = leadsOf(stream, startMs);
  const burst = burstOf(scenario);
  return (index: number, { faultedPhase, changes, changedAt }: BayState): Publication => {
    const sentBefore = byTime.right(messages, changedAt);
    // The index that each message of the burst has in the merged stream.
    const burstIndexes = burst.map(
      ({ atNs }, i) => i + byTime.right(messages, changedAt + atNs) - sentBefore,
    );
    const place = (merged: number) => {
      const added = bisectRight(burstIndexes, merged);
      const captured = sentBefore + merged - added;
      const repeat = burstIndexes[added - 1] === merged ? burst[added - 1] : undefined;
      const atNs = repeat ? changedAt + repeat.atNs : (messages[captured]?.atNs ?? Infinity);
      return { atNs, repeat, added, current: Math.max(0, captured) };
    };
    const { atNs, repeat, added, current } = place(index);
    const goose = decodeGoose(messages[current]!.pdu);
    const { event, eventAt: capturedEventAt } = events[current]!;
    const eventAt = Math.max(changedAt, capturedEventAt);
    const addedSinceEvent = added - byTime.left(burst, eventAt - changedAt);
    const allData = faultedPhase === null ? goose.allData : withTripAt(goose.allData, 1);
    const pdu = encodeGoose({
      ...goose,
      t: utcTime(startMs + 1e3 * leadsS[latestBy(messages, eventAt)]!, eventAt),
      stNum: (goose.stNum + changes) >>> 0,
      sqNum: eventAt === changedAt ? index : (goose.sqNum + addedSinceEvent) >>> 0,
      timeAllowedToLiveMs: repeat ? Math.ceil(2 * repeat.gapMs) : goose.timeAllowedToLiveMs,
      allData,
    });
    const news = faultedPhase === null ? 'reset' : 'trip';
    return {
      pdu: withRestartTime(pdu, restartTimeOf(startMs, stream, current)),
      title: index === 0 ? news : !repeat && event > (events[current - 1]?.event ?? 0) ? 'event' : 'repeat',
      trips: faultedPhase !== null || showsTrip(allData),
      event: event + changes,
      eventAt,
      nextInNs: place(index + 1).atNs - atNs,
    };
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
  return {
    name,
    capturedId: id,
    bay,
    unit: kind === 'sv' ? 0 : undefined,
    addressing,
    payloads,
    maxPduBytes:
      max(messages, ({ pdu }) => pdu.length)! +
      (tripped ? GROWTH_BYTES : 0) +
      (restarts.at(-1)!.atNs === undefined ? 0 : RESTART_TIME_BYTES),
    messages: count + (tripped ? 2 * scenario.interventions.length * burstOf(scenario).length : 0),
    steadyPerS:
      kind === 'sv' ? ratio(1e9 * (messages.length - 1), messages.at(-1)!.atNs - messages[0]!.atNs) : 0,
    firstAt,
    restartsOnChange: kind === 'goose',
    clocksAt: clocksAt && ((now) => clocksAt(offsetNs + now)),
    publish(sent, state) {
      if (tripped && state.changes > 0) {
        const publication = tripped(sent, { ...state, changedAt: offsetNs + state.changedAt });
        return { ...publication, eventAt: publication.eventAt - offsetNs };
      }
      const index = first + sent;
      const { atNs, pdu } = messages[index]!;
      const { event, eventAt } = events[index] ?? { event: 0, eventAt: 0 };
      const isNewEvent = event > (events[index - 1]?.event ?? 0);
      return {
        pdu: withRestartTime(pdu, restartTimeOf(startMs, stream, index)),
        securedOnly: kind === 'sv' && restarts[index]!.breaks === 0,
        title: kind === 'sv' ? 'sample' : isNewEvent ? 'event' : 'repeat',
        trips: payloads.trips(pdu),
        event,
        eventAt: eventAt - offsetNs,
        nextInNs: (messages[index + 1]?.atNs ?? Infinity) - atNs,
      };
    },
  };
}
