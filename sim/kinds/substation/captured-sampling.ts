// How fast a captured stream of Sampled Values was sampled, and what one cycle of it looks like. Few publishers send
// smpRate, and none sends the mains frequency: 4800 samples a second are 80 a cycle at 60 Hz and 96 at 50 Hz.
import { least, mean, median, pairs, sum } from 'd3-array';
import { memoize } from '../../base/memoize.ts';
import type { CaptureStream } from '../../formats/capture/capture.ts';
import { decodeSv, sampleValues, type Asdu } from '../../formats/iec61850/sampled-values.ts';
import { SAMPLE_RATES } from './sample-rates.ts';
import { isValid, SAMPLES_PER_CYCLE, type Waveform } from './sv-payload.ts';

const MAINS_HZ = [50, 60];

/** A measured rate this close to a standard one is taken for it. */
const RATE_TOLERANCE = 0.02;
/** No merging unit is faster, so a higher rate comes from the capture's timestamps. */
const HIGHEST_RATE = 200_000;

const SMP_MOD = { perCycle: 0, perSecond: 1 };
/** Some publishers give samples per second without saying so in smpMod. */
const LONGEST_DECLARED_CYCLE = 1000;

const TIMED_FRAMES = 2000;
/** A gap of this many usual ones is a pause or a loss of frames. */
const LONGEST_GAP = 1.75;

interface Sampling {
  perS: number;
  /** Where a cycle has no whole number of samples, this holds the fewest cycles that do. */
  nominal: Waveform;
}

/** Measures the rate from the timestamps of the first frames. Returns undefined if they show no possible rate. */
function measuredRate({ messages }: CaptureStream, asdus: number): number | undefined {
  const gaps = pairs(messages.slice(0, TIMED_FRAMES), (a, b) => b.atNs - a.atNs);
  const usual = median(gaps) ?? 0;
  const perS = (asdus * 1e9) / (mean(gaps.filter((gap) => gap <= LONGEST_GAP * usual)) ?? 0);
  if (perS > HIGHEST_RATE) return undefined;
  const error = (rate: number) => Math.abs(rate / perS - 1);
  const standard = least(SAMPLE_RATES.keys(), error)!;
  if (error(standard) <= RATE_TOLERANCE) return standard;
  return least(
    MAINS_HZ.map((hertz) => hertz * Math.max(1, Math.round(perS / hertz))),
    error,
  );
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** Up to `count` samples, from the first valid one: a merging unit that is starting up sends invalid zeros. */
function firstSamples({ messages }: CaptureStream, count: number): Asdu[] {
  const firstValid = messages.findIndex(({ pdu }) => isValid(decodeSv(pdu)[0]!.data, 0));
  const samples: Asdu[] = [];
  for (let i = Math.max(0, firstValid); i < messages.length && samples.length < count; i++)
    samples.push(...decodeSv(messages[i]!.pdu));
  return samples;
}

/** How far the samples are, on average, from those `period` counts later. Undefined if there are none so far apart. */
function mismatchAt(period: number, byCount: Map<number, number[]>): number | undefined {
  return mean(byCount, ([smpCnt, values]) => {
    const later = byCount.get(smpCnt + period);
    return later && sum(values, (value, channel) => Math.abs(value - (later[channel] ?? 0)));
  });
}

/** The nominal waveform is the first sample seen at each point of the cycle. */
export const samplingOf = memoize((stream: CaptureStream): Sampling => {
  const first = decodeSv(stream.messages[0]!.pdu);
  const { smpRate = 0, smpMod = SMP_MOD.perCycle } = first[0]!;
  const isPerCycle = smpMod === SMP_MOD.perCycle && smpRate < LONGEST_DECLARED_CYCLE;
  const isPerSecond = !isPerCycle && smpMod <= SMP_MOD.perSecond && smpRate > 0;
  const perS = isPerSecond ? smpRate : (measuredRate(stream, first.length) ?? 50 * SAMPLES_PER_CYCLE);

  // The declared period is the likeliest, and then the shorter. Another must fit the samples twice as well.
  const periods = [
    ...(isPerCycle && smpRate > 0 ? [smpRate] : []),
    ...MAINS_HZ.map((hertz) => perS / greatestDivisor(perS, hertz)).sort((a, b) => a - b),
  ];
  const samples = firstSamples(stream, 3 * Math.max(...periods));
  const byCount = new Map(samples.map(({ smpCnt, data }) => [smpCnt, sampleValues(data)]));
  const period = periods.reduce((likely, other) =>
    (mismatchAt(other, byCount) ?? Infinity) < (mismatchAt(likely, byCount) ?? 0) / 2 ? other : likely,
  );

  const nominal: Waveform = Array.from({ length: period }, () => []);
  for (const { smpCnt, data } of samples.toReversed()) nominal[smpCnt % period] = sampleValues(data);
  return { perS, nominal };
});
