// A stream of Sampled Values that follows its bay: a fault multiplies the currents.
import { pooledBytes, writeUint } from '../../base/bytes.ts';
import { extended } from '../../base/extended.ts';
import { clamp, sinTurns } from '../../base/math.ts';
import { utcTime } from '../../formats/iec61850/goose.ts';
import { RESTART_TIME_BYTES, withRestartTime } from '../../formats/iec61850/restart-time.ts';
import { encodeSv, sampleData, svPlaces, type Asdu } from '../../formats/iec61850/sampled-values.ts';
import type { Substation } from './params.ts';
import { SAMPLE_RATES } from './sample-rates.ts';
import type { BayState, StreamSource } from './source.ts';
import { FAULT_GAIN, PHASES, SAMPLES_PER_CYCLE, svPayloads, type Waveform } from './sv-payload.ts';

/** 9-2LE counts in mA and in 10 mV: here 400 A on a 110 kV busbar. Each neutral is zero when balanced. */
const PEAKS = [400e3 * Math.SQRT2, (110e5 * Math.SQRT2) / Math.sqrt(3)];
const nominalCycle = (samples: number): Waveform =>
  Array.from({ length: samples }, (_, sample) =>
    PEAKS.flatMap((peak) => [
      ...[0, 1, 2].map((phase) => Math.round(peak * sinTurns(sample / samples - phase / PHASES))),
      0,
    ]),
  );

function encodedCycles(perCycle: number, dataBytes: number) {
  const waveform = nominalCycle(perCycle);
  const encoded = (gain: number) =>
    waveform.map((row) => {
      const data = new Uint8Array(dataBytes);
      data.set(sampleData(row.map((value, i) => (i < PHASES ? gain * value : value))).subarray(0, dataBytes));
      return data;
    });
  const nominal = waveform.map((row) => row.slice(0, dataBytes >> 3));
  return { perCycle, dataBytes, nominal, healthy: encoded(1), faulted: encoded(FAULT_GAIN) };
}

let lastCycles: ReturnType<typeof encodedCycles> | undefined;

/** A station's streams are mostly alike, and then share one cycle of samples. */
const cyclesOf = (perCycle: number, dataBytes: number) =>
  lastCycles?.perCycle === perCycle && lastCycles.dataBytes === dataBytes
    ? lastCycles
    : (lastCycles = encodedCycles(perCycle, dataBytes));

/** Eight channels, each a value and its quality. */
export const NINE_TWO_LE_BYTES = 64;

interface SvStream extends Pick<StreamSource, 'name' | 'bay' | 'unit' | 'addressing'> {
  fixed: Omit<Asdu, 'smpCnt' | 'smpSynch' | 'data'>;
  samplesPerS: number;
  /** The number of ASDUs in each frame. */
  asdus: number;
  /** The waveform is cut to this size, or padded with zeros. */
  dataBytes: number;
}

export function svSource(
  { svBits, startUtc, warmupS, durationS }: Substation,
  { fixed, samplesPerS, asdus, dataBytes, ...source }: SvStream,
): StreamSource {
  const hertz = SAMPLE_RATES.get(samplesPerS)?.hertz;
  const perCycle = hertz ? samplesPerS / hertz : SAMPLES_PER_CYCLE;
  const { nominal, healthy, faulted } = cyclesOf(perCycle, dataBytes);
  // smpCnt starts again each second, or after as many cycles as its 16 bits hold, and never so soon that a frame looks old.
  const counts = clamp(Math.round(samplesPerS), 50 * SAMPLES_PER_CYCLE, 2 ** 16 - (2 ** 16 % perCycle));
  const frameAt = (index: number) => Math.round((index * asdus * 1e9) / samplesPerS);
  const startMs = Date.parse(startUtc);
  const roundNs = (counts * 1e9) / samplesPerS;
  const blank = encodeSv(
    Array(asdus).fill({ ...fixed, smpCnt: 0, smpSynch: 2, data: healthy[0]! }) as Asdu[],
  );
  const places = svPlaces(blank);
  // Within a round of smpCnt only the counts and the samples change, so each message starts as a copy of a template.
  let template = { round: -1, bytes: blank };
  function messageAt(index: number, cycle: Uint8Array[]): Uint8Array {
    const round = Math.floor((index * asdus) / counts);
    if (round !== template.round)
      template = { round, bytes: withRestartTime(blank, utcTime(startMs, round * roundNs)) };
    const message = pooledBytes(template.bytes.length);
    message.set(template.bytes);
    places.forEach((place, i) => {
      const smpCnt = (index * asdus + i) % counts;
      writeUint(message, place.smpCnt, smpCnt, place.smpCntBytes);
      message.set(cycle[smpCnt % perCycle]!, place.data);
    });
    return message;
  }
  return extended(source, {
    payloads: svPayloads(svBits, nominal, counts, roundNs),
    maxPduBytes: blank.length + RESTART_TIME_BYTES,
    messages: ((warmupS + durationS) * samplesPerS) / asdus,
    steadyPerS: samplesPerS / asdus,
    firstAt: 0,
    restartsOnChange: false,
    publish(index: number, { faultedPhase, changes, changedAt }: BayState) {
      const trips = faultedPhase !== null;
      return {
        pdu: messageAt(index, trips ? faulted : healthy),
        securedOnly: true,
        title: trips ? 'fault sample' : 'sample',
        trips,
        event: changes,
        eventAt: changedAt,
        nextInNs: frameAt(index + 1) - frameAt(index),
      };
    },
  });
}
