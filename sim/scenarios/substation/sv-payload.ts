// The essential bits of an SV PDU: the low bits of smpCnt, then how far each of the first channels is
// from its nominal waveform, as a signed number that saturates at twice the channel's nominal peak.
import { packBits } from '../../auth/bytes.ts';
import { clamp } from '../../engine/math.ts';
import { decodeSv, encodeSv, sampleData, sampleValues, type Asdu } from '../../formats/sampled-values.ts';
import { fitted, lowBits, type Payloads } from './payload.ts';

export const SAMPLES_PER_CYCLE = 80;
export const PHASES = 3;
/** How many times its nominal value a current reaches during a fault. */
export const FAULT_GAIN = 5;
const TRIP_GAIN = 2;

/** One cycle of every channel, by smpCnt modulo its length. Both ends know it beforehand. */
export type Waveform = number[][];

/** The first sample seen at each point of the cycle. */
export function firstCycle(asdus: Iterable<Asdu>): Waveform {
  const cycle = new Map<number, number[]>();
  for (const { smpCnt, data } of asdus) {
    if (cycle.size === SAMPLES_PER_CYCLE) break;
    if (!cycle.has(smpCnt % SAMPLES_PER_CYCLE)) cycle.set(smpCnt % SAMPLES_PER_CYCLE, sampleValues(data));
  }
  return Array.from({ length: SAMPLES_PER_CYCLE }, (_, i) => cycle.get(i) ?? []);
}

/** smpCnt runs from 0 to `counts` − 1. */
export function svPayloads(bits: number, nominal: Waveform, counts: number): Payloads {
  const counterBits = Math.min(16, bits >> 2);
  const channels = clamp((bits - counterBits) >> 2, 1, 8);
  const width = Math.min(24, Math.floor((bits - counterBits) / channels));
  const half = 1 << (width - 1);
  const peaks = Array.from({ length: 8 }, (_, i) =>
    Math.max(1, ...nominal.map((row) => Math.abs(row[i] ?? 0))),
  );

  /** The largest over the PDU's samples. */
  function deviation(asdus: Asdu[], channel: number): number {
    const steps = asdus.map(({ smpCnt, data }) => {
      const off = (sampleValues(data)[channel] ?? 0) - (nominal[smpCnt % nominal.length]![channel] ?? 0);
      return clamp(Math.round((off * half) / (2 * peaks[channel]!)), -half, half - 1);
    });
    return steps.reduce((largest, step) => (Math.abs(step) > Math.abs(largest) ? step : largest));
  }

  const edit = (pdu: Uint8Array, change: (first: Asdu) => Partial<Asdu>) =>
    encodeSv(decodeSv(pdu).map((asdu, i) => (i === 0 ? { ...asdu, ...change(asdu) } : asdu)));

  return {
    essential: {
      bits,
      of(pdu) {
        const asdus = decodeSv(pdu);
        const deviations = Array.from({ length: channels }, (_, i) => lowBits(deviation(asdus, i), width));
        return packBits(fitted([...lowBits(asdus[0]!.smpCnt, counterBits), ...deviations.flat()], bits));
      },
    },
    trips: (pdu) =>
      decodeSv(pdu).some(({ data }) =>
        sampleValues(data).some((value, i) => i < PHASES && Math.abs(value) > TRIP_GAIN * peaks[i]!),
      ),
    // A sample carries no time, so it is new if its count is less than half a round ahead of the last.
    follows([last] = [], pdu) {
      const { smpCnt } = decodeSv(pdu)[0]!;
      const ahead = last === undefined ? 1 : (smpCnt - last + counts) % counts;
      return ahead > 0 && ahead < counts / 2 ? [smpCnt] : 'replay';
    },
    next: (pdu) => edit(pdu, ({ smpCnt }) => ({ smpCnt: (smpCnt + 1) % counts })),
    forge: (pdu, ahead) =>
      edit(pdu, ({ smpCnt, data }) => ({
        smpCnt: (smpCnt + ahead) % counts,
        data: sampleData(sampleValues(data).map((value, i) => (i < PHASES ? FAULT_GAIN * peaks[i]! : value))),
      })),
    tamper: (pdu, field) =>
      edit(pdu, ({ smpCnt, confRev, data }) => {
        if (field === 'confRev' || field === 'uncovered') return { confRev: (confRev ^ 1) >>> 0 };
        if (field === 'high-counter') return { smpCnt: smpCnt ^ 0x400 };
        if (field === 'counter' || data.length < 8) return { smpCnt: smpCnt ^ 1 };
        // The sign bit of the first current.
        return { data: data.map((byte, i) => (i === 0 ? byte ^ 0x80 : byte)) };
      }),
  };
}
