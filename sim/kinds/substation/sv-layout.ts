// The code of a Sampled Values message: each smpCnt, each channel's value within its range, and the times.
// A record is the message with an offset added to each value, so that one within its range has no high bits set.
import { max } from 'd3-array';
import { readUint, writeUint, type Bytes } from '../../base/bytes.ts';
import { layoutOf, type CodeField, type Layout } from '../../auth/coverage/layout.ts';
import { splitRestartTime } from '../../formats/iec61850/restart-time.ts';
import { decodeSv, SAMPLE_BYTES, sampleValues, svPlaces } from '../../formats/iec61850/sampled-values.ts';
import { ifReadable } from './payload.ts';
import { CLOCK_LEAD_S, timeField } from './time-field.ts';

/** In 9-2LE four currents come first, and then four voltages. Each group shares a range. */
const GROUP_CHANNELS = 4;
/** A range is this many times the peak in normal running. A value beyond it sends its message in the long form. */
const HEADROOM = { current: 6, voltage: 1.5 };

/**
 * This many bits count one second at 96,000 samples a second. The higher bits of a wider smpCnt stay in the template.
 */
const MOST_COUNTER_BITS = 17;
/** The template for the next value of those bits is prepared this many samples before it is needed. */
const COUNTER_LEAD = 2 ** 14;

/** The bits of each channel, with its sign. */
function widthsFor(nominal: Bytes[]): number[] {
  const samples = nominal.flatMap((message) => decodeSv(message).map(({ data }) => sampleValues(data)));
  const peaks = samples[0]!.map((_, channel) => max(samples, (values) => Math.abs(values[channel] ?? 0))!);
  return peaks.map((_, channel) => {
    const from = channel - (channel % GROUP_CHANNELS);
    const peak = Math.max(...peaks.slice(from, from + GROUP_CHANNELS));
    const range = Math.ceil(peak * (from === 0 ? HEADROOM.current : HEADROOM.voltage));
    return Math.min(32, 1 + range.toString(2).length);
  });
}

/** `nominal` holds the stream's first messages, which stand for the ratings that an engineer would configure. */
export function svLayout(nominal: Bytes[]): Layout | undefined {
  const widths = widthsFor(nominal);

  const valuesIn = (record: Bytes) =>
    svPlaces(record).flatMap(({ data, dataBytes }) =>
      widths
        .slice(0, Math.floor(dataBytes / SAMPLE_BYTES))
        .map((bits, channel) => ({ start: data + SAMPLE_BYTES * channel, bits, channel })),
    );

  function timesIn(record: Bytes): { name: string; start: number }[] {
    const refreshed = svPlaces(record).flatMap(({ refrTm }) =>
      refrTm ? [{ name: 'refrTm', start: refrTm }] : [],
    );
    const { restartTime } = splitRestartTime(record);
    return restartTime
      ? [...refreshed, { name: 'restart time', start: record.length - restartTime.length }]
      : refreshed;
  }

  function shifted(bytes: Bytes, sign: 1 | -1): Bytes {
    const copy = bytes.slice();
    for (const { start, bits } of valuesIn(bytes))
      writeUint(copy, start, readUint(bytes, start, 4) + sign * 2 ** (bits - 1), 4);
    return copy;
  }

  function recordOf(message: Bytes): Bytes | undefined {
    const record = shifted(message, 1);
    return valuesIn(record).every(({ start, bits }) => readUint(record, start, 4) < 2 ** bits)
      ? record
      : undefined;
  }

  const fieldsOf = (record: Bytes): CodeField[] => [
    ...svPlaces(record).map(({ smpCnt, smpCntBytes }) => {
      const bits = Math.min(MOST_COUNTER_BITS, 8 * smpCntBytes);
      return { name: 'smpCnt', at: 8 * (smpCnt + smpCntBytes) - bits, bits };
    }),
    ...valuesIn(record).map(({ start, bits, channel }) => ({
      name: `channel ${channel + 1}`,
      at: 8 * (start + 4) - bits,
      bits,
      text: (value: number) => String(value - 2 ** (bits - 1)),
    })),
    ...timesIn(record).map(({ name, start }) => timeField(name, start)),
  ];

  function successors(record: Bytes): Bytes[] {
    const later = record.slice();
    for (const { start } of timesIn(record))
      writeUint(later, start, readUint(record, start, 4) + CLOCK_LEAD_S, 4);
    const counted = [record, later].map((one) => {
      const copy = one.slice();
      for (const { smpCnt, smpCntBytes } of svPlaces(one))
        writeUint(copy, smpCnt, readUint(one, smpCnt, smpCntBytes) + COUNTER_LEAD, smpCntBytes);
      return copy;
    });
    return [later, ...counted];
  }

  return layoutOf(
    {
      recordOf: (message) => ifReadable(() => recordOf(message)),
      messageOf: (record) => shifted(record, -1),
      fieldsOf,
      // A value's high bits repeat its sign, so they too follow from the code.
      placeOf: ({ name, at, bits }) => ({
        from: name.startsWith('channel') ? at + bits - 32 : at,
        to: at + bits,
      }),
      successors,
    },
    nominal[0]!,
  );
}
