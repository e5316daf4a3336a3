// The essential bits of an SV PDU: the low bits of smpCnt, then how far each of the first channels is
// from its nominal waveform, as a signed number that saturates at twice the channel's nominal peak.
import { greatest } from 'd3-array';
import { readUint, withBitFlipped, writeUint, type Bytes } from '../../base/bytes.ts';
import { clamp } from '../../base/math.ts';
import type { Ns } from '../../engine/time.ts';
import { splitRestartTime, withRestartTime } from '../../formats/iec61850/restart-time.ts';
import {
  decodeSv,
  encodeSv,
  firstSmpCnt,
  SAMPLE_BYTES,
  sampleData,
  sampleValues,
  type Asdu,
} from '../../formats/iec61850/sampled-values.ts';
import { notAfter } from '../../run/adversary/freshness.ts';
import { ifReadable, lowBits, NEVER_RESTARTED, packTo, restartOf, type Payloads } from './payload.ts';

export const SAMPLES_PER_CYCLE = 80;
export const PHASES = 3;
/** How many times its nominal value a current reaches during a fault. */
export const FAULT_GAIN = 5;
const TRIP_GAIN = 2;

/** One cycle of every channel, by smpCnt modulo its length. Both ends know it beforehand. */
export type Waveform = number[][];

/** Bits of the word that follows each value. The validity is good when both of its bits are clear. */
const QUALITY = { validity: 0x3, test: 0x800 };

const qualityOf = (data: Uint8Array, channel: number) => readUint(data, SAMPLE_BYTES * channel + 4, 4);

export const isValid = (data: Uint8Array, channel: number): boolean =>
  (qualityOf(data, channel) & QUALITY.validity) === 0;

/** A relay in service disregards a value that is invalid, questionable or sent for a test. */
const isActedOn = (data: Uint8Array, channel: number) =>
  (qualityOf(data, channel) & (QUALITY.validity | QUALITY.test)) === 0;

/** Whether a count that wraps at `counts` is ahead of another by less than half a round. */
export function isAhead(smpCnt: number, last: number, counts: number): boolean {
  const ahead = (smpCnt - last + counts) % counts;
  return ahead > 0 && ahead < counts / 2;
}

/** smpCnt runs from 0 to `counts` − 1, which takes `roundNs`. */
export function svPayloads(bits: number, nominal: Waveform, counts: number, roundNs: Ns): Payloads {
  const counterBits = Math.min(16, bits >> 2);
  const channels = clamp((bits - counterBits) >> 2, 1, 8);
  const width = Math.min(24, Math.floor((bits - counterBits) / channels));
  const half = 1 << (width - 1);
  const peaks = Array.from({ length: 8 }, (_, i) =>
    Math.max(1, ...nominal.map((row) => Math.abs(row[i] ?? 0))),
  );

  /** A channel's largest deviation among the PDU's samples. */
  function deviation(asdus: Asdu[], channel: number): number {
    const steps = asdus.map(({ smpCnt, data }) => {
      const off = (sampleValues(data)[channel] ?? 0) - (nominal[smpCnt % nominal.length]![channel] ?? 0);
      return clamp(Math.round((off * half) / (2 * peaks[channel]!)), -half, half - 1);
    });
    return greatest(steps, (step) => Math.abs(step))!;
  }

  /**
   * Changes the first ASDU, and moves every smpCnt ahead by whole frames. A smpCnt that passes the end of its round
   * begins a later one.
   */
  function edit(message: Bytes, change: (first: Asdu) => Partial<Asdu>, ahead = 0): Bytes {
    const asdus = decodeSv(message);
    const first = asdus[0]!;
    const steps = asdus.length * Math.ceil(ahead / asdus.length);
    const count = first.smpCnt + steps;
    const moved = asdus.map((asdu) => ({ ...asdu, smpCnt: (asdu.smpCnt + steps) % counts }));
    const pdu = encodeSv(moved.with(0, { ...moved[0]!, ...change(first) }));
    const time = splitRestartTime(message).restartTime?.slice();
    if (time) writeUint(time, 0, readUint(time, 0, 4) + Math.floor(count / counts), 4);
    return withRestartTime(pdu, time);
  }

  return {
    essential: {
      bits,
      of(message) {
        const asdus = ifReadable(() => decodeSv(message));
        if (!asdus) return packTo(bits, []);
        const deviations = Array.from({ length: channels }, (_, i) => lowBits(deviation(asdus, i), width));
        return packTo(bits, [...lowBits(asdus[0]!.smpCnt, counterBits), ...deviations.flat()]);
      },
    },
    trips: (message) =>
      decodeSv(message).some(({ data }) =>
        sampleValues(data).some(
          (value, i) => i < PHASES && Math.abs(value) > TRIP_GAIN * peaks[i]! && isActedOn(data, i),
        ),
      ),
    // The restart time and then smpCnt must rise. Unsigned samples have only their count, which says nothing after
    // half a round of silence.
    follows(last, message, arrivedAt) {
      const smpCnt = ifReadable(() => firstSmpCnt(message));
      if (smpCnt === undefined) return 'malformed';
      const [restart, fraction] = restartOf(message);
      const memory = [restart, fraction, smpCnt, arrivedAt];
      if (!last) return memory;
      if (restart !== NEVER_RESTARTED || last[0] !== NEVER_RESTARTED)
        return notAfter(last, [restart, fraction, smpCnt]) ?? memory;
      const [, , lastCount, lastAt] = last;
      return isAhead(smpCnt, lastCount!, counts) || arrivedAt - lastAt! >= roundNs / 2 ? memory : 'replay';
    },
    next: (message) => edit(message, () => ({}), 1),
    forge: (message, ahead) =>
      edit(
        message,
        ({ data }) => ({
          data: sampleData(
            sampleValues(data).map((value, i) => (i < PHASES ? FAULT_GAIN * peaks[i]! : value)),
          ),
        }),
        ahead,
      ),
    tamper: (message, field) =>
      edit(message, ({ smpCnt, confRev, smpSynch, data }) => {
        if (field === 'confRev') return { confRev: (confRev ^ 1) >>> 0 };
        if (field === 'uncovered') return { smpSynch: smpSynch ^ 1 };
        if (field === 'high-counter') return { smpCnt: (smpCnt ^ 0x400) >>> 0 };
        if (field === 'counter' || data.length < 8) return { smpCnt: (smpCnt ^ 1) >>> 0 };
        // The sign bit of the first current.
        return { data: withBitFlipped(data, 0) };
      }),
  };
}
