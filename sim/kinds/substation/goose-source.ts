// A GOOSE stream that follows its bay: each change starts a burst of repeats, which decays to the heartbeat.
import { sum } from 'd3-array';
import { randomStream, uniform } from '../../engine/random.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import { encodeGoose, utcTime, type Goose } from '../../formats/iec61850/goose.ts';
import { goosePayloads } from './goose-payload.ts';
import type { Substation } from './params.ts';
import type { BayState, Publication, StreamSource } from './source.ts';

type Gaps = Pick<Substation, 'burstMs' | 'heartbeatMs'>;

const gapMsAfter = ({ burstMs, heartbeatMs }: Gaps, sqNum: number) =>
  sqNum > 20 ? heartbeatMs : Math.min(heartbeatMs, burstMs * (1 << Math.max(0, sqNum - 1)));

/** The messages that a change causes before the heartbeat resumes: when each is sent, and the gap after it. */
export function burstOf(gaps: Gaps): { atNs: Ns; gapMs: number }[] {
  const burst = [];
  for (let atNs = 0, gapMs = 0; gapMs < gaps.heartbeatMs; atNs += fromMs(gapMs)) {
    gapMs = gapMsAfter(gaps, burst.length);
    burst.push({ atNs, gapMs });
  }
  return burst;
}

/** `gooseIn` gives the message for a state, without the fields that change from one repeat to the next. */
function repeating(gaps: Gaps, gooseIn: (state: BayState) => Omit<Goose, 'sqNum' | 'timeAllowedToLiveMs'>) {
  return (sqNum: number, state: BayState): Publication => {
    const { faultedPhase, changes, changedAt } = state;
    const gapMs = changes === 0 ? gaps.heartbeatMs : gapMsAfter(gaps, sqNum);
    const trips = faultedPhase !== null;
    const news = trips ? 'trip' : 'reset';
    return {
      pdu: encodeGoose({ ...gooseIn(state), sqNum, timeAllowedToLiveMs: Math.ceil(2 * gapMs) }),
      title: changes > 0 && sqNum === 0 ? news : gapMs === gaps.heartbeatMs ? 'heartbeat' : 'repeat',
      trips,
      event: changes,
      eventAt: changedAt,
      nextInNs: fromMs(gapMs),
    };
  };
}

interface GooseStream extends Pick<StreamSource, 'bay' | 'addressing'>, Gaps {
  fixed: Pick<Goose, 'gocbRef' | 'datSet' | 'goId' | 'confRev' | 'numDatSetEntries'>;
  dataIn(faultedPhase: number | null): Uint8Array;
  /** Tells apart the streams whose heartbeats start at different times. */
  number: number;
  /** The number of bays that share the station's faults. */
  bays: number;
}

const LARGEST = 0x7fff_fffe;

export function gooseSource(scenario: Substation, stream: GooseStream): StreamSource {
  const { bay, addressing, heartbeatMs, fixed } = stream;
  const startMs = Date.parse(scenario.startUtc);
  const publish = repeating(stream, ({ faultedPhase, changes, changedAt }) => ({
    ...fixed,
    t: utcTime(startMs, changedAt),
    stNum: changes + 1,
    simulation: false,
    ndsCom: false,
    allData: stream.dataIn(faultedPhase),
  }));
  const eventsPerS = (2 * scenario.faultsPerS) / stream.bays;
  // The next event cuts a burst short. Each term is at least the chance that a repeat comes before it.
  const messagesPerEvent = sum(burstOf(stream), ({ atNs }) => 1 / (1 + (eventsPerS * atNs) / 1e9));
  return {
    name: fixed.gocbRef,
    bay,
    addressing,
    payloads: goosePayloads(scenario.gooseBits),
    maxPduBytes: publish(LARGEST, { faultedPhase: null, changes: LARGEST, changedAt: 0, faults: 0 }).pdu
      .length,
    messages: (scenario.warmupS + scenario.durationS) * (1000 / heartbeatMs + eventsPerS * messagesPerEvent),
    steadyPerS: 1000 / heartbeatMs,
    firstAt: fromMs(heartbeatMs * uniform(randomStream(scenario.seed, 'heartbeat', stream.number))),
    restartsOnChange: true,
    publish,
  };
}
