// The station's own traffic: a GOOSE stream from each relay, and 9-2LE samples from each merging unit.
import { concatBytes } from '@noble/hashes/utils.js';
import { sinTurns } from '../../engine/math.ts';
import { randomStream, uniform } from '../../engine/random.ts';
import { fromMs } from '../../engine/time.ts';
import type { Addressing } from '../../formats/ethernet-frame.ts';
import { dataItems, encodeGoose, utcTime } from '../../formats/goose.ts';
import { encodeSv, sampleData } from '../../formats/sampled-values.ts';
import { goosePayloads } from './goose-payload.ts';
import type { Substation } from './params.ts';
import type { BayState, Source } from './source.ts';
import { FAULT_GAIN, PHASES, SAMPLES_PER_CYCLE, svPayloads, type Waveform } from './sv-payload.ts';

const addressing = (kind: Addressing['kind'], bay: number, device: number, priority: number): Addressing => ({
  kind,
  destination: Uint8Array.of(
    0x01,
    0x0c,
    0xcd,
    kind === 'goose' ? 0x01 : 0x04,
    0,
    4 * bay + Math.max(0, device - 1),
  ),
  // The second-lowest bit of the first byte marks an address as locally administered.
  source: Uint8Array.of(0x02, 0, 0, 0, bay + 1, device),
  appId: kind === 'goose' ? bay + 1 : 0x4000 + 4 * bay + device,
  vlanId: 0,
  priority,
});

/** A general trip and one for each phase, each with its quality. */
const tripData = (faultedPhase: number | null) =>
  concatBytes(
    ...[faultedPhase !== null, faultedPhase === 0, faultedPhase === 1, faultedPhase === 2].flatMap((trip) => [
      dataItems.boolean(trip),
      dataItems.quality(),
    ]),
  );

function gooseSource(scenario: Substation, bay: number): Source {
  const { burstMs, heartbeatMs, warmupS, durationS } = scenario;
  const device = `Bay${bay + 1}Relay/LLN0`;
  const name = `${device}$GO$gcbTrip`;
  const startMs = Date.parse(scenario.startUtc);

  const pdu = ({ faultedPhase, changes, changedAt }: BayState, sqNum: number, gapMs: number) =>
    encodeGoose({
      gocbRef: name,
      timeAllowedToLiveMs: Math.ceil(2 * gapMs),
      datSet: `${device}$dsTrip`,
      goId: `Bay${bay + 1}Trip`,
      t: utcTime(startMs, changedAt),
      stNum: changes + 1,
      sqNum,
      simulation: false,
      confRev: 1,
      ndsCom: false,
      numDatSetEntries: 8,
      allData: tripData(faultedPhase),
    });

  const LARGEST = 0x7fff_fffe;
  const eventsPerS = (2 * scenario.faultsPerS) / scenario.bays;
  return {
    name,
    bay,
    addressing: addressing('goose', bay, 0, scenario.priority),
    payloads: goosePayloads(scenario.gooseBits),
    maxPduBytes: pdu({ faultedPhase: null, changes: LARGEST, changedAt: 0, faults: 0 }, LARGEST, heartbeatMs)
      .length,
    messages:
      (warmupS + durationS) * (1000 / heartbeatMs + Math.min(12 * eventsPerS, eventsPerS + 1000 / burstMs)),
    firstAt: fromMs(heartbeatMs * uniform(randomStream(scenario.seed, 'heartbeat', bay))),
    restartsOnChange: true,
    publish(sqNum, state) {
      const { faultedPhase, changes, changedAt } = state;
      const decayed = changes === 0 || sqNum > 20;
      const gapMs = decayed ? heartbeatMs : Math.min(heartbeatMs, burstMs * (1 << Math.max(0, sqNum - 1)));
      const trips = faultedPhase !== null;
      const news = trips ? 'trip' : 'reset';
      return {
        pdu: pdu(state, sqNum, gapMs),
        title: changes > 0 && sqNum === 0 ? news : gapMs === heartbeatMs ? 'heartbeat' : 'repeat',
        trips,
        event: changes,
        eventAt: changedAt,
        nextInNs: fromMs(gapMs),
      };
    },
  };
}

/** 9-2LE counts in mA and in 10 mV: here 400 A on a 110 kV busbar. Each neutral is zero when balanced. */
const PEAKS = [400e3 * Math.SQRT2, (110e5 * Math.SQRT2) / Math.sqrt(3)];
const NOMINAL: Waveform = Array.from({ length: SAMPLES_PER_CYCLE }, (_, sample) =>
  PEAKS.flatMap((peak) => [
    ...[0, 1, 2].map((phase) => Math.round(peak * sinTurns(sample / SAMPLES_PER_CYCLE - phase / PHASES))),
    0,
  ]),
);
const HEALTHY = NOMINAL.map((row) => sampleData(row));
const FAULTED = NOMINAL.map((row) =>
  sampleData(row.map((value, i) => (i < PHASES ? FAULT_GAIN * value : value))),
);

function svSource(
  { samplesPerS, svBits, priority, warmupS, durationS }: Substation,
  bay: number,
  unit: number,
): Source {
  const svId = `Bay${String(bay + 1).padStart(2, '0')}MU${unit + 1}01`;
  const sampleAt = (index: number) => Math.round((index * 1e9) / samplesPerS);
  const pdu = (index: number, faulted: boolean) => {
    const data = (faulted ? FAULTED : HEALTHY)[index % SAMPLES_PER_CYCLE]!;
    return encodeSv([{ svId, smpCnt: index % samplesPerS, confRev: 1, smpSynch: 2, data }]);
  };
  return {
    name: svId,
    bay,
    unit,
    addressing: addressing('sv', bay, unit + 1, priority),
    payloads: svPayloads(svBits, NOMINAL, samplesPerS),
    maxPduBytes: pdu(0, false).length,
    messages: (warmupS + durationS) * samplesPerS,
    firstAt: 0,
    restartsOnChange: false,
    publish(index, { faultedPhase, changes, changedAt }) {
      const trips = faultedPhase !== null;
      return {
        pdu: pdu(index, trips),
        title: trips ? 'fault sample' : 'sample',
        trips,
        event: changes,
        eventAt: changedAt,
        nextInNs: sampleAt(index + 1) - sampleAt(index),
      };
    },
  };
}

export const generatedSources = (scenario: Substation): Source[] =>
  Array.from({ length: scenario.bays }, (_, bay) => [
    ...(scenario.goose ? [gooseSource(scenario, bay)] : []),
    ...Array.from({ length: scenario.mergingUnits }, (__, unit) => svSource(scenario, bay, unit)),
  ]).flat();
