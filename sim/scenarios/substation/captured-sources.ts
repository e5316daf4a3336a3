// A captured stream as a source. It replays as it is until its bay is tripped.
import { bisector } from 'd3-array';
import { readUint } from '../../auth/bytes.ts';
import type { CaptureStream } from '../../formats/capture.ts';
import { decodeGoose, utcTime } from '../../formats/goose.ts';
import { decodeSv } from '../../formats/sampled-values.ts';
import { goosePayloads, withTripAt } from './goose-payload.ts';
import { repeating } from './goose-source.ts';
import { isTripped, type Substation } from './params.ts';
import type { Source } from './source.ts';
import { firstCycle, SAMPLES_PER_CYCLE, svPayloads } from './sv-payload.ts';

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

export const eventsIn = (stream: CaptureStream): number => eventsOf(stream).at(-1)?.event ?? 0;

const byTime = bisector(({ atNs }: { atNs: number }) => atNs);

/** Goes on from the message that was current at the bay's last change. The device's clock may be ahead of the run's. */
function tripping(scenario: Substation, { messages }: CaptureStream) {
  const startMs = Date.parse(scenario.startUtc);
  return repeating(scenario, ({ faultedPhase, changes, changedAt }) => {
    const goose = decodeGoose(messages[Math.max(0, byTime.right(messages, changedAt) - 1)]!.pdu);
    const now = utcTime(startMs, changedAt);
    return {
      ...goose,
      t: readUint(now, 0, 6) > readUint(goose.t, 0, 6) ? now : goose.t,
      stNum: (goose.stNum + changes) >>> 0,
      allData: withTripAt(goose.allData, faultedPhase === null ? 0 : 1),
    };
  });
}

export function capturedSource(scenario: Substation, stream: CaptureStream, bay: number): Source {
  const { id, kind, addressing, messages } = stream;
  const events = eventsOf(stream);
  const payloads =
    kind === 'goose'
      ? goosePayloads(scenario.gooseBits)
      : svPayloads(scenario.svBits, firstCycle(asdusOf(stream)), countsOf(stream));
  const tripped = kind === 'goose' && isTripped(scenario) ? tripping(scenario, stream) : undefined;
  const heartbeats = (1000 * (scenario.warmupS + scenario.durationS)) / scenario.heartbeatMs;
  return {
    name: id,
    bay,
    unit: kind === 'sv' ? 0 : undefined,
    addressing,
    payloads,
    maxPduBytes:
      messages.reduce((most, { pdu }) => Math.max(most, pdu.length), 0) + (tripped ? GROWTH_BYTES : 0),
    messages: messages.length + (tripped ? heartbeats : 0),
    firstAt: messages[0]!.atNs,
    restartsOnChange: kind === 'goose',
    publish(index, state) {
      if (tripped && state.changes > 0)
        return { ...tripped(index, state), event: events.at(-1)!.event + state.changes };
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
}
